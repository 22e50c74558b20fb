#include "editor/plugins/build/draw_tool.h"

#include "core/authoring/face_picking.h"
#include "core/authoring/organise.h"
#include "editor/api/ground.h"

#include <cmath>

namespace trichord {
namespace {

/// With no surface under the pointer, the drag lies on z = 0 if that is within reach, and otherwise just ahead.
constexpr double kGroundReach = 4096;
constexpr double kAheadInVoid = 512;
/// Ground this little below a grid line is on it.
constexpr double kGroundSlack = 1.0 / 32;
constexpr double kFirstBrushHeight = 128;
/// Enough to fly in.
constexpr double kFirstRoomHeight = 256;

/// Down to the grid, so that it leaves no gap above the terrain.
double baseOnGround(const ObjectHit& ground, double grid) {
    return std::floor((ground.point.z + kGroundSlack) / grid) * grid + 0.0;
}

} // namespace

void DrawTool::startLevel() {
    const bool carves = hasSolidBackground(level());
    m_settings.operation = carves ? CsgOperation::Subtract : CsgOperation::Add;
    m_height = carves ? kFirstRoomHeight : kFirstBrushHeight;
    m_last = {{Vec3(0), Vec3(m_height)}};
    m_afterLast.reset();
    m_texture = ShapeRequest().texture;
    settingsChanged();
}

void DrawTool::setSettings(DrawSettings settings) {
    m_settings = std::move(settings);
    settingsChanged();
    Document& document = context().workspace.document();
    if (m_afterLast.lock() != document.snapshot() || selection() != m_made || !document.canUndo()) {
        return;
    }
    document.undo();
    if (edit(labelOf(m_last), [this](Level& draft) { return add(draft, m_last); })) {
        m_made = selection();
        m_afterLast = document.snapshot();
    } else {
        document.redo();
        context().workspace.select(m_made);
    }
}

CsgOperation DrawTool::operationOf(bool opposite) const {
    return (m_settings.operation == CsgOperation::Add) != opposite ? CsgOperation::Add : CsgOperation::Subtract;
}

std::string DrawTool::labelOf(const Sketch& sketch) const {
    std::string name = m_settings.builder;
    std::ranges::replace(name, '_', ' ');
    return (operationOf(sketch.opposite) == CsgOperation::Add ? "Add " : "Subtract ") + name;
}

Result<Selection> DrawTool::add(Level& level, const Sketch& sketch) const {
    const std::vector<BrushBuilder> builders = context().core.brushBuilders();
    const auto builder = std::ranges::find(builders, m_settings.builder, &BrushBuilder::name);
    if (builder == builders.end()) {
        return fail("the " + m_settings.builder + " builder's plugin is gone; choose another shape");
    }
    ShapeRequest request{.box = sketch.box,
                         .axis = m_settings.upAxis,
                         .quarterTurns = m_settings.quarterTurns + (m_settings.upAxis == 2 ? sketch.heading : 0),
                         .texture = m_texture};
    if (const auto given = m_settings.parameters.find(builder->name); given != m_settings.parameters.end()) {
        request.parameters = given->second;
    }
    return buildShape(*builder, request)
        .and_then([&](std::vector<Brush> brushes) {
            return addBrushes(level, std::move(brushes), operationOf(sketch.opposite), scope().container(level));
        })
        .and_then([&](const Selection& added) -> Result<Selection> {
            if (added.brushes.size() < 2) {
                return added;
            }
            return groupSelection(level, added, builder->name).map([](EntityId group) {
                return Selection{.entities = {group}};
            });
        });
}

DrawTool::Footing DrawTool::footingAt(const ToolPointer& pointer) const {
    if (pointer.flat()) {
        const Box selected = selectionBounds(level(), selection());
        const Box like = selected.empty() ? m_last.box : draggedBox(selected.min, selected.max, grid());
        Footing footing{pointer.ray.origin, dominantAxis(pointer.ray.direction)};
        footing.point[footing.axis] = like.min[footing.axis];
        footing.height = like.size()[footing.axis];
        if (const auto ground = groundAbove(context().workspace, {Vec2(footing.point), like.max.z});
            ground && footing.axis == 2) {
            footing.point.z = baseOnGround(*ground, grid());
        }
        return footing;
    }
    const double height = std::max(snapToGrid(m_height, grid()), grid());
    const std::optional<ObjectHit> hit =
        nearerOfGround(context().workspace, pointer.ray, faceUnder(picks(), scope(), pointer.ray));
    if (hit && !hit->object.brush) {
        return {{Vec2(hit->point), baseOnGround(*hit, grid())}, 2, height};
    }
    if (hit) {
        const Plane plane = planeOf(level().brushes.find(hit->object.brush)->faces[hit->face]);
        Footing footing{hit->point, dominantAxis(hit->normal)};
        double& base = footing.point[footing.axis];
        base = axisOf(plane) >= 0 ? plane.distance * plane.normal[footing.axis] + 0.0 : snapToGrid(base, grid());
        const bool adds = operationOf(pointer.holds(Qt::ControlModifier)) == CsgOperation::Add;
        footing.height = (hit->normal[footing.axis] > 0) == adds ? height : -height;
        return footing;
    }
    std::optional<Vec3> point = pointOnPlane(pointer.ray, Plane());
    if (!point || glm::distance(*point, pointer.ray.origin) > kGroundReach) {
        point = pointer.ray.at(kAheadInVoid);
    }
    return {{point->x, point->y, snapToGrid(point->z, grid())}, 2, height};
}

DrawTool::Sketch DrawTool::sketchAt(const ToolPointer& pointer) const {
    const int axis = m_footing.axis;
    const Vec3 from = snapToGrid(m_footing.point, grid());
    Vec3 span = snapToGrid(m_footing.point + m_hand.offset(), grid()) - from;
    span[axis] = 0;
    if (pointer.holds(Qt::ShiftModifier)) {
        const double side = std::abs(span[dominantAxis(span)]);
        span = {std::copysign(side, span.x), std::copysign(side, span.y), std::copysign(side, span.z)};
    }
    Sketch sketch{.box = draggedBox(from, from + span, grid()), .opposite = m_opposite};
    const double base = m_footing.point[axis];
    const double wanted = m_footing.height + m_hand.offset()[axis];
    double end = snapToGrid(base + wanted, grid());
    if (std::abs(end - base) <= grid() / 2) {
        end += std::copysign(grid(), wanted);
    }
    sketch.box.min[axis] = std::min(base, end);
    sketch.box.max[axis] = std::max(base, end);
    span[axis] = 0;
    const int way = std::abs(span.y) > std::abs(span.x) ? 1 : 0;
    sketch.heading = way + (span[way] < 0 ? 2 : 0);
    return sketch;
}

void DrawTool::hover(const ToolPointer& pointer) {
    const Footing footing = footingAt(pointer);
    Vec3 cursor = snapToGrid(footing.point, grid());
    cursor[footing.axis] = footing.point[footing.axis];
    if (std::exchange(m_cursor, cursor) != cursor) {
        redraw();
    }
}

void DrawTool::press(const ToolPointer& pointer) {
    m_footing = footingAt(pointer);
    m_hand = FreeDrag(pointer, m_footing.point, m_footing.axis);
    m_opposite = pointer.holds(Qt::ControlModifier);
    if (!chosenTexture().empty()) {
        m_texture = chosenTexture();
    } else if (const std::optional<ObjectHit> hit = faceUnder(picks(), scope(), pointer.ray)) {
        m_texture = level().brushes.find(hit->object.brush)->faces[hit->face].texture;
    }
}

void DrawTool::drag(const ToolPointer& pointer) {
    m_hand.follow(pointer);
    const Sketch sketch = sketchAt(pointer);
    if (std::exchange(m_sketch, sketch) == sketch) {
        return;
    }
    const bool built = step(labelOf(sketch), [&](Level& draft) {
        return add(draft, sketch).map([this](Selection made) { m_made = std::move(made); });
    });
    m_built = built ? sketch : m_built;
}

void DrawTool::release(const ToolPointer& pointer, bool dragged) {
    if (!dragged) {
        selectAt(pointer);
    } else if (m_built) {
        commit();
        context().workspace.select(m_made);
        m_last = *m_built;
        m_afterLast = context().workspace.document().snapshot();
        m_height = pointer.flat() ? m_height : m_last.box.size()[m_footing.axis];
    }
    cancel();
}

bool DrawTool::cancel() {
    m_sketch.reset();
    m_built.reset();
    m_cursor.reset();
    return false;
}

void DrawTool::draw(Scene& scene) const {
    if (!m_sketch) {
        return;
    }
    const Rgba colour = operationOf(m_opposite) == CsgOperation::Add ? kAdding : kSubtracting;
    scene.outline(m_sketch->box, {m_sketch == m_built ? colour.faded(0.6) : kDropping, 1.5F, true});
    if (m_built) {
        for (const BrushId id : withContents(level(), m_made).brushes) {
            outlineBrush(scene, *level().brushes.find(id), colour);
        }
    }
}

void DrawTool::paint(ToolPainter& painter) const {
    if (m_sketch) {
        painter.dimensions(m_sketch->box);
    } else if (m_cursor) {
        painter.handle(*m_cursor, m_settings.operation == CsgOperation::Add ? kAdding : kSubtracting);
    }
}

} // namespace trichord
