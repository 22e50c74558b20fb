#pragma once

#include "tests/gui/editor_test.h"

#include <QListView>

namespace trichord::test {

/// For the texture and entity browsers, and the tools that go with them.
class BrowserTest : public EditorTest {
public:
    [[nodiscard]] QListView* listOf(const QString& dock) const {
        return editor->window.findChild<QListView*>(dock + ".list");
    }
    /// Clicks the middle of the widget with that name.
    void clickNamed(const QString& name) const;
    /// Replaces the text of a field, by keys.
    void retype(QWidget* field, const QString& text) const;
    void search(const QString& dock, const QString& text) const;
    [[nodiscard]] QStringList tiles(const QString& dock) const;
    [[nodiscard]] QModelIndex tile(const QString& dock, const QString& name) const;
    /// Presses the button on the tile, and moves to a place in the widget. The button stays down.
    void carryTile(const QString& dock, const QString& name, QWidget* over, QPoint at) const;
    void dragTile(const QString& dock, const QString& name, QPoint at) const;
    void dragInView(QPoint from, QPoint to) const;
    void undo() const { workspace().document().undo(); }
};

} // namespace trichord::test
