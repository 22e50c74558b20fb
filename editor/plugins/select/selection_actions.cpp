#include "core/authoring/copying.h"
#include "core/authoring/drop_to_floor.h"
#include "core/authoring/selecting.h"
#include "core/authoring/transform.h"
#include "editor/api/brush_tool.h"
#include "editor/plugins/select/tools.h"
#include "importers/map/map_clipboard.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace trichord {
namespace {

void editAndSelect(EditorContext& context, const char* label,
                   FunctionRef<Result<Selection>(Level&, const Selection&)> change) {
    const Selection selection = context.workspace.selection();
    editBrushes(context, label, [&](Level& level) { return change(level, selection); });
}

void mirrorSelected(EditorContext& context, int axis) {
    if (const Box bounds = boundsOfSelected(context); !bounds.empty()) {
        transformSelected(context, "Mirror", Affine::mirror(bounds.centre(), axis));
    }
}

/// About the grid point nearest to its middle, so that what is on the grid stays there.
void turnSelected(EditorContext& context, double degrees) {
    const Vec3 up = directionOfKey(Qt::Key_PageUp, context.view.pane()).value_or(Vec3(0, 0, 1));
    if (const Box bounds = boundsOfSelected(context); !bounds.empty()) {
        transformSelected(context, "Rotate",
                          Affine::rotation(snapToGrid(bounds.centre(), context.editing.grid()), up, degrees));
    }
}

bool copySelected(const EditorContext& context) {
    return context.editing.report(
        copyAsText(context.workspace.level(), context.workspace.selection()).map([](const std::string& text) {
            QGuiApplication::clipboard()->setText(toQString(text));
        }));
}

void pasteClipboard(EditorContext& context, bool atPointer) {
    const DropPlace place = context.editing.placeAt(context.editing.hover.value_or(middleOf(context.view.pane())));
    Diagnostics warnings;
    editAndSelect(context, "Paste", [&](Level& level, const Selection&) {
        Result<Selection> pasted = pasteText(level, QGuiApplication::clipboard()->text().toStdString(),
                                             context.editing.scope().container(level), warnings);
        if (!pasted || !atPointer) {
            return pasted;
        }
        return placeSelection(level, *pasted, place.point, place.normal, context.editing.options().grid).map([&] {
            return *pasted;
        });
    });
    context.log.add("Edit", warnings);
}

void uniteSelections(Selection& into, Selection more) {
    into.entities.merge(more.entities);
    into.brushes.merge(more.brushes);
    into.faces.merge(more.faces);
}

Selection sameClass(const Level& level, const EditScope& scope, const Selection& selection) {
    std::set<std::string_view> classes;
    for (const EntityId id : selection.entities) {
        classes.insert(level.entities.find(id)->classname());
    }
    for (const BrushId id : selection.brushes) {
        classes.insert(level.entities.find(level.brushes.find(id)->owner)->classname());
    }
    Selection found;
    for (const std::string_view name : classes) {
        uniteSelections(found, selectByClass(level, scope, name));
    }
    return found;
}

/// Faces if faces are selected, and otherwise brushes.
Selection sameTexture(const Level& level, const EditScope& scope, const Selection& selection) {
    std::set<std::string_view> textures;
    for (const FaceRef& face : selectedFaces(level, selection)) {
        textures.insert(level.brushes.find(face.brush)->faces[face.face].texture);
    }
    Selection found;
    for (const std::string_view name : textures) {
        uniteSelections(found,
                        (selection.faces.empty() ? selectBrushesByTexture : selectFacesByTexture)(level, scope, name));
    }
    return found;
}

class SelectionMenus {
public:
    explicit SelectionMenus(EditorContext& context) : m_context(context) {}

    void addClipboard() {
        EditorContext& context = m_context;
        m_section = 24;
        add({"cut", "Cu&t", "Ctrl+X", "Copy the selection as .map text, and delete it", InPaneMenu}, [&context] {
            if (copySelected(context)) {
                deleteSelected(context);
            }
        });
        add({"copy", "&Copy", "Ctrl+C", "Copy the selection as .map text, which TrenchBroom pastes too", InPaneMenu},
            [&context] { copySelected(context); });
        add({"paste", "&Paste", "Ctrl+V", "Paste against the surface under the pointer", InPaneMenu | Always},
            [&context] { pasteClipboard(context, true); });
        add({"paste_in_place", "Paste in Place", "Ctrl+Alt+V", "Paste where it was copied from", Always},
            [&context] { pasteClipboard(context, false); });
        add({"duplicate", "Dup&licate", "Ctrl+D",
             "Copy the selection in place. Ctrl and an arrow puts a copy beside it.", InPaneMenu},
            [&context] {
                editAndSelect(context, "Duplicate",
                              [](Level& level, const Selection& chosen) { return duplicateSelection(level, chosen); });
            });
    }

    void addTransforms() {
        EditorContext& context = m_context;
        m_section = 26;
        m_submenu = "&Mirror";
        add({"mirror_across", "&Left to Right", "Ctrl+F", "Flip the selection as the pane shows it"},
            [&context] { mirrorSelected(context, dominantAxis(context.view.pane().camera.right())); });
        add({"mirror_down", "&Top to Bottom", "Ctrl+Alt+F", "Turn the selection upside down as the pane shows it"},
            [&context] {
                const Pane& pane = context.view.pane();
                mirrorSelected(context, pane.axis() ? dominantAxis(pane.camera.up) : 2);
            });
        for (int axis = 0; axis < 3; ++axis) {
            const QChar name = QLatin1Char("XYZ"[axis]);
            add({QString("mirror_") + name.toLower(), QString("Along &") + name, "",
                 "Flip the selection about its middle"},
                [&context, axis] { mirrorSelected(context, axis); });
        }
        m_submenu = "Tur&n";
        add({"turn_left", "&Left", "Alt+Left", "A quarter turn counter-clockwise, from above or as a 2D pane shows it"},
            [&context] { turnSelected(context, 90); });
        add({"turn_right", "&Right", "Alt+Right", "A quarter turn clockwise, from above or as a 2D pane shows it"},
            [&context] { turnSelected(context, -90); });
        m_submenu.clear();
        add({"snap_selection", "Snap Corners to &Grid", "Ctrl+End",
             "Put brushes' corners and entities' origins on the grid"},
            [&context] {
                editAndSelect(context, "Snap to grid", [&](Level& level, const Selection& selection) {
                    return snapSelectionToGrid(level, selection, context.editing.options().grid).map([&] {
                        return selection;
                    });
                });
            });
        add({"drop", "Drop to Fl&oor", "End", "Lower the selection onto whatever is below it", InPaneMenu}, [&context] {
            editAndSelect(context, "Drop to floor", [&](Level& level, const Selection& selection) {
                return dropToFloor(level, selection, context.editing.index(), context.editing.scope(),
                                   context.workspace.terrain().get())
                    .map([&] { return selection; });
            });
        });
    }

    void addSelecting() {
        const auto byBrushes = [&index = m_context.editing.index()](Enclosure enclosure) {
            return [&index, enclosure](const Level&, const EditScope& scope, const Selection& selection) {
                return selectByBrushes(index, scope, selection, enclosure);
            };
        };
        m_menu = "Se&lect";
        m_section = 27;
        addChooser(
            {"select_all", "&All", "Ctrl+A", "Select all that is neither hidden nor locked", Always},
            [](const Level& level, const EditScope& scope, const Selection&) { return selectAll(level, scope); });
        addChooser({"select_inverse", "&Inverse", "Ctrl+Alt+A", "Select what is not selected", Always},
                   invertSelection);
        addChooser({"select_siblings", "Whole &Entity", "", "Add the other brushes of the selected brushes' entities"},
                   selectSiblings);
        addChooser({"select_class", "Same &Class", "Ctrl+Shift+A", "Select every entity of the selected classes"},
                   sameClass);
        addChooser({"select_texture", "Same Te&xture", "Shift+T",
                    "Select the faces, or the brushes, that have the selection's textures"},
                   sameTexture);
        addChooser({"select_touching", "&Touching", "", "Select what touches the selected brushes"},
                   byBrushes(Enclosure::Touching));
        addChooser({"select_inside", "I&nside", "", "Select what lies inside the selected brushes"},
                   byBrushes(Enclosure::Inside));
    }

    void addScoping() {
        const Workspace& workspace = m_context.workspace;
        m_section = 28;
        addScoper({"hide", "&Hide", "H", "Hide the selection. It is still compiled."},
                  [&workspace](EditScope& scope) { scope.hide(workspace.selection()); });
        addScoper({"isolate", "Is&olate", "Shift+H", "Hide everything else"},
                  [&workspace](EditScope& scope) { scope.isolate(workspace.level(), workspace.selection()); });
        addScoper(
            {"show_all", "&Show All", "Ctrl+H", "Show all that is hidden, apart from hidden layers"},
            [](EditScope& scope) { scope.hidden = {}; }, [](const EditScope& scope) { return !scope.hidden.empty(); });
        addScoper({"lock", "&Lock", "L", "Stop the selection from being selected"},
                  [&workspace](EditScope& scope) { scope.lock(workspace.selection()); });
        addScoper(
            {"unlock_all", "&Unlock All", "Shift+L", "Unlock all that is locked, apart from locked layers"},
            [](EditScope& scope) { scope.locked = {}; }, [](const EditScope& scope) { return !scope.locked.empty(); });
        addScoper(
            {"close_group", "Close &Group", "", "Make the open group one object again"},
            [&workspace](EditScope& scope) { scope.closeGroup(workspace.level()); },
            [](const EditScope& scope) { return static_cast<bool>(scope.openGroup); });
    }

    std::vector<Action> actions;

private:
    /// Without `Always` a command needs a selection.
    enum Trait : std::uint8_t { Always = 1, InPaneMenu = 2 };
    struct Entry {
        QString id;
        QString text;
        const char* keys;
        const char* help;
        int traits = 0;
    };

    void add(const Entry& entry, std::function<void()> run) {
        const auto update = [&context = m_context, always = (entry.traits & Always) != 0](QAction& action) {
            action.setEnabled(!context.inGameView() && (always || !context.workspace.selection().empty()));
        };
        actions.push_back({.id = "level." + entry.id,
                           .text = entry.text,
                           .menu = m_menu,
                           .section = m_section,
                           .shortcuts = {QKeySequence(entry.keys)},
                           .help = entry.help,
                           .run = std::move(run),
                           .update = update,
                           .submenu = m_submenu,
                           .inContextMenu = (entry.traits & InPaneMenu) != 0});
    }

    void addChooser(const Entry& entry,
                    std::function<Selection(const Level&, const EditScope&, const Selection&)> choose) {
        add(entry, [&context = m_context, choose = std::move(choose)] {
            context.workspace.select(
                choose(context.workspace.level(), context.editing.scope(), context.workspace.selection()));
        });
    }

    /// `applies` enables it, in place of a selection.
    void addScoper(const Entry& entry, std::function<void(EditScope&)> change,
                   bool (*applies)(const EditScope&) = nullptr) {
        add(entry, [&editing = m_context.editing, change = std::move(change)] {
            EditScope scope = editing.scope();
            change(scope);
            editing.setScope(std::move(scope));
        });
        actions.back().inContextMenu = true;
        if (applies != nullptr) {
            actions.back().update = [&context = m_context, applies](QAction& action) {
                action.setEnabled(!context.inGameView() && applies(context.editing.scope()));
            };
        }
    }

    EditorContext& m_context;
    QString m_menu = "&Edit";
    QString m_submenu;
    int m_section = 0;
};

} // namespace

std::vector<Action> selectionActions(EditorContext& context) {
    SelectionMenus menus(context);
    menus.addClipboard();
    menus.addTransforms();
    menus.addSelecting();
    menus.addScoping();
    return std::move(menus.actions);
}

} // namespace trichord
