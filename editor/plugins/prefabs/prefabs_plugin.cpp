#include "editor/plugins/built_in.h"
#include "editor/plugins/prefabs/prefab_commands.h"
#include "editor/plugins/prefabs/prefab_picture.h"
#include "importers/map/map_reader.h"
#include "importers/project/project_levels.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMouseEvent>
#include <QToolButton>

namespace trichord {
namespace {

constexpr int kPrefabPixels = 72;

/// An item that is dragged out of the list is placed where it is let go.
class PrefabList : public QListWidget {
public:
    explicit PrefabList(EditorContext& context) : m_context(context) {
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setIconSize({kPrefabPixels, kPrefabPixels});
        setGridSize({kPrefabPixels + 28, kPrefabPixels + 28});
        const auto placeAhead = [this](const QModelIndex& index) { placePrefabAt(m_context, fileOf(index), {}); };
        connect(this, &QListWidget::activated, this, placeAhead);
    }

private:
    static std::filesystem::path fileOf(const QModelIndex& index) {
        return index.data(Qt::UserRole).toString().toStdString();
    }

    void mousePressEvent(QMouseEvent* event) override {
        QListWidget::mousePressEvent(event);
        m_held = event->button() == Qt::LeftButton ? indexAt(event->pos()) : QModelIndex();
    }

    void mouseMoveEvent(QMouseEvent* /*event*/) override {
        if (m_held.isValid()) {
            viewport()->setCursor(Qt::DragCopyCursor);
        }
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        const QModelIndex held = std::exchange(m_held, QModelIndex());
        viewport()->unsetCursor();
        QListWidget::mouseReleaseEvent(event);
        if (held.isValid() && !viewport()->rect().contains(event->pos())) {
            placePrefabAt(m_context, fileOf(held), event->globalPosition().toPoint());
        }
    }

    EditorContext& m_context;
    QPersistentModelIndex m_held;
};

class PrefabBrowser : public QWidget {
public:
    PrefabBrowser(EditorContext& context, Signal<>& saved) : m_context(context), m_list(new PrefabList(context)) {
        m_search->setPlaceholderText("Search prefabs");
        m_search->setClearButtonEnabled(true);
        m_search->addAction(QIcon(":/icons/search.svg"), QLineEdit::LeadingPosition);
        auto* save = new QToolButton;
        save->setDefaultAction(context.window->findChild<QAction*>("prefabs.save"));
        m_note->setObjectName("note");
        m_note->setProperty("role", "note");
        m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* bar = new QHBoxLayout;
        bar->addWidget(m_search, 1);
        bar->addWidget(save);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 0);
        layout->setSpacing(4);
        layout->addLayout(bar);
        layout->addWidget(m_list);
        layout->addWidget(m_note);
        connect(m_search, &QLineEdit::textChanged, this, [this] { filter(); });
        for (Signal<>* signal : {&context.workspace.opened, &saved}) {
            m_connections.push_back(signal->connect([this] {
                if (isVisible()) {
                    refill();
                }
            }));
        }
    }

private:
    struct Picture {
        std::filesystem::file_time_type written;
        QIcon icon;
    };

    void showEvent(QShowEvent* /*event*/) override { refill(); }

    QIcon pictureOf(const std::filesystem::path& file) {
        std::error_code absent;
        const auto written = std::filesystem::last_write_time(file, absent);
        Picture& known = m_pictures[file];
        if (known.icon.isNull() || known.written != written) {
            Diagnostics ignored;
            const Result<Level> prefab = readMap(file, ignored);
            known = {written, prefab ? QIcon(prefabPicture(*prefab, 2 * kPrefabPixels)) : QIcon(":/icons/error.svg")};
        }
        return known.icon;
    }

    void refill() {
        m_list->clear();
        const std::filesystem::path folder = prefabFolderOf(m_context);
        for (const auto& file :
             folder.empty() ? Workspace::Files() : levelFilesBelow(folder, m_context.core.formats())) {
            auto* item = new QListWidgetItem(pictureOf(file), toQString(file.stem().string()), m_list);
            item->setData(Qt::UserRole, toQString(file.string()));
            item->setToolTip(toQString(file.lexically_relative(folder).string()));
        }
        m_note->setText(m_list->count() == 0 ? "No prefabs yet. Select something, and save it as one."
                                             : "Drag one into a view, or double-click to place it ahead.");
        filter();
    }

    void filter() {
        for (int row = 0; row < m_list->count(); ++row) {
            QListWidgetItem* item = m_list->item(row);
            item->setHidden(!item->toolTip().contains(m_search->text().trimmed(), Qt::CaseInsensitive));
        }
    }

    EditorContext& m_context;
    PrefabList* m_list;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_note = new QLabel;
    std::map<std::filesystem::path, Picture> m_pictures;
    std::vector<Registration> m_connections;
};

class PrefabsPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.actions.add({.id = "prefabs.save",
                                  .text = "Save as Pre&fab…",
                                  .menu = "&Edit",
                                  .section = 27,
                                  .shortcuts = {Qt::CTRL | Qt::ALT | Qt::Key_P},
                                  .help = "Keep the selection in the project's prefabs folder, to place it again",
                                  .run =
                                      [this, &context] {
                                          if (!saveSelectionAsPrefab(context).empty()) {
                                              context.showDock("prefabs");
                                              m_saved();
                                          }
                                      },
                                  .update =
                                      [&context](QAction& action) {
                                          const Selection& selection = context.workspace.selection();
                                          action.setEnabled(
                                              !(selection.entities.empty() && selection.brushes.empty()) &&
                                              !prefabFolderOf(context).empty());
                                      }}));
        keep(context.docks.add({.id = "prefabs",
                                .title = "Prefabs",
                                .area = DockArea::Bottom,
                                .behind = "tables",
                                .create = [this, &context] { return new PrefabBrowser(context, m_saved); }}));
        return {};
    }

private:
    Signal<> m_saved;
};

} // namespace

PluginSource prefabsPlugin() {
    return linkedPlugin<PrefabsPlugin>({"prefabs", TRICHORD_VERSION});
}

} // namespace trichord
