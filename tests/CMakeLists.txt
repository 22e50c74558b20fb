find_package(GTest REQUIRED)
include(GoogleTest)

trichord_sources(support_sources support)
add_library(trichord_test_support STATIC ${support_sources})
target_link_libraries(trichord_test_support PUBLIC trichord_importers GTest::gtest)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS
    "TRICHORD_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TRICHORD_BIN_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")

set(common_headers <algorithm> <array> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <optional>
    <set> <span>
    <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/geometric.hpp> <glm/vec2.hpp> <glm/vec3.hpp>
    <tl/expected.hpp>)

# One GoogleTest program from every source below the given folders.
function(trichord_tests name)
    trichord_sources(sources ${ARGN})
    add_executable(${name} ${sources})
    # Tests spend their time in the libraries, so optimising them only slows the build.
    target_compile_options(${name} PRIVATE -O0)
    target_link_libraries(${name} PRIVATE trichord_test_support GTest::gtest_main)
    if(name STREQUAL base_tests)
        target_precompile_headers(${name} PRIVATE ${common_headers} <gtest/gtest.h>)
    elseif(NOT name STREQUAL determinism_tests)
        target_precompile_headers(${name} REUSE_FROM base_tests)
    endif()
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

trichord_tests(base_tests core/base)
trichord_tests(sim_tests core/schema core/sim importers/scenario)
# Its own geometry checks every step of 10,000 flights.
set_source_files_properties(core/sim/random_flights_test.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
# The simulation once more as a Debug build would have it, so that the tests can compare their state hashes.
trichord_tests(determinism_tests determinism ../core/sim)
target_sources(determinism_tests PRIVATE ../core/base/math.cpp)
target_compile_options(determinism_tests PRIVATE -UNDEBUG)
target_precompile_headers(determinism_tests PRIVATE ../core/sim/world.h ${common_headers})
add_dependencies(determinism_tests trichord)
trichord_tests(aircraft_tests aircraft)
trichord_tests(geometry_tests core/compile/geometry)
trichord_tests(sky_tests core/sky)
trichord_tests(light_tests core/compile/light)
trichord_tests(visibility_tests core/compile/visibility)
trichord_tests(corpus_tests corpus)
add_dependencies(corpus_tests trichord)
trichord_tests(document_tests core/document)
trichord_tests(authoring_tests core/authoring)
trichord_tests(importer_tests importers/fgd importers/json importers/map importers/project importers/text importers/wad)
trichord_tests(robustness_tests importers/robustness)
add_dependencies(robustness_tests trichord)
trichord_tests(exchange_tests importers/exchange)
add_dependencies(exchange_tests trichord)
trichord_tests(check_tests importers/check)
trichord_tests(model_tests importers/images importers/models)
trichord_tests(terrain_tests core/terrain importers/landscape)
add_dependencies(terrain_tests trichord)
trichord_tests(game_file_tests importers/games)
add_dependencies(game_file_tests trichord)
trichord_tests(fuzz_tests fuzz)
trichord_tests(cli_tests editor/cli)
add_dependencies(cli_tests trichord)

add_executable(ray_bench bench/ray_bench.cpp)
find_package(embree REQUIRED)
target_link_libraries(ray_bench PRIVATE trichord_importers embree)
target_compile_definitions(ray_bench PRIVATE TRICHORD_EMBREE_MAJOR=${embree_VERSION_MAJOR})
set_target_properties(ray_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(sculpt_bench bench/sculpt_bench.cpp)
target_link_libraries(sculpt_bench PRIVATE trichord_core)
set_target_properties(sculpt_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(edit_bench bench/edit_bench.cpp)
target_link_libraries(edit_bench PRIVATE trichord_test_support)
set_target_properties(edit_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(sim_bench bench/sim_bench.cpp)
target_link_libraries(sim_bench PRIVATE trichord_importers)
set_target_properties(sim_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_subdirectory(../samples/plugin sample_plugin)
add_subdirectory(editor/api)
if(TRICHORD_EDITOR)
    add_subdirectory(gui)
    add_subdirectory(install)
endif()
