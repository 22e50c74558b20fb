#include "core/terrain/site.h"

#include "core/model/brush_geometry.h"

namespace trichord {
namespace {

Box boundsOfAllBrushes(const Level& level) {
    Box bounds;
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        for (const std::vector<Vec3>& polygon : brushPolygons(brush)) {
            bounds.add(boundsOf(polygon));
        }
    });
    return bounds;
}

} // namespace

Vec3 airfieldOf(const Level& level) {
    const Box brushes = boundsOfAllBrushes(level);
    Vec3 middle = brushes.empty() ? Vec3(0) : Vec3(glm::round(Vec2(brushes.centre())), brushes.min.z);
    if (const auto terrain = terrainOf(level, 1)) {
        middle.z = terrain->groundHeight();
    }
    return middle;
}

Vec3 freeSiteFor(const Level& level, const Landscape& landscape, double unitsPerFoot) {
    const LandscapeShape& shape = landscape.shape();
    Box taken = landscape == Landscape(shape) ? Box() : boundsOfAllBrushes(level);
    if (const auto terrain = terrainOf(level, unitsPerFoot)) {
        for (const TerrainPatch& patch : terrain->patches()) {
            taken.add(patch.bounds());
        }
    }
    Vec3 site = airfieldOf(level);
    if (!taken.empty()) {
        site.x = glm::ceil(taken.max.x + (shape.columns - 1) * shape.spacing * unitsPerFoot / 2);
    }
    return site;
}

} // namespace trichord
