#include "editor/plugins/entities/entity_browser.h"

#include "editor/api/drops.h"
#include "editor/api/field_editing.h"
#include "editor/api/tile_view.h"
#include "editor/plugins/entities/entity_placing.h"
#include "importers/models/model_check.h"
#include "importers/project/project_sources.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QToolButton>

namespace trichord {
namespace {

constexpr const char* kEntityBrowserHelp = "Drag one into a view, or double-click it.";

} // namespace

EntityBrowser::EntityBrowser(EditorContext& context)
    : m_context(context), m_entities(new EntityList(context, this)),
      m_list(new TileView(m_entities, EntityList::kPictureSide)), m_search(newSearchField("Search entities")),
      m_group(new QComboBox), m_note(new FieldNote) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeBar());
    layout->addWidget(m_list, 1);
    layout->addWidget(m_note);
    m_note->setWordWrap(false);
    connectList();
    for (Signal<>* signal : {&context.game.definitionsChanged, &context.workspace.tablesChanged}) {
        m_connections.push_back(signal->connect([this] { refresh(); }));
    }
}

QLayout* EntityBrowser::makeBar() {
    m_group->addItems({"Everything", "Table rows", "Point entities", "Brush entities"});
    m_group->setToolTip("Table rows are the project's robots, ships, aircraft and pickups");
    connect(m_search, &QLineEdit::textChanged, this, [this] { refresh(); });
    connect(m_group, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 4, 4, 4);
    bar->setSpacing(4);
    bar->addWidget(m_search, 1);
    bar->addWidget(m_group);
    bar->addWidget(newTextButton("entities.add_fgd", "Add FGD…", "Add a game's entity classes to the project",
                                 [this] { addFgd(); }));
    bar->addWidget(newTextButton("entities.add_game", "Game Folder…",
                                 "Say where the game's models and PAK files are, such as Quake's id1",
                                 [this] { addGameFolder(); }));
    return bar;
}

void EntityBrowser::connectList() {
    m_list->setObjectName("entities.list");
    m_list->emptyText = "No class or row matches.";
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) {
            const EntityChoice& choice = m_entities->choiceAt(index);
            m_note->showHelp(choice.name + ": " + choice.help.section('\n', 0, 0));
        }
    });
    connect(m_list, &QListView::activated, this, [this](const QModelIndex& index) {
        // A copy, since the edit may refill the list.
        report(makeEntityAt(m_context, Entity(m_entities->choiceAt(index).entity), placingPointer(m_context)));
    });
    carryTilesToPanes(*m_list, m_context, kEntityMimeType,
                      [this](const QModelIndex& tile) { return entityAsDragData(m_entities->choiceAt(tile).entity); });
}

void EntityBrowser::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void EntityBrowser::refresh() {
    if (isVisible()) {
        m_entities->show(m_search->text(), static_cast<EntityGroup>(m_group->currentIndex()));
        m_note->showHelp(kEntityBrowserHelp);
    }
}

void EntityBrowser::addFgd() {
    const QString path = QFileDialog::getOpenFileName(this, "Add Entity Definitions",
                                                      toQString(modelFolderOf(m_context.workspace.project()).string()),
                                                      "Entity definitions (*.fgd);;All files (*)");
    if (!path.isEmpty()) {
        report(m_context.workspace.document().edit(
            "Add entity definitions", [&](Project& draft) { return addFgdFile(draft, path.toStdString()); }));
    }
}

void EntityBrowser::addGameFolder() {
    const QString path = QFileDialog::getExistingDirectory(this, "Choose the Game's Folder");
    if (!path.isEmpty()) {
        report(m_context.workspace.document().edit(
            "Add the game's folder", [&](Project& draft) { return addTextureSource(draft, path.toStdString()); }));
    }
}

void EntityBrowser::report(const Result<>& result) {
    if (!result) {
        m_note->showRefusal({.message = describe(result.error())});
    }
}

} // namespace trichord
