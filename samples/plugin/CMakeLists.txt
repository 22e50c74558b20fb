cmake_minimum_required(VERSION 3.25)
project(Surveyor VERSION 1.0 LANGUAGES CXX)

# Trichord's own build has the targets already.
if(NOT TARGET Trichord::plugin_host)
    find_package(Trichord 0.2 REQUIRED OPTIONAL_COMPONENTS Editor)
endif()
if(TARGET Trichord::editor_api)
    set(editor_sources editor_half.cpp)
endif()

trichord_add_plugin(surveyor VERSION ${PROJECT_VERSION} CORE core_half.cpp intercept_law.cpp EDITOR ${editor_sources})
