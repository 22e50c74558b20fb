#pragma once

#include "editor/app/editor.h"
#include "tests/support/files.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QImage>

namespace trichord::test {

/// An editor on screen, driven by mouse and key events that enter Qt where a display's would. Its clock is stopped.
class EditorTest : public testing::Test {
public:
    void SetUp() override { start(); }
    void start(std::vector<PluginSource> morePlugins = {});

    [[nodiscard]] EditorContext& context() const { return editor->context; }
    [[nodiscard]] Workspace& workspace() const { return context().workspace; }
    [[nodiscard]] const Camera& camera() const { return context().view.camera(); }
    [[nodiscard]] QWidget* viewport() const { return context().view.widget; }
    /// The first widget of that type in a dock.
    template <typename Widget>
    [[nodiscard]] Widget* inDock(const QString& id) const {
        return editor->window.findChild<QWidget*>(id)->findChild<Widget*>();
    }
    [[nodiscard]] QAction* action(const QString& id) const;
    [[nodiscard]] QString label(const QString& id) const;
    /// The help, or the refusal, under a dock.
    [[nodiscard]] QString note(const QString& dock) const;

    /// Writes and opens a room, 1024 × 1024 × 256, with a red floor at z = 0, a green wall at x = 512 and the rest
    /// white. A start at (-384, 0, 64) faces +x, and a monster stands at (128, 0, 24).
    std::filesystem::path openRoom(const std::function<void(Level&)>& change = nullptr);
    void open(const std::filesystem::path& path);
    void waitForBuild() const;
    [[nodiscard]] EntityId entityOfClass(std::string_view classname) const;

    void mouseDown(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {}) const;
    void mouseMove(QPoint to) const;
    void mouseUp(QPoint at, Qt::MouseButton button) const;
    void click(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers = {}) const;
    void click(QAbstractItemView* view, const QModelIndex& index, Qt::KeyboardModifiers modifiers = {}) const;
    /// Switches to four panes if that one is hidden.
    const Pane& showPane(PaneKind kind) const; // NOLINT(modernize-use-nodiscard)
    void clickIn(PaneKind kind, const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const;
    /// With the left button, which is still down during `midway`.
    void dragIn(PaneKind kind, const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers = {},
                const std::function<void()>& midway = nullptr) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Holds the key while the clock advances.
    void hold(Qt::Key key, double seconds) const;
    void type(const QString& text) const;

    [[nodiscard]] QModelIndex cell(const QString& table, const QString& row, const QString& field) const;
    /// Clicks the table's tab and the cell, types, and presses Enter.
    void editCell(const QString& table, const QString& row, const QString& field, const QString& text) const;
    /// The value beside a name in Details; "modes/0/reload_time" goes down the tree.
    [[nodiscard]] QModelIndex detail(const QString& path) const;
    void editDetail(const QString& path, const QString& text) const;
    void clickLogEntry(const QString& text) const;

    /// Runs `cause`, and gives the modal dialog that it opens to `answer`.
    void withDialog(const std::function<void()>& cause, const std::function<void(QDialog&)>& answer) const;
    /// Runs `cause`, and types the path into the file dialog that it opens.
    void chooseFile(const std::function<void()>& cause, const std::filesystem::path& path) const;

    /// After the events that are waiting.
    [[nodiscard]] QImage picture() const;
    [[nodiscard]] QImage grab() const;
    [[nodiscard]] QPoint onScreen(const Vec3& point) const;
    [[nodiscard]] QColor colourAt(const Vec3& point) const { return picture().pixelColor(onScreen(point)); }
    /// The log's messages that contain the text.
    [[nodiscard]] QStringList logged(const QString& text) const;

    TempDir folder;
    std::unique_ptr<Editor> editor;
};

[[nodiscard]] int countPixels(const QImage& image, const std::function<bool(QColor)>& matches);
[[nodiscard]] int differingPixels(const QImage& first, const QImage& second);
[[nodiscard]] bool isRed(QColor colour);
[[nodiscard]] bool isGreen(QColor colour);

} // namespace trichord::test

/// GoogleTest finds this by its name.
inline void PrintTo(const QString& text, std::ostream* stream) {
    *stream << text.toStdString();
}
