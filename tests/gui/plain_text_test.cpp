#include "core/model/brush_geometry.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QDockWidget>
#include <QLabel>
#include <QTextDocument>

namespace trichord::test {
namespace {

constexpr const char* kMarkup = "<i>odd";

/// Fails wherever Qt would read the user's markup as markup, and counts where it shows as typed.
class MarkupSearch {
public:
    void search(const QWidget& window) {
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            look(widget->toolTip(), Qt::AutoText);
            if (const auto* label = qobject_cast<const QLabel*>(widget)) {
                look(label->text(), label->textFormat());
            }
            const auto* view = qobject_cast<const QAbstractItemView*>(widget);
            if (view != nullptr && view->model() != nullptr && !view->inherits("QHeaderView")) {
                search(*view->model(), {});
            }
        }
    }

    int shownAsTyped = 0;

private:
    void search(const QAbstractItemModel& model, const QModelIndex& parent) {
        for (int row = 0; model.hasIndex(row, 0, parent); ++row) {
            for (int column = 0; column < 4 && model.hasIndex(row, column, parent); ++column) {
                look(model.index(row, column, parent).data(Qt::ToolTipRole).toString(), Qt::AutoText);
            }
            search(model, model.index(row, 0, parent));
        }
    }

    void look(const QString& text, Qt::TextFormat format) {
        const bool isRich = format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
        EXPECT_FALSE(isRich && text.contains(kMarkup)) << text.toStdString();
        shownAsTyped += text.contains(isRich ? QString(kMarkup).toHtmlEscaped() : kMarkup) ? 1 : 0;
    }
};

using UsersText = EditorTest;

TEST_F(UsersText, StaysTextInEveryLabelAndToolTip) {
    BrushId painted;
    openRoom([&](Level& level) {
        Entity world = *level.entities.find(level.worldspawn());
        world.set("wad", std::string(world.get("wad")) + ";" + kMarkup + ".wad");
        level.entities.set(level.worldspawn(), world);
        painted = level.add(boxBrush(level.worldspawn(), {Vec3(0), Vec3(16)}, kMarkup));
        level.add(Entity{{{"classname", kMarkup}, {"origin", "0 64 64"}, {"target", kMarkup}, {kMarkup, kMarkup}}});
    });
    editCell("projectiles", "Homing", "Name", kMarkup);

    MarkupSearch markup;
    const auto searchEveryPanel = [&] {
        for (QDockWidget* dock : editor->window.findChildren<QDockWidget*>()) {
            dock->show();
            dock->raise();
            QCoreApplication::processEvents();
        }
        markup.search(editor->window);
    };
    searchEveryPanel();
    workspace().select({{entityOfClass(kMarkup)}, {}});
    searchEveryPanel();
    workspace().select({{}, {painted}});
    searchEveryPanel();
    EXPECT_GT(markup.shownAsTyped, 12);
}

} // namespace
} // namespace trichord::test
