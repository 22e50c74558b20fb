# The half of the plugin API without Qt, which both programs link.
trichord_sources(sources api/headless)
add_library(trichord_plugin_host SHARED ${sources})
target_link_libraries(trichord_plugin_host PUBLIC trichord_importers)
set_source_files_properties(api/headless/plugin_files.cpp PROPERTIES
    COMPILE_DEFINITIONS "TRICHORD_VERSION=\"${PROJECT_VERSION}\"")

add_subdirectory(cli)
if(NOT TRICHORD_EDITOR)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Qt.cmake)

# What the editor half of a plugin links. It is shared, so that plugins do not duplicate it.
trichord_sources(sources api render)
list(FILTER sources EXCLUDE REGEX "/api/headless/[^/]*$")
add_library(trichord_editor_api SHARED ${sources})
trichord_use_qt(trichord_editor_api)
target_link_libraries(trichord_editor_api PUBLIC trichord_plugin_host)
set(resource_dir ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_dir}/icons/* ${resource_dir}/shaders/* ${resource_dir}/theme/*)
qt_add_resources(trichord_editor_api editor_resources PREFIX / BASE ${resource_dir} FILES ${resources})

# The window and the built-in plugins, as a library so that tests can run them.
trichord_sources(sources app plugins)
list(FILTER sources EXCLUDE REGEX "/app/main\\.cpp$")
add_library(trichord_editor_app STATIC ${sources})
trichord_use_qt(trichord_editor_app)
target_link_libraries(trichord_editor_app PUBLIC trichord_editor_api)

add_executable(trichord-editor app/main.cpp)
trichord_use_qt(trichord-editor)
target_link_libraries(trichord-editor PRIVATE trichord_editor_app)
