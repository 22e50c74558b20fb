cmake_minimum_required(VERSION 3.25)
project(Trichord VERSION 0.1.0 LANGUAGES CXX)

option(TRICHORD_EDITOR "Build the desktop editor (needs Qt 6)" ON)
option(TRICHORD_TESTS "Build the tests" ON)
option(TRICHORD_WERROR "Treat compiler warnings as errors" OFF)
option(TRICHORD_PLAIN_THREADS "Use std::thread in place of oneTBB, for ThreadSanitizer" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(importers)
add_subdirectory(editor)
if(TRICHORD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
