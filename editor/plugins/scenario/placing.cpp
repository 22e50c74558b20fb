#include "editor/plugins/scenario/placing.h"

#include "editor/render/picking.h"

namespace trichord {
namespace {

/// In level units.
constexpr double kPlacedAhead = 400;
constexpr double kPlacedClearOfWall = 48;

} // namespace

Result<Pose> poseOfPlacement(const EditorContext& context, Placement placement) {
    const Camera& camera = context.view.camera();
    if (placement == Placement::AtCamera) {
        return Pose{camera.position, Orientation::fromAngles(camera.yaw(), camera.pitch())};
    }
    if (placement == Placement::AheadOfCamera) {
        const CompiledLevel* level = context.builds.compiled();
        const auto wall = level != nullptr ? firstSurface(*level, {camera.position, camera.forward}) : std::nullopt;
        const double distance = wall ? std::max(wall->distance - kPlacedClearOfWall, wall->distance / 2) : kPlacedAhead;
        return Pose{camera.position + camera.forward * std::min(distance, kPlacedAhead),
                    Orientation::fromAngles(camera.yaw() + 180)};
    }
    const Box bounds = context.workspace.selectionBounds();
    if (bounds.empty()) {
        return fail("select an entity or a brush in the level first");
    }
    const Selection& selection = context.workspace.selection();
    if (selection.brushes.empty() && selection.entities.size() == 1) {
        const Entity& entity = *context.workspace.level().entities.find(*selection.entities.begin());
        return Pose{entity.vector("origin").value_or(bounds.centre()),
                    Orientation::fromAngles(entity.number("angle").value_or(0))};
    }
    return Pose{bounds.centre(), {}};
}

} // namespace trichord
