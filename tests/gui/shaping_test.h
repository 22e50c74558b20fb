#pragma once

#include "core/authoring/brush_shape.h"
#include "core/authoring/csg_order.h"
#include "tests/gui/editor_test.h"

#include <QApplication>
#include <QStatusBar>
#include <QTest>
#include <QWindow>

#include <cmath>

namespace trichord::test {

/// The test room, seen from above one corner of a block.
class ShapingTest : public EditorTest {
public:
    static inline const Box kBlock{{-128, -64, 0}, {0, 64, 64}};

    void openBlocks(const std::vector<Box>& blocks = {kBlock}) {
        openRoom([&](Level& level) {
            const EntityId world = hierarchyOf(level).world();
            for (const Box& block : blocks) {
                level.add(boxBrush(world, block, "white"));
            }
        });
        lookFrom({-320, -224, 224}, 40, -32);
    }
    void lookFrom(const Vec3& position, double yaw, double pitch) const {
        context().view.setCamera(Camera::at(position, yaw, pitch));
        viewport()->setFocus();
    }
    void frameFlat(PaneKind kind, double height) const {
        showPane(kind);
        Camera& flat = context().view.panes.at(static_cast<std::size_t>(kind)).camera;
        flat.position = Vec3(0);
        flat.orthoHeight = height;
    }
    void useTool(const QString& id, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        press(key, modifiers);
        QApplication::processEvents();
        ASSERT_EQ(context().mode()->id, id);
    }

    void clickAt(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const {
        click(viewport(), onScreen(point), modifiers);
    }
    void grip(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const {
        mouseDown(onScreen(point), Qt::LeftButton, modifiers);
    }
    void pullTo(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) {
        m_pointer = onScreen(point);
        QTest::mouseEvent(QTest::MouseMove, editor->window.windowHandle(), Qt::NoButton, modifiers,
                          viewport()->mapTo(&editor->window, m_pointer));
    }
    void letGo() const { mouseUp(m_pointer, Qt::LeftButton); }
    void dragBetween(const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers = {}) {
        grip(from, modifiers);
        pullTo((from + to) / 2.0, modifiers);
        pullTo(to, modifiers);
        letGo();
    }

    [[nodiscard]] const Level& level() const { return workspace().level(); }
    [[nodiscard]] std::size_t steps() const { return workspace().document().historyPosition(); }
    [[nodiscard]] std::set<BrushId> selected() const { return withContents(level(), workspace().selection()).brushes; }
    [[nodiscard]] Box bounds() const { return selectionBounds(level(), workspace().selection()); }
    /// Of the selected brushes, without rounding noise.
    [[nodiscard]] double volume() const {
        double sum = 0;
        for (const BrushId id : selected()) {
            sum += shapeOf(*level().brushes.find(id)).volume;
        }
        return std::round(sum * 1e4) / 1e4;
    }
    /// Asks the compiled level.
    [[nodiscard]] bool solidAt(const Vec3& point) const {
        waitForBuild();
        return !isOpen(context().builds.compiled()->leafAt(point).contents);
    }
    [[nodiscard]] QString said() const { return editor->window.statusBar()->currentMessage(); }
    template <typename Widget>
    [[nodiscard]] Widget* option(const QString& name) const {
        QApplication::processEvents();
        return editor->window.findChild<Widget*>(name);
    }
    void typeOption(const QString& name, const QString& text) const {
        click(option<QWidget>("parameter." + name), {8, 8});
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
        press(Qt::Key_Return);
    }

private:
    QPoint m_pointer;
};

} // namespace trichord::test
