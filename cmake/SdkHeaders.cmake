# Installs the plugin API and whatever it includes. An installed header must keep working in every later release, so
# the rest stay private.
set(waiting
    core/authoring/builders.h core/authoring/transform.h core/base/files.h core/base/math.h core/base/text.h
    core/check/finding.h core/document/level_edits.h core/document/table_edits.h core/model/brush_geometry.h
    core/schema/describe.h core/sim/guidance/guidance.h core/sim/weapons/targets.h
    editor/api/brush_tool.h editor/api/debugger.h editor/api/drops.h editor/api/editor_context.h
    editor/api/scene_view.h importers/exchange/exchange_format.h)

set(installed "")
while(waiting)
    list(POP_FRONT waiting header)
    list(FIND installed ${header} place)
    if(place EQUAL -1)
        list(APPEND installed ${header})
        get_filename_component(folder ${header} DIRECTORY)
        file(INSTALL ${CMAKE_CURRENT_LIST_DIR}/../${header} DESTINATION "${CMAKE_INSTALL_PREFIX}/include/trichord/${folder}")
        file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../${header} includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include \"(.*)\"" "\\1")
        list(APPEND waiting ${includes})
    endif()
endwhile()
