find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg)

# Every target that includes Qt takes its flags from here, since a precompiled header serves only identical flags.
add_library(trichord_qt INTERFACE)
target_link_libraries(trichord_qt INTERFACE trichord_importers Qt6::Widgets Qt6::OpenGLWidgets)
target_compile_definitions(trichord_qt INTERFACE QT_NO_KEYWORDS TRICHORD_VERSION="${PROJECT_VERSION}")

function(trichord_use_qt target)
    target_link_libraries(${target} PUBLIC trichord_qt)
    # Widget code spends its time in Qt, so further optimisation would only slow the build.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    if(NOT target STREQUAL trichord_qt_headers)
        target_precompile_headers(${target} REUSE_FROM trichord_qt_headers)
    endif()
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/qt_headers.cpp CONTENT "")
add_library(trichord_qt_headers OBJECT ${PROJECT_BINARY_DIR}/qt_headers.cpp)
trichord_use_qt(trichord_qt_headers)
target_precompile_headers(trichord_qt_headers PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QHeaderView> <QKeyEvent> <QLabel> <QLineEdit> <QMainWindow> <QPainter>
    <QStyledItemDelegate> <QTimer> <QTreeView> <deque> <filesystem> <set> <glm/geometric.hpp> <glm/mat4x4.hpp>
    <tl/expected.hpp>)
