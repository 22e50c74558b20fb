#include "core/base/math.h"
#include "editor/api/tool_drawing.h"
#include "editor/plugins/landscape/landscape_tool.h"

namespace trichord {
namespace {

constexpr int kRingSegments = 96;
/// Of a larger grid, only the points this many steps around the brush are shown.
constexpr int kPointReach = 20;
// In pixels.
constexpr double kPointSize = 3;
constexpr double kClosestPoints = 6;
constexpr double kPinHeight = 18;
constexpr Rgba kPointColour{20, 24, 30, 200};

Vec3 onSurface(const TerrainPatch& patch, const Vec2& grid) {
    return patch.place(grid.x, grid.y, patch.landscape->surfaceHeight(grid.x, grid.y));
}

void drawRing(Scene& scene, const Pane& pane, const LandscapeTool::Cursor& cursor, double feet, const Pen& pen) {
    const double steps = feet / cursor.patch->landscape->shape().spacing;
    std::vector<Vec3> corners;
    for (int segment = 0; segment < kRingSegments; ++segment) {
        const math::SinCos way = math::sinCosTurns(static_cast<double>(segment) / kRingSegments);
        const Vec3 point = onSurface(*cursor.patch, cursor.grid + Vec2(way.cos, way.sin) * steps);
        corners.push_back(point + Vec3(0, 0, 2 * std::abs(pane.pixelAt(point))));
    }
    scene.outline(corners, pen);
}

void drawPoints(Scene& scene, const Pane& pane, const TerrainPatch& patch, const Vec2& about) {
    const GridRect all = patch.landscape->points();
    const auto first = [](double middle, int last) {
        return static_cast<int>(std::clamp(middle - kPointReach, 0.0, std::max(0.0, last - 2.0 * kPointReach)));
    };
    const int left = first(about.x, all.lastColumn);
    const int bottom = first(about.y, all.lastRow);
    const GridRect shown = GridRect{left, bottom, left + 2 * kPointReach, bottom + 2 * kPointReach}.within(all);
    for (int row = shown.firstRow; row <= shown.lastRow; ++row) {
        for (int column = shown.firstColumn; column <= shown.lastColumn; ++column) {
            const Vec3 point = patch.point(column, row);
            if (const double pixel = pane.pixelAt(point); pane.project(point) && patch.step > kClosestPoints * pixel) {
                // Towards the eye, so that the ground does not cut it.
                const Vec3 middle = point - pane.rayAt(*pane.project(point)).direction * (8 * pixel);
                const Vec3 half = pane.camera.up * (kPointSize * pixel / 2);
                scene.line(middle - half, middle + half, {kPointColour, kPointSize});
            }
        }
    }
}

} // namespace

void drawLandscapeTool(const LandscapeTool& tool, Scene& scene) {
    View& view = tool.context.view;
    const Pane& pane = view.pane();
    if (!tool.active() || tool.current() == nullptr || pane.axis().value_or(2) != 2) {
        return;
    }
    const std::optional<LandscapeTool::Cursor> cursor = tool.cursor();
    const TerrainPatch& patch = cursor ? *cursor->patch : *tool.current();
    if (tool.showsPoints()) {
        drawPoints(scene, pane, patch, cursor ? cursor->grid : patch.gridAt(pane.camera.position));
    }
    if (!cursor) {
        return;
    }
    const SculptBrush& brush = tool.brush();
    const Rgba colour = changesTrees(brush.operation) ? kKeeping : kHovered;
    if (brush.reach() > 0) {
        drawRing(scene, pane, *cursor, brush.reach(), {colour, 2, true});
        drawRing(scene, pane, *cursor, brush.reach() * (1 - brush.falloff), {colour.faded(0.6), 1, true});
    }
    const Vec3 centre = onSurface(patch, cursor->grid);
    const Vec3 top = centre + pane.camera.up * (kPinHeight * pane.pixelAt(centre));
    scene.line(centre, top, {colour, 2, true});
    view.label(top, QString("%L1 ft").arg((centre.z - patch.corner.z) / patch.scale, 0, 'f', 0));
}

} // namespace trichord
