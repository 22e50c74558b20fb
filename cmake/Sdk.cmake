# The headers and the CMake package that a plugin is built with. Plugins in this tree use the same names.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/sdk/TrichordPlugin.cmake)

set(package_dir lib/cmake/Trichord)
set(libraries core importers plugin_host)
install(EXPORT TrichordCoreTargets NAMESPACE Trichord:: DESTINATION ${package_dir})
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/SdkHeaders.cmake)
target_include_directories(trichord_core INTERFACE $<INSTALL_INTERFACE:include/trichord>)
if(TRICHORD_EDITOR)
    list(APPEND libraries qt editor_api)
    install(EXPORT TrichordEditorTargets NAMESPACE Trichord:: DESTINATION ${package_dir})
endif()
foreach(library IN LISTS libraries)
    set_target_properties(trichord_${library} PROPERTIES EXPORT_NAME ${library})
    add_library(Trichord::${library} ALIAS trichord_${library})
endforeach()

write_basic_package_version_file(${PROJECT_BINARY_DIR}/sdk/TrichordConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/sdk/TrichordConfig.cmake cmake/sdk/TrichordPlugin.cmake
              ${PROJECT_BINARY_DIR}/sdk/TrichordConfigVersion.cmake DESTINATION ${package_dir})
