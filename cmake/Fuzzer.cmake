# Only code that reads text or bytes guides the fuzzer. In the compiler and the simulation, it would just be slow.
target_compile_options(trichord_importers PRIVATE -fsanitize=fuzzer-no-link)
trichord_sources(parsers core/schema)
set_source_files_properties(${parsers} core/base/file_batch.cpp core/base/text.cpp DIRECTORY core
                            PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

add_executable(fuzzer EXCLUDE_FROM_ALL $<TARGET_OBJECTS:fuzz_targets>)
target_link_libraries(fuzzer PRIVATE trichord_test_support)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
