#include "core/authoring/copying.h"
#include "core/authoring/drop_to_floor.h"
#include "core/authoring/selecting.h"
#include "core/authoring/transform.h"
#include "editor/plugins/select/tools.h"
#include "importers/map/map_clipboard.h"

#include <QAction>
#include <QClipboard>
#include <QCursor>
#include <QGuiApplication>

namespace trichord {
namespace {

/// One undo step, after which what it returns is selected.
void editAndSelect(EditorContext& context, const char* label,
                   FunctionRef<Result<Selection>(Level&, const Selection&)> change) {
    Selection selection = context.workspace.selection();
    const Result<> done = context.workspace.document().edit(label, [&](Project& draft) {
        return change(draft.level, selection).map([&](Selection next) { selection = std::move(next); });
    });
    if (context.editing.report(done)) {
        context.workspace.select(std::move(selection));
    }
}

bool copySelected(const EditorContext& context) {
    return context.editing.report(
        copyAsText(context.workspace.level(), context.workspace.selection()).map([](const std::string& text) {
            QGuiApplication::clipboard()->setText(toQString(text));
        }));
}

void pasteClipboard(EditorContext& context, bool atPointer) {
    const Pane& pane = context.view.pane();
    const PanePointer middle{&pane, QPointF(pane.size().x, pane.size().y) / 2};
    const DropPlace place = context.editing.placeAt(context.view.pointerAt(QCursor::pos()).value_or(middle));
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

    void addEditing() {
        EditorContext& context = m_context;
        m_section = 24;
        add("cut", "Cu&t", Qt::CTRL | Qt::Key_X, [&context] {
            if (copySelected(context)) {
                deleteSelected(context);
            }
        }).inContextMenu = true;
        add("copy", "&Copy", Qt::CTRL | Qt::Key_C, [&context] { copySelected(context); }).inContextMenu = true;
        add(
            "paste", "&Paste", Qt::CTRL | Qt::Key_V, [&context] { pasteClipboard(context, true); }, false);
        add(
            "paste_in_place", "Paste in Place", Qt::CTRL | Qt::ALT | Qt::Key_V,
            [&context] { pasteClipboard(context, false); }, false);
        add("duplicate", "Dup&licate", Qt::CTRL | Qt::Key_D, [&context] {
            editAndSelect(context, "Duplicate", [](Level& level, const Selection& selection) {
                return duplicateSelection(level, selection);
            });
        }).inContextMenu = true;
        m_section = 26;
        for (int axis = 0; axis < 3; ++axis) {
            add(
                QString("mirror_") + "xyz"[axis], QString("Along &") + "XYZ" [axis], {},
                [&context, axis] {
                    if (const Box bounds = boundsOfSelected(context); !bounds.empty()) {
                        transformSelected(context, "Mirror", Affine::mirror(bounds.centre(), axis));
                    }
                })
                .submenu = "&Mirror";
        }
        add("snap_selection", "Snap Corners to &Grid", Qt::CTRL | Qt::Key_End, [&context] {
            editAndSelect(context, "Snap to grid", [&](Level& level, const Selection& selection) {
                return snapSelectionToGrid(level, selection, context.editing.options().grid).map([&] {
                    return selection;
                });
            });
        });
        add("drop", "Drop to Fl&oor", Qt::Key_End, [&context] {
            editAndSelect(context, "Drop to floor", [&](Level& level, const Selection& selection) {
                return dropToFloor(level, selection, context.editing.index(), context.editing.scope()).map([&] {
                    return selection;
                });
            });
        }).inContextMenu = true;
    }

    void addSelecting() {
        const PickIndex& index = m_context.editing.index();
        m_menu = "Se&lect";
        m_section = 27;
        addChooser(
            "select_all", "&All", Qt::CTRL | Qt::Key_A,
            [](const Level& level, const EditScope& scope, const Selection&) { return selectAll(level, scope); },
            false);
        addChooser("select_inverse", "&Inverse", Qt::CTRL | Qt::ALT | Qt::Key_A, invertSelection, false);
        addChooser("select_siblings", "Whole &Entity", {}, selectSiblings);
        addChooser("select_class", "Same &Class", Qt::CTRL | Qt::SHIFT | Qt::Key_A, sameClass);
        addChooser("select_texture", "Same Te&xture", Qt::SHIFT | Qt::Key_T, sameTexture);
        addChooser("select_touching", "&Touching", {},
                   [&index](const Level&, const EditScope& scope, const Selection& selection) {
                       return selectByBrushes(index, scope, selection, Enclosure::Touching);
                   });
        addChooser("select_inside", "I&nside", {},
                   [&index](const Level&, const EditScope& scope, const Selection& selection) {
                       return selectByBrushes(index, scope, selection, Enclosure::Inside);
                   });
    }

    void addScoping() {
        const Workspace& workspace = m_context.workspace;
        m_section = 28;
        addScoper("hide", "&Hide", Qt::Key_H, [&workspace](EditScope& scope) { scope.hide(workspace.selection()); });
        addScoper("isolate", "Is&olate", Qt::SHIFT | Qt::Key_H,
                  [&workspace](EditScope& scope) { scope.isolate(workspace.level(), workspace.selection()); });
        addScoper(
            "show_all", "&Show All", Qt::CTRL | Qt::Key_H, [](EditScope& scope) { scope.hidden = {}; }, false);
        addScoper("lock", "&Lock", Qt::Key_L, [&workspace](EditScope& scope) { scope.lock(workspace.selection()); });
        addScoper(
            "unlock_all", "&Unlock All", Qt::SHIFT | Qt::Key_L, [](EditScope& scope) { scope.locked = {}; }, false);
        addScoper(
            "close_group", "Close &Group", {}, [&workspace](EditScope& scope) { scope.closeGroup(workspace.level()); },
            false);
    }

    std::vector<Action> actions;

private:
    Action& add(const QString& id, const QString& text, const QKeySequence& keys, std::function<void()> run,
                bool needsSelection = true) {
        const auto update = [&context = m_context, needsSelection](QAction& action) {
            action.setEnabled(!context.inGameView() && (!needsSelection || !context.workspace.selection().empty()));
        };
        return actions.emplace_back(Action{.id = "level." + id,
                                           .text = text,
                                           .menu = m_menu,
                                           .section = m_section,
                                           .shortcuts = {keys},
                                           .run = std::move(run),
                                           .update = update});
    }

    void addChooser(const char* id, const char* text, const QKeySequence& keys,
                    std::function<Selection(const Level&, const EditScope&, const Selection&)> choose,
                    bool needsSelection = true) {
        add(
            id, text, keys,
            [&context = m_context, choose = std::move(choose)] {
                context.workspace.select(
                    choose(context.workspace.level(), context.editing.scope(), context.workspace.selection()));
            },
            needsSelection);
    }

    void addScoper(const char* id, const char* text, const QKeySequence& keys, std::function<void(EditScope&)> change,
                   bool needsSelection = true) {
        add(
            id, text, keys,
            [&editing = m_context.editing, change = std::move(change)] {
                EditScope scope = editing.scope();
                change(scope);
                editing.setScope(std::move(scope));
            },
            needsSelection)
            .inContextMenu = true;
    }

    EditorContext& m_context;
    QString m_menu = "&Edit";
    int m_section = 0;
};

} // namespace

std::vector<Action> selectionActions(EditorContext& context) {
    SelectionMenus menus(context);
    menus.addEditing();
    menus.addSelecting();
    menus.addScoping();
    return std::move(menus.actions);
}

} // namespace trichord
