#include "editor/plugins/built_in.h"
#include "editor/plugins/textures/surface_panel.h"
#include "editor/plugins/textures/surface_tools.h"
#include "editor/plugins/textures/texture_browser.h"

#include <QAction>

namespace trichord {
namespace {

constexpr const char* kSurfaceMenu = "S&urface";
constexpr int kSurfaceSection = 26;

class TexturesPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add(
            {.id = "textures", .title = "Textures", .area = DockArea::Bottom, .behind = "tables", .create = [&context] {
                 return new TextureBrowser(context);
             }}));
        keep(context.docks.add({.id = "surface", .title = "Surface", .behind = "details", .create = [&context] {
                                    return new SurfacePanel(context);
                                }}));
        keep(context.actions.add({.id = "textures.show",
                                  .text = "&Texture Browser",
                                  .menu = kSurfaceMenu,
                                  .section = kSurfaceSection,
                                  .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_T},
                                  .help = "Find, add and apply textures",
                                  .run = [&context] { context.showDock("textures"); }}));
        addTools(context);
        addCommands(context);
        return {};
    }

private:
    void addTools(EditorContext& context) {
        m_surface.emplace(context).install(
            {.id = "surface",
             .text = "S&urface",
             .shortcut = Qt::SHIFT | Qt::Key_U,
             .hint = "Click: select a face, with Ctrl for more  ·  Drag it: slide the texture  ·  Squares: scale  ·  "
                     "Ring: turn  ·  Shift: other steps  ·  Esc: cancel",
             .dock = "surface",
             .toggles = true});
        m_paint.emplace(context).install(
            {.id = "paint",
             .text = "&Paint",
             .shortcut = Qt::SHIFT | Qt::Key_P,
             .hint = "Click or drag: paint faces  ·  Shift: the whole brush  ·  Ctrl+click: pick  ·  "
                     "Ctrl+Shift: paint with the picked alignment",
             .dock = "textures",
             .toggles = true});
    }

    void addCommands(EditorContext& context) {
        enum Needs : std::uint8_t { Nothing = 0, Faces = 1, ATexture = 2 };
        const auto add = [&](const QString& id, const QString& text, const QString& help, int group, int needs,
                             std::function<void()> run) {
            keep(context.actions.add({.id = id,
                                      .text = text,
                                      .menu = kSurfaceMenu,
                                      .section = kSurfaceSection + group,
                                      .help = help,
                                      .run = std::move(run),
                                      .update = [&context, needs](QAction& action) {
                                          action.setEnabled(
                                              !context.inGameView() &&
                                              ((needs & Faces) == 0 || !context.workspace.selection().empty()) &&
                                              ((needs & ATexture) == 0 || !context.game.currentTexture().empty()));
                                      }}));
        };
        keep(context.game.currentTextureChanged.connect([&context] { context.stateChanged(); }));
        add("surface.apply", "&Apply Texture", "Put the browser's texture on the selection", 1, Faces | ATexture,
            [&context] { applyCurrentTexture(context); });
        add("surface.pick", "&Pick Texture", "Make the selection's texture the browser's", 1, Faces, [&context] {
            if (const FaceRefs faces = facesToEdit(context.workspace); !faces.empty()) {
                context.game.setCurrentTexture(faceAt(context.workspace.level(), *faces.begin()).texture);
            }
        });
        add("surface.select_faces", "Select &Faces by Texture", "Select every face that has the browser's texture", 1,
            ATexture, [&context] { selectByCurrentTexture(context, false); });
        add("surface.select_brushes", "Select &Brushes by Texture", "Select every brush that has the browser's texture",
            1, ATexture, [&context] { selectByCurrentTexture(context, true); });
        add("surface.replace", "&Replace Texture…", "Swap one texture for another, in the level or the selection", 1,
            Nothing, [&context] { askToReplaceTexture(context); });
        for (const SurfaceCommand& command : surfaceCommands(context.workspace)) {
            add(command.id, command.text, command.help, 2 + command.group, Faces, [&context, command] {
                context.editing.report(editFaces(context.workspace, command.text.toStdString(), command.edit));
            });
        }
    }

    std::optional<PaintTool> m_paint;
    std::optional<SurfaceTool> m_surface;
};

} // namespace

PluginSource texturesPlugin() {
    return linkedPlugin<TexturesPlugin>({"textures", TRICHORD_VERSION});
}

} // namespace trichord
