# trichord_add_plugin(NAME VERSION 1.0 [CORE sources...] [EDITOR sources...] [DEPENDS plugins...])
#
# Makes the targets NAME_core and NAME_editor, and puts them with their descriptor in `plugin` in the current build
# folder. `cmake --install` puts all three in share/trichord/plugins.
function(trichord_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin "" VERSION "CORE;EDITOR;DEPENDS")
    if(plugin_UNPARSED_ARGUMENTS OR NOT DEFINED plugin_VERSION OR NOT (plugin_CORE OR plugin_EDITOR))
        message(FATAL_ERROR "trichord_add_plugin takes a name, a VERSION, and CORE or EDITOR sources or both")
    endif()
    if(plugin_EDITOR AND NOT TARGET Trichord::editor_api)
        message(FATAL_ERROR "An EDITOR half needs find_package(Trichord REQUIRED COMPONENTS Editor)")
    endif()

    set(folder ${CMAKE_CURRENT_BINARY_DIR}/plugin)
    set(parts CORE EDITOR)
    set(apis plugin_host editor_api)
    set(halves "")
    set(libraries "")
    foreach(part api IN ZIP_LISTS parts apis)
        if(NOT plugin_${part})
            continue()
        endif()
        string(TOLOWER ${part} key)
        set(half ${name}_${key})
        add_library(${half} MODULE ${plugin_${part}})
        target_link_libraries(${half} PRIVATE Trichord::${api})
        target_compile_features(${half} PRIVATE cxx_std_20)
        # Fused multiply-add would make a guidance law's results depend on the processor.
        target_compile_options(${half} PRIVATE -ffp-contract=off)
        # The program has loaded Trichord's libraries already, so a plugin needs no path to them.
        set_target_properties(${half} PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${folder}> BUILD_WITH_INSTALL_RPATH ON)
        list(APPEND halves ${half})
        string(APPEND libraries ",\n  \"${key}\": \"$<TARGET_FILE_NAME:${half}>\"")
    endforeach()

    list(TRANSFORM plugin_DEPENDS REPLACE ".+" "\"\\0\"")
    list(JOIN plugin_DEPENDS ", " dependencies)
    file(GENERATE OUTPUT ${folder}/${name}.plugin.json CONTENT "{
  \"name\": \"${name}\",
  \"version\": \"${plugin_VERSION}\",
  \"api_version\": 1,
  \"sdk_version\": \"${Trichord_VERSION}\",
  \"dependencies\": [${dependencies}]${libraries}
}
")
    # Built inside Trichord's own tree, it is no part of Trichord's installation.
    if(NOT CMAKE_PROJECT_NAME STREQUAL "Trichord")
        install(TARGETS ${halves} DESTINATION share/trichord/plugins)
        install(FILES ${folder}/${name}.plugin.json DESTINATION share/trichord/plugins)
    endif()
endfunction()
