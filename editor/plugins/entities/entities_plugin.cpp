#include "core/entities/entity_edits.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/entities/entity_bodies.h"
#include "editor/plugins/entities/entity_browser.h"
#include "editor/plugins/entities/entity_marks.h"
#include "editor/plugins/entities/entity_placing.h"

#include <QAction>
#include <QInputDialog>

namespace trichord {
namespace {

constexpr const char* kEntityMenu = "E&ntity";
constexpr int kEntitySection = 28;

/// The name may be typed, so the class need not be a known one.
std::optional<EntityDefinition> askForClass(const EditorContext& context, const char* title, bool ofBrushes,
                                            const char* usual) {
    QStringList classes;
    for (const auto& [name, definition] : context.game.definitions().all()) {
        if (const Entity entity = newEntity(definition);
            definition.holdsBrushes() == ofBrushes && !isContainer(entity) && !isCsgEntity(entity)) {
            classes << toQString(definition.name);
        }
    }
    bool accepted = false;
    const std::string name = QInputDialog::getItem(context.window, title, "Class", classes,
                                                   static_cast<int>(classes.indexOf(usual)), true, &accepted)
                                 .trimmed()
                                 .toStdString();
    if (!accepted) {
        return std::nullopt;
    }
    const EntityDefinition* known = context.game.definitions().find(name);
    return known != nullptr ? *known : EntityDefinition{name};
}

void askForBrushEntity(EditorContext& context) {
    if (const std::optional<EntityDefinition> chosen = askForClass(context, "Make Brush Entity", true, "func_door")) {
        context.editing.report(makeSelectionInto(context, *chosen));
    }
}

void askForPointEntity(EditorContext& context) {
    const PanePointer pointer = placingPointer(context);
    if (const std::optional<EntityDefinition> chosen =
            askForClass(context, "Place Entity", false, "info_player_start")) {
        context.editing.report(makeEntityAt(context, newEntity(*chosen), pointer));
    }
}

class EntitiesPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add(
            {.id = "entities", .title = "Entities", .area = DockArea::Bottom, .behind = "tables", .create = [&context] {
                 return new EntityBrowser(context);
             }}));
        keep(context.dropHandlers.add(entityDropHandler(context)));
        m_bodies.emplace(context);
        keep(context.overlays.add({.id = "markers", .draw = [this](Scene& scene) { m_bodies->draw(scene); }}));
        keep(context.overlays.add(
            {.id = "entity_marks", .draw = [this, &context](Scene& scene) { drawMarks(context, scene); }}));
        keep(context.workspace.selectionChanged.connect([this, &context] { followSelection(context.workspace); }));
        for (Signal<>* signal :
             {&context.workspace.changed, &context.workspace.selectionChanged, &context.game.definitionsChanged}) {
            keep(signal->connect([this] { m_marks.reset(); }));
        }
        addActions(context);
        return {};
    }

private:
    void addActions(EditorContext& context) {
        const auto add = [&](Action action) {
            action.menu = kEntityMenu;
            action.section = kEntitySection;
            keep(context.actions.add(std::move(action)));
        };
        const auto needsSelection = [&context](QAction& action) {
            action.setEnabled(!context.inGameView() && !context.workspace.selection().empty());
        };
        add({.id = "entities.show",
             .text = "&Entity Browser",
             .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
             .help = "Place lights, robots, pickups and a game's entities",
             .run = [&context] { context.showDock("entities"); }});
        const auto whileEditing = [&context](QAction& action) { action.setEnabled(!context.inGameView()); };
        add({.id = "entities.place_light",
             .text = "Place L&ight",
             .help = "Put a light where the pointer is",
             .run =
                 [&context] {
                     context.editing.report(
                         makeEntityAt(context, Entity{{{"classname", "light"}}}, placingPointer(context)));
                 },
             .update = whileEditing,
             .inContextMenu = true});
        add({.id = "entities.place",
             .text = "&Place Entity…",
             .help = "Put an entity of any class where the pointer is",
             .run = [&context] { askForPointEntity(context); },
             .update = whileEditing,
             .inContextMenu = true});
        add({.id = "entities.make",
             .text = "&Make Brush Entity…",
             .help = "Turn the selected brushes into a door, a trigger or another class",
             .run = [&context] { askForBrushEntity(context); },
             .update = needsSelection,
             .inContextMenu = true});
        add({.id = "entities.link",
             .text = "&Link",
             .shortcuts = {Qt::CTRL | Qt::Key_K},
             .help = "Make the selected entities target the one selected last",
             .run = [this, &context] { link(context); },
             .update = needsSelection});
        add({.id = "entities.all_links",
             .text = "Show &All Links",
             .help = "Draw every target link, and not only the selection's",
             .run =
                 [this, &context] {
                     m_allLinks = !m_allLinks;
                     m_marks.reset();
                     context.stateChanged();
                     context.view.redraw();
                 },
             .update =
                 [this](QAction& action) {
                     action.setCheckable(true);
                     action.setChecked(m_allLinks);
                 }});
        add({.id = "entities.reload",
             .text = "&Reload Definitions",
             .help = "Read the FGD files again, and look for the game's models",
             .run = [&context] {
                 context.game.reload();
                 context.view.redraw();
             }});
    }

    void drawMarks(const EditorContext& context, Scene& scene) {
        if (context.inGameView()) {
            return;
        }
        if (!m_marks) {
            drawTargetLinks(context, m_allLinks, m_marks.emplace());
            drawSelectedRanges(context, *m_marks);
        }
        scene.append(*m_marks);
    }

    /// A selection has no order of its own.
    void followSelection(const Workspace& workspace) {
        const std::vector<EntityId> now = entitiesOf(workspace.level(), workspace.selection());
        std::vector<EntityId> added;
        std::ranges::set_difference(now, std::exchange(m_selected, now), std::back_inserter(added));
        if (!added.empty() || !std::ranges::binary_search(now, m_last)) {
            m_last = likeliestTarget(workspace.level(), added.empty() ? now : added);
        }
    }

    void link(EditorContext& context) const {
        std::vector<EntityId> sources = entitiesOf(context.workspace.level(), context.workspace.selection());
        const EntityId target =
            std::ranges::binary_search(sources, m_last) ? m_last : likeliestTarget(context.workspace.level(), sources);
        std::erase(sources, target);
        context.editing.report(context.workspace.document().edit("Link", [&](Project& draft) {
            return linkEntities(draft.level, context.game.definitions(), sources, target);
        }));
    }

    std::optional<EntityBodies> m_bodies;
    /// Worked out when they are next drawn.
    std::optional<Scene> m_marks;
    bool m_allLinks = true;
    std::vector<EntityId> m_selected;
    EntityId m_last;
};

} // namespace

PluginSource entitiesPlugin() {
    return linkedPlugin<EntitiesPlugin>({"entities", TRICHORD_VERSION});
}

} // namespace trichord
