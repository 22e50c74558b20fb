# What `./dev package` gives to CPack. Package names are Debian 12's.
find_package(embree REQUIRED)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME trichord)
set(CPACK_PACKAGE_CONTACT "Trichord maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor and compiler for BSP levels, ships and weapons")
set(CPACK_PACKAGE_DESCRIPTION "Builds and compiles Quake .map levels, and simulates the ships, robots and
weapons in them from tables that can be edited during play. Includes the
command line, sample projects, the manual and the plugin SDK.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# These are opened at run time, so dpkg-shlibdeps cannot see them.
set(depends libembree${embree_VERSION_MAJOR}-${embree_VERSION_MAJOR})
set(sdk_packages g++ cmake libexpected-dev libfmt-dev libglm-dev)
if(TRICHORD_EDITOR)
    list(APPEND depends libqt6svg6 qt6-qpa-plugins libgl1)
    list(APPEND sdk_packages qt6-base-dev libqt6opengl6-dev)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, fonts-dejavu-core")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN sdk_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
