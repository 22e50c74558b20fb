#pragma once

#include "core/authoring/surfaces.h"
#include "editor/api/editor_context.h"

// What the texture browser, the Surface panel, the menu and the tools share.
namespace trichord {

/// The selected faces, and those of the selected brushes.
[[nodiscard]] FaceRefs facesToEdit(const Workspace& workspace);
[[nodiscard]] const BrushFace& faceAt(const Level& level, const FaceRef& face);
/// Counter-clockwise from outside the brush.
[[nodiscard]] std::vector<Vec3> polygonOfFace(const Level& level, const FaceRef& face);
/// Zero if the level lacks it.
[[nodiscard]] Vec2 sizeOfTexture(const Workspace& workspace, std::string_view name);

using FacesEdit = std::function<Result<>(Level&, const FaceRefs&)>;
/// One undo step on `facesToEdit`.
[[nodiscard]] Result<> editFaces(Workspace& workspace, std::string label, const FacesEdit& edit,
                                 std::string mergeKey = {});

/// A change that needs no argument, as a button and a menu item.
struct SurfaceCommand {
    QString id;
    QString text;
    QString help;
    /// Commands of one group stay together.
    int group = 0;
    FacesEdit edit;
};

[[nodiscard]] std::vector<SurfaceCommand> surfaceCommands(const Workspace& workspace);

void applyCurrentTexture(EditorContext& context);
void selectByCurrentTexture(EditorContext& context, bool wholeBrushes);
/// Asks which texture replaces which, and where.
void askToReplaceTexture(EditorContext& context);

} // namespace trichord
