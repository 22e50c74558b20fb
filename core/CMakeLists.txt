find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(Threads REQUIRED)

trichord_sources(sources .)
add_library(trichord_core SHARED ${sources})
target_include_directories(trichord_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(trichord_core PUBLIC fmt::fmt glm::glm tl::expected PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
if(TRICHORD_SANITIZE)
    set_source_files_properties(platform/process.cpp PROPERTIES COMPILE_DEFINITIONS TRICHORD_SANITIZED)
endif()
# Calls inside the library then skip the dynamic linker's tables.
target_link_options(trichord_core PRIVATE -Wl,-Bsymbolic-functions)

# Embree is opened at run time, so only its headers and its place are needed here.
find_package(embree REQUIRED)
get_target_property(embree_headers embree INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(trichord_core SYSTEM PRIVATE ${embree_headers})
set_source_files_properties(compile/light/embree_library.cpp compile/light/tracer.cpp PROPERTIES COMPILE_DEFINITIONS
    "TRICHORD_EMBREE_MAJOR=${embree_VERSION_MAJOR};TRICHORD_EMBREE_LIBRARY=\"$<TARGET_SONAME_FILE:embree>\"")

if(TRICHORD_PLAIN_THREADS)
    set_source_files_properties(base/parallel.cpp PROPERTIES COMPILE_DEFINITIONS TRICHORD_PLAIN_THREADS)
else()
    find_package(TBB REQUIRED)
    target_link_libraries(trichord_core PRIVATE TBB::tbb)
endif()
