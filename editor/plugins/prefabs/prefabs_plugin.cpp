#include "core/authoring/copying.h"
#include "core/authoring/selecting.h"
#include "editor/api/drops.h"
#include "editor/api/panel_parts.h"
#include "editor/api/tile_view.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/prefabs/prefab_commands.h"
#include "editor/plugins/prefabs/prefab_picture.h"
#include "editor/render/scene.h"
#include "importers/map/map_reader.h"
#include "importers/project/project_levels.h"

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QStandardItemModel>
#include <QToolButton>

namespace trichord {
namespace {

constexpr int kPrefabPixels = 72;
/// A prefab's path.
constexpr const char* kPrefabMimeType = "application/x-trichord-prefab";

std::filesystem::path prefabFileOf(const QModelIndex& tile) {
    return tile.data(Qt::UserRole).toString().toStdString();
}

class PrefabBrowser : public QWidget {
public:
    PrefabBrowser(EditorContext& context, Signal<>& saved) : m_context(context) {
        m_list->setGridSize({kPrefabPixels + 28, kPrefabPixels + 28});
        m_list->setEditTriggers(QListView::NoEditTriggers);
        carryTilesToPanes(*m_list, context, kPrefabMimeType, [](const QModelIndex& tile) {
            return QByteArray::fromStdString(prefabFileOf(tile).string());
        });
        m_connections.push_back(context.dropHandlers.add(dropHandler()));
        connect(m_list, &QListView::activated, this, [this](const QModelIndex& tile) {
            addPrefab(m_context, prefabFileOf(tile), prefabPlaceAt(m_context, middleOf(m_context.view.pane())));
        });
        auto* save = new QToolButton;
        save->setDefaultAction(context.window->findChild<QAction*>("prefabs.save"));
        auto* bar = new QHBoxLayout;
        bar->addWidget(m_search, 1);
        bar->addWidget(save);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 4);
        layout->setSpacing(4);
        layout->addLayout(bar);
        layout->addWidget(m_list);
        connect(m_search, &QLineEdit::textChanged, this, [this] { refill(); });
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
        Box bounds;
    };

    DropHandler dropHandler() {
        const auto drop = [this](const QMimeData& carried, const PanePointer& pointer) {
            addPrefab(m_context, carried.data(kPrefabMimeType).toStdString(), prefabPlaceAt(m_context, pointer));
        };
        const auto preview = [this](const QMimeData& carried, const PanePointer& pointer, Scene& scene) {
            if (const Box bounds = m_pictures[carried.data(kPrefabMimeType).toStdString()].bounds; !bounds.empty()) {
                const PrefabPlace place = prefabPlaceAt(m_context, pointer);
                const Vec3 offset = offsetToPlace(bounds, place.point, place.normal, place.grid);
                scene.outline(Box{bounds.min + offset, bounds.max + offset}, {{120, 200, 255}, 2, true});
            }
            return true;
        };
        return {kPrefabMimeType, drop, preview};
    }

    void showEvent(QShowEvent* /*event*/) override { refill(); }

    QIcon pictureOf(const std::filesystem::path& file) {
        std::error_code absent;
        const auto written = std::filesystem::last_write_time(file, absent);
        Picture& known = m_pictures[file];
        if (known.icon.isNull() || known.written != written) {
            Diagnostics ignored;
            const Result<Level> prefab = readMap(file, ignored);
            known = {written, prefab ? QIcon(prefabPicture(*prefab, 2 * kPrefabPixels)) : QIcon(":/icons/error.svg"),
                     prefab ? selectionBounds(*prefab, selectAll(*prefab, {})) : Box()};
        }
        return known.icon;
    }

    void refill() {
        m_tiles->clear();
        const std::filesystem::path folder = prefabFolderOf(m_context);
        const auto files = folder.empty() ? Workspace::Files() : levelFilesBelow(folder, m_context.core.formats());
        for (const std::filesystem::path& file : files) {
            const QString name = toQString(file.lexically_relative(folder).string());
            if (name.contains(m_search->text().trimmed(), Qt::CaseInsensitive)) {
                auto* tile = new QStandardItem(pictureOf(file), toQString(file.stem().string()));
                tile->setData(toQString(file.string()), Qt::UserRole);
                tile->setToolTip(plainTip(name + "\nDrag it into a view, or double-click to place it ahead"));
                m_tiles->appendRow(tile);
            }
        }
        m_list->emptyText =
            files.empty() ? "No prefabs yet. Select something, and save it as one." : "No prefab has that name.";
    }

    EditorContext& m_context;
    QStandardItemModel* m_tiles = new QStandardItemModel(this);
    TileView* m_list = new TileView(m_tiles, kPrefabPixels);
    QLineEdit* m_search = newSearchField("Search prefabs");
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
