#include "editor/plugins/entities/entity_browser.h"

#include "core/authoring/selecting.h"
#include "core/entities/entity_edits.h"
#include "editor/api/field_editing.h"
#include "editor/api/pointing.h"
#include "editor/api/tile_view.h"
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

/// Against the first surface along the ray, or with none a little way ahead.
Vec3 landingOrigin(const EditorContext& context, const Entity& entity, const PointerRay& ray) {
    constexpr double kAhead = 256;
    const double grid = std::max(context.editing.grid(), 1.0);
    for (const ObjectHit& hit : pickIndexOf(context).hitsAlong(ray, context.editing.scope())) {
        if (hit.drawn && hit.object.brush) {
            return restingOrigin(context.game.boundsOf(entity), hit.point, hit.normal, grid);
        }
    }
    return snapToGrid(
        ray.at(glm::distance(ray.origin, context.view.camera().position) > 0 ? Camera::kOrthoDepth : kAhead), grid);
}

} // namespace

Result<> makeSelectionInto(EditorContext& context, const EntityDefinition& definition) {
    Workspace& workspace = context.workspace;
    const Selection selection = workspace.selection();
    if (withContents(workspace.level(), selection).brushes.empty()) {
        return fail("a " + definition.name + " is made of brushes; select some first");
    }
    EntityId made;
    const auto make = [&](Project& draft) {
        return makeEntityOfClass(draft.level, selection, definition).map([&](EntityId id) { made = id; });
    };
    return workspace.document().edit("Make " + definition.name, make).map([&] {
        workspace.select({.entities = {made}});
    });
}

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
    m_connections.push_back(
        context.overlays.add({.id = "entity_drop", .draw = [this](Scene& scene) {
                                  if (m_ghost) {
                                      scene.outline(m_context.game.boundsOf(*m_ghost), {{120, 200, 255}, 2, true});
                                  }
                              }}));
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
    connect(m_list, &QListView::activated, this,
            [this](const QModelIndex& index) { use(EntityChoice(m_entities->choiceAt(index))); });
    m_list->dragged = [this](const QModelIndex& index, std::optional<QPoint> global) {
        m_ghost.reset();
        m_context.view.redraw();
        const std::optional<PointerRay> ray = global ? rayOnScreen(m_context, *global) : std::nullopt;
        if (!ray || m_context.inGameView()) {
            return false;
        }
        if (const EntityChoice& choice = m_entities->choiceAt(index); choice.group != EntityGroup::Brush) {
            m_ghost = choice.entity;
            m_ghost->set("origin", formatVector(landingOrigin(m_context, choice.entity, *ray)));
        }
        return true;
    };
    m_list->dropped = [this](const QModelIndex& index, Qt::KeyboardModifiers) {
        const EntityChoice choice = m_entities->choiceAt(index);
        if (m_ghost) {
            place(choice.entity, m_ghost->vector("origin").value_or(Vec3(0)));
        } else {
            use(choice);
        }
    };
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

void EntityBrowser::use(const EntityChoice& choice) {
    if (choice.group == EntityGroup::Brush) {
        report(makeSelectionInto(m_context, *m_context.game.definitions().find(choice.entity.classname())));
    } else {
        place(choice.entity, landingOrigin(m_context, choice.entity,
                                           rayInView(m_context, QRectF(m_context.view.widget->rect()).center())));
    }
}

void EntityBrowser::place(const Entity& entity, const Vec3& origin) {
    Workspace& workspace = m_context.workspace;
    EntityId added;
    const auto add = [&](Project& draft) {
        return placeEntity(draft.level, entity, origin, m_context.editing.scope().container(draft.level))
            .map([&](EntityId id) { added = id; });
    };
    report(workspace.document().edit("Place " + std::string(entity.classname()), add).map([&] {
        workspace.select({.entities = {added}});
    }));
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
