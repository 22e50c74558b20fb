trichord_tests(install_tests .)
set_source_files_properties(install_test.cpp PROPERTIES COMPILE_DEFINITIONS
    "CMAKE_PROGRAM=\"${CMAKE_COMMAND}\";CXX_PROGRAM=\"${CMAKE_CXX_COMPILER}\";VERSION=\"${PROJECT_VERSION}\"")
add_dependencies(install_tests trichord trichord-editor)
