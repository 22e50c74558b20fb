# find_package(Trichord) gives what the half of a plugin without Qt needs; the component Editor adds the rest.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(glm)
find_dependency(tl-expected)
include(${CMAKE_CURRENT_LIST_DIR}/TrichordCoreTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TrichordPlugin.cmake)

if("Editor" IN_LIST Trichord_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/TrichordEditorTargets.cmake)
    find_package(Qt6 6.4 QUIET COMPONENTS Widgets OpenGLWidgets)
    if(Qt6_FOUND)
        include(${CMAKE_CURRENT_LIST_DIR}/TrichordEditorTargets.cmake)
        set(Trichord_Editor_FOUND TRUE)
    endif()
endif()

foreach(trichord_component IN LISTS Trichord_FIND_COMPONENTS)
    if(Trichord_FIND_REQUIRED_${trichord_component} AND NOT Trichord_${trichord_component}_FOUND)
        set(Trichord_FOUND FALSE)
        set(Trichord_NOT_FOUND_MESSAGE "Component ${trichord_component} is missing. The only one is Editor, which \
needs Qt 6's development files and a Trichord that was built with its editor.")
    endif()
endforeach()
