find_package(CLI11 REQUIRED)

trichord_sources(sources .)
add_executable(trichord ${sources})
target_link_libraries(trichord PRIVATE trichord_plugin_host CLI11::CLI11)
# The argument parser runs once and takes long to optimise.
set_source_files_properties(command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS "TRICHORD_VERSION=\"${PROJECT_VERSION}\"" COMPILE_OPTIONS -O1)
