# Every path between the installed parts is relative, so the prefix can be moved.
set(TRICHORD_PRIVATE_DIR lib/trichord)
set(TRICHORD_SHARE_DIR share/trichord)
set(programs trichord)
set(private_parts trichord_core trichord_importers trichord_plugin_host trichord-model-reader)
if(TRICHORD_EDITOR)
    list(APPEND programs trichord-editor)
    list(APPEND private_parts trichord_editor_api)
endif()

# The build folder has the same layout and the same search paths. Otherwise CMake would pad those with an empty entry,
# which loads libraries from the working folder.
set_target_properties(${programs} ${private_parts} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/../${TRICHORD_PRIVATE_DIR})
set_target_properties(${private_parts} PROPERTIES INSTALL_RPATH $ORIGIN
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRICHORD_PRIVATE_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TRICHORD_PRIVATE_DIR})

install(TARGETS ${programs} DESTINATION bin)
install(TARGETS trichord-model-reader DESTINATION ${TRICHORD_PRIVATE_DIR})
install(TARGETS trichord_core trichord_importers trichord_plugin_host EXPORT TrichordCoreTargets
        DESTINATION ${TRICHORD_PRIVATE_DIR})
# Without what compiling a sample, or building the sample plugin, leaves behind.
install(DIRECTORY samples DESTINATION ${TRICHORD_SHARE_DIR}
        REGEX "\\.(bsp|lit|prt|pts)$" EXCLUDE PATTERN build EXCLUDE PATTERN ".*" EXCLUDE)
install(FILES README.md DESTINATION share/doc/trichord)
install(DIRECTORY docs DESTINATION share/doc/trichord)

if(TRICHORD_EDITOR)
    install(TARGETS trichord_editor_api trichord_qt EXPORT TrichordEditorTargets DESTINATION ${TRICHORD_PRIVATE_DIR})
    install(FILES resources/desktop/trichord-editor.desktop DESTINATION share/applications)
    install(FILES resources/icons/app.svg DESTINATION share/icons/hicolor/scalable/apps RENAME trichord.svg)
endif()
