#include "editor/plugins/reshape/clip_tool.h"

#include "core/authoring/face_picking.h"

namespace trichord {

std::optional<ClipTool::Point> ClipTool::pointAt(const ToolPointer& pointer) const {
    const auto along = [](const Vec3& way) {
        Vec3 axis{0};
        axis[dominantAxis(way)] = way[dominantAxis(way)] > 0 ? 1 : -1;
        return axis;
    };
    if (pointer.flat()) {
        const int axis = dominantAxis(pointer.ray.direction);
        Vec3 position = pointer.ray.origin;
        position[axis] = selectionBounds(level(), selection()).centre()[axis];
        return Point{snapToGrid(position, grid()), along(pointer.ray.direction)};
    }
    const auto hit = faceUnder(picks(), scope(), pointer.ray, withContents(level(), selection()).brushes);
    if (!hit) {
        return std::nullopt;
    }
    const Plane surface = planeOf(level().brushes.find(hit->object.brush)->faces[hit->face]);
    return Point{snapOnPlane(hit->point, surface, grid()), along(-hit->normal)};
}

Result<PlanePoints> ClipTool::plane() const {
    std::vector<Vec3> positions;
    positions.reserve(m_points.size());
    for (const Point& point : m_points) {
        positions.push_back(point.position);
    }
    Result<PlanePoints> found = fail("click two or three points first");
    for (const Point& point : m_points) {
        found = found || !ready() ? found : clipPlane(positions, point.inwards);
    }
    return found;
}

void ClipTool::press(const ToolPointer& pointer) {
    m_beforePress = m_points;
    m_held.reset();
    if (!selectedBrushes(level(), selection())) {
        selectAt(pointer);
        say(selection().empty() ? "Click a brush to clip." : "Now click two or three points.");
        return;
    }
    for (std::size_t index = 0; index < m_points.size(); ++index) {
        if (missOfPoint(pointer.ray, m_points[index].position) <= pointer.reachAt(m_points[index].position)) {
            m_held = index;
            return;
        }
    }
    const std::optional<Point> point = pointAt(pointer);
    if (!point) {
        say("Click on a surface.");
        return;
    }
    // A third point as deep as the others would give a plane that faces the viewer.
    const bool sameDepth = ready() && std::ranges::all_of(m_points, [&](const Point& other) {
                               return glm::dot(other.position - point->position, point->inwards) == 0;
                           });
    if (m_points.size() == 3 || sameDepth) {
        m_points.clear();
    }
    m_points.push_back(*point);
    m_held = m_points.size() == 1 ? 1 : m_points.size() - 1;
    refresh();
}

void ClipTool::drag(const ToolPointer& pointer) {
    std::optional<Point> point = m_held && *m_held <= m_points.size() ? pointAt(pointer) : std::nullopt;
    if (!point || std::ranges::count(m_points, point->position, &Point::position) > 0) {
        return;
    }
    if (*m_held == m_points.size()) {
        m_points.push_back(*point);
    } else if (pointer.flat()) {
        const int axis = dominantAxis(pointer.ray.direction);
        point->position[axis] = m_points[*m_held].position[axis];
        m_points[*m_held].position = point->position;
    } else {
        m_points[*m_held] = *point;
    }
    refresh();
}

void ClipTool::abandonDrag() {
    m_points = m_beforePress;
    refresh();
}

bool ClipTool::cancel() {
    const bool hadPoints = !std::exchange(m_points, {}).empty();
    refresh();
    return hadPoints;
}

void ClipTool::switchSide() {
    m_keep = static_cast<ClipKeep>((static_cast<int>(m_keep) + 1) % 3);
    refresh();
}

void ClipTool::apply() {
    const bool clipped = edit("Clip", [this](Level& draft) {
        return plane().and_then([&](const PlanePoints& cut) -> Result<Selection> {
            if (!m_cutsAny) {
                return fail("the cut passes through none of the selected brushes");
            }
            return clipSelection(draft, selection(), cut, m_keep);
        });
    });
    if (clipped) {
        cancel();
    }
}

std::function<void()> ClipTool::answerTo(const ToolKey& key) {
    if (key.key == Qt::Key_Return || key.key == Qt::Key_Enter) {
        return [this, switches = key.modifiers.testFlag(Qt::ControlModifier)] { switches ? switchSide() : apply(); };
    }
    if ((key.key == Qt::Key_Delete || key.key == Qt::Key_Backspace) && !m_points.empty()) {
        return [this] {
            m_points.pop_back();
            refresh();
        };
    }
    return {};
}

void ClipTool::refresh() {
    m_preview = {};
    m_cutsAny = false;
    for (std::size_t index = 1; index < m_points.size(); ++index) {
        m_preview.line(m_points[index - 1].position, m_points[index].position, {kChosen, 2, true});
    }
    if (const Result<PlanePoints> cut = plane()) {
        const auto show = [this](const std::optional<Brush>& part, ClipKeep side) {
            if (part) {
                outlineBrush(m_preview, *part, m_keep == side || m_keep == ClipKeep::Both ? kKeeping : kDropping, 0.2);
            }
        };
        for (const BrushId id : withContents(level(), selection()).brushes) {
            const Brush& brush = *level().brushes.find(id);
            const std::optional<Brush> back = partBehind(brush, *cut);
            const std::optional<Brush> front = partBehind(brush, {(*cut)[2], (*cut)[1], (*cut)[0]});
            show(back, ClipKeep::Back);
            show(front, ClipKeep::Front);
            m_cutsAny = m_cutsAny || (back && front);
        }
    }
    changed();
    redraw();
}

void ClipTool::paint(ToolPainter& painter) const {
    for (std::size_t index = 0; index < m_points.size(); ++index) {
        painter.handle(m_points[index].position, kChosen);
        painter.label(m_points[index].position, QString::number(index + 1));
    }
}

} // namespace trichord
