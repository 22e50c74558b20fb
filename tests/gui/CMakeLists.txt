find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(sample_editor_half MODULE plugin/editor_half.cpp)
trichord_use_qt(sample_editor_half)
target_link_libraries(sample_editor_half PRIVATE trichord_editor_api)

add_library(restless_editor MODULE plugin/restless_editor.cpp)
trichord_use_qt(restless_editor)
target_link_libraries(restless_editor PRIVATE trichord_editor_api)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gui_tests ${sources})
trichord_check_leaks(gui_tests trichord-editor)
trichord_use_qt(gui_tests)
target_link_libraries(gui_tests PRIVATE trichord_editor_app trichord_test_support Qt6::Test)
target_compile_options(gui_tests PRIVATE -Og)
target_compile_definitions(gui_tests PRIVATE EDITOR_HALF="$<TARGET_FILE:sample_editor_half>"
                           CORE_HALF="$<TARGET_FILE:sample_core_half>")
set_source_files_properties(files_test.cpp PROPERTIES COMPILE_DEFINITIONS
    RESTLESS_EDITOR="$<TARGET_FILE:restless_editor>")
add_dependencies(gui_tests restless_editor sample_editor_half sample_core_half trichord-editor)
set_target_properties(gui_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                      CROSSCOMPILING_EMULATOR "xvfb-run;-a;-n;140;-s;-screen 0 1600x1000x24")
# Two runs of xvfb-run that start together can choose the same display. So these run one at a time, and their cost
# starts them first, while the other tests fill the other cores.
gtest_discover_tests(gui_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT 600 RESOURCE_LOCK gui COST 100)

foreach(bench authoring_bench live_bench outdoors_bench table_bench)
    add_executable(${bench} EXCLUDE_FROM_ALL ../bench/${bench}.cpp)
    trichord_use_qt(${bench})
    target_link_libraries(${bench} PRIVATE trichord_editor_app)
    set_target_properties(${bench} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
target_link_libraries(live_bench PRIVATE trichord_test_support)
