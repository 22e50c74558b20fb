#include "core/compile/sky_box.h"

#include "core/terrain/landscapes.h"

namespace trichord {
namespace {

// In level units.
constexpr double kMargin = 256;
constexpr double kThickness = 16;
/// The box keeps to this grid, so that most edits leave it where it is.
constexpr double kGrid = 128;
/// It takes in the point entities this near to the brushes, so that lights still light them.
constexpr double kEntityReach = 2048;
/// As in baking.
constexpr double kBackgroundMargin = 64;

constexpr const char* kSkyTexture = "sky1";

Box boundsOfBrushes(const ModelSource& model) {
    Box bounds;
    for (const SourceBrush& source : model.brushes) {
        for (const std::vector<Vec3>& polygon : brushPolygons(*source.brush)) {
            bounds.add(boundsOf(polygon));
        }
    }
    return bounds;
}

Box boxAround(const ExportedLevel& exported, Box brushes) {
    for (const ModelSource& model : std::span(exported.models).subspan(1)) {
        brushes.add(boundsOfBrushes(model));
    }
    if (brushes.empty()) {
        brushes.add(exported.occupants.empty() ? Vec3(0) : exported.occupants.front().position);
    }
    Box held = brushes;
    for (const Occupant& occupant : exported.occupants) {
        if (brushes.grown(kEntityReach).contains(occupant.position)) {
            held.add(occupant.position);
        }
    }
    return {glm::floor((held.min - kMargin) / kGrid) * kGrid, glm::ceil((held.max + kMargin) / kGrid) * kGrid};
}

std::string firstPlainTexture(const ModelSource& model) {
    for (const SourceBrush& source : model.brushes) {
        for (const BrushFace& face : source.brush->faces) {
            if (roleOfTexture(face.texture) == TextureRole::Plain) {
                return face.texture;
            }
        }
    }
    return "solid";
}

} // namespace

void closeWithSky(ExportedLevel& exported) {
    EntityId landscape;
    for (const auto& published : exported.entities) {
        if (isLandscapeEntity(published.second)) {
            landscape = published.first;
            std::erase_if(exported.occupants, [&](const Occupant& each) { return each.entity == landscape; });
        }
    }
    if (!landscape) {
        return;
    }
    ModelSource& world = exported.models.front();
    const Box worldBounds = boundsOfBrushes(world);
    const Box inside = boxAround(exported, worldBounds);
    auto added = std::make_shared<std::vector<Brush>>();
    for (int axis = 0; axis < 3; ++axis) {
        Box lower = inside.grown(kThickness);
        Box upper = lower;
        lower.max[axis] = inside.min[axis];
        upper.min[axis] = inside.max[axis];
        added->push_back(boxBrush(world.entity, lower, kSkyTexture));
        added->push_back(boxBrush(world.entity, upper, kSkyTexture));
    }
    // Rock cannot be endless under a sky, so a solid background becomes a block.
    if (std::exchange(exported.solidBackground, false) && !worldBounds.empty()) {
        added->push_back(boxBrush(world.entity, worldBounds.grown(kBackgroundMargin), firstPlainTexture(world)));
    }
    for (const Brush& brush : *added) {
        world.brushes.insert(world.brushes.begin(), {{}, &brush, materialOf(brush, {})});
    }
    world.addedBrushes = std::move(added);

    exported.skyBox = inside;
    std::erase_if(exported.occupants, [&](const Occupant& each) { return !inside.grown(-1).contains(each.position); });
    exported.occupants.push_back({landscape, inside.max - kThickness, false});
}

} // namespace trichord
