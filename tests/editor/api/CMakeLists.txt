add_library(sample_core_half MODULE plugin/core_half.cpp)
target_link_libraries(sample_core_half PRIVATE trichord_plugin_host)

trichord_tests(plugin_tests host)
target_link_libraries(plugin_tests PRIVATE trichord_plugin_host)
target_compile_definitions(plugin_tests PRIVATE CORE_HALF="$<TARGET_FILE:sample_core_half>")
add_dependencies(plugin_tests sample_core_half surveyor_core trichord)
set_source_files_properties(host/sample_plugin_test.cpp PROPERTIES COMPILE_DEFINITIONS
    SURVEYOR_FOLDER="$<TARGET_FILE_DIR:surveyor_core>")
