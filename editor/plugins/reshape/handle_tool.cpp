#include "editor/plugins/reshape/handle_tool.h"

#include "core/authoring/selecting.h"

namespace trichord {
namespace {

/// More handles than these brushes have could not be told apart, and would slow every drag step.
constexpr std::size_t kMostHandledBrushes = 500;

} // namespace

std::string HandleTool::label(const char* verb) const {
    constexpr std::array kNouns{" vertices", " edges", " faces"};
    return verb + std::string(kNouns.at(static_cast<std::size_t>(m_kind)));
}

bool HandleTool::isChosen(const ShapeHandle& handle) const {
    return std::ranges::find(m_chosen, handle) != m_chosen.end();
}

void HandleTool::choose(const Handles& handles) {
    for (const ShapeHandle& handle : handles) {
        if (!isChosen(handle)) {
            m_chosen.push_back(handle);
        }
    }
}

void HandleTool::refresh() {
    m_hovered.clear();
    if (withContents(level(), selection()).brushes.size() > kMostHandledBrushes) {
        m_handles.clear();
        say(QString("Select at most %1 brushes to reshape.").arg(kMostHandledBrushes));
    } else {
        m_handles = handlesOf(level(), selection(), m_kind);
    }
    std::erase_if(m_chosen, [this](const ShapeHandle& handle) {
        return std::ranges::find(m_handles, handle) == m_handles.end();
    });
}

HandleTool::Handles HandleTool::handlesAt(const ToolPointer& pointer) const {
    const auto nearest = handleUnder(m_handles, pointer.ray, [&](const Vec3& at) { return pointer.reachAt(at); });
    if (!nearest) {
        return {};
    }
    Handles found{m_handles[*nearest]};
    const Vec3 position = found.front().position();
    for (std::size_t index = 0; pointer.flat() && index < m_handles.size(); ++index) {
        const Vec3 aside = glm::cross(m_handles[index].position() - position, pointer.ray.direction);
        if (index != *nearest && sameCorner(aside, Vec3(0))) {
            found.push_back(m_handles[index]);
        }
    }
    return found;
}

std::optional<HandleTool::Sprout> HandleTool::sproutAt(const ToolPointer& pointer) const {
    if (m_kind != HandleKind::Vertex || !pointer.holds(Qt::ShiftModifier) || !handlesAt(pointer).empty()) {
        return std::nullopt;
    }
    const std::set<BrushId> brushes = withContents(level(), selection()).brushes;
    const std::optional<ObjectHit> hit = faceAt(pointer, brushes);
    if (!hit || !brushes.contains(hit->object.brush)) {
        return std::nullopt;
    }
    const Plane plane = planeOf(level().brushes.find(hit->object.brush)->faces[hit->face]);
    const Vec3 root = snapOnPlane(hit->point, plane, grid());
    return Sprout{pointer, hit->object.brush, root, plane.normal, root};
}

void HandleTool::grow(Sprout& sprout, const ToolPointer& pointer) {
    const double distance = pullAlong(sprout.start, pointer, sprout.root, sprout.normal).value_or(0);
    const Vec3 tip = snapToGrid(
        sprout.root + (pointer.flat() ? pointer.ray.origin - sprout.start.ray.origin : sprout.normal * distance),
        grid());
    if (tip != sprout.tip && step("Add vertex", [&](Level& draft) { return addVertex(draft, sprout.brush, tip); })) {
        sprout.tip = tip;
        m_chosen = {ShapeHandle{{tip}}};
    }
}

void HandleTool::followShift() {
    const std::optional<PanePointer>& pointer = context().editing.hover;
    const Mode* mode = context().mode();
    const auto sprout =
        pointer && mode != nullptr && mode->id == "vertex" ? sproutAt(ToolPointer::of(*pointer)) : std::nullopt;
    if (const auto bud = sprout ? std::optional(sprout->root) : std::nullopt; std::exchange(m_bud, bud) != bud) {
        redraw();
    }
}

void HandleTool::hover(const ToolPointer& pointer) {
    if (Handles hovered = handlesAt(pointer); hovered != m_hovered) {
        m_hovered = std::move(hovered);
        redraw();
    }
}

void HandleTool::press(const ToolPointer& pointer) {
    const Handles under = handlesAt(pointer);
    if (under.empty()) {
        m_sprout = sproutAt(pointer);
        if (!m_sprout) {
            m_marquee = {pointer, pointer};
        }
        return;
    }
    const bool toggles = pointer.holds(Qt::ControlModifier);
    if (!isChosen(under.front())) {
        m_chosen = toggles ? m_chosen : Handles();
        choose(under);
    } else if (toggles) {
        std::erase_if(m_chosen, [&](const ShapeHandle& handle) { return std::ranges::count(under, handle) > 0; });
        return;
    }
    const Vec3 position = under.front().position();
    m_grip = {position, FreeDrag(pointer, position, pointer.flat() ? dominantAxis(pointer.ray.direction) : 2),
              m_chosen};
}

void HandleTool::drag(const ToolPointer& pointer) {
    if (m_marquee) {
        m_marquee->to = pointer;
    }
    if (m_sprout) {
        grow(*m_sprout, pointer);
    }
    if (!m_grip) {
        return;
    }
    Grip& grip = *m_grip;
    grip.hand.follow(pointer);
    Vec3 offset = grip.hand.offset();
    for (int axis = 0; axis < 3; ++axis) {
        if (pointer.holds(Qt::ShiftModifier) && axis != dominantAxis(grip.hand.offset())) {
            offset[axis] = 0;
        }
    }
    offset = m_kind == HandleKind::Vertex ? snapMove({grip.position, grip.position}, offset, grid())
                                          : snapToGrid(offset, grid());
    if (std::exchange(grip.tried, offset) == offset) {
        return;
    }
    Handles moved;
    if (step(label("Move"), [&](Level& draft) {
            return moveHandles(draft, selection(), grip.handles, offset).map([&](Handles now) {
                moved = std::move(now);
            });
        })) {
        grip.reached = offset;
        m_chosen = std::move(moved);
    }
}

void HandleTool::chooseWithin(const Marquee& marquee) {
    const Vec2 low = glm::min(marquee.from.position, marquee.to.position) - 0.5;
    const Vec2 high = glm::max(marquee.from.position, marquee.to.position) + 0.5;
    const ToolPointer& pane = marquee.to;
    if (!marquee.from.holds(Qt::ControlModifier)) {
        m_chosen.clear();
    }
    choose(handlesWithin(m_handles, marqueeOfRays({pane.rayAt(low), pane.rayAt({high.x, low.y}), pane.rayAt(high),
                                                   pane.rayAt({low.x, high.y})})));
}

void HandleTool::release(const ToolPointer& pointer, bool dragged) {
    const std::optional<Marquee> marquee = std::exchange(m_marquee, std::nullopt);
    if (std::exchange(m_sprout, std::nullopt)) {
        commit();
    } else if (const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt)) {
        if (grip->reached != Vec3(0)) {
            commit();
        } else if (!dragged && !pointer.holds(Qt::ControlModifier)) {
            m_chosen = handlesAt(pointer);
        }
    } else if (marquee && dragged) {
        chooseWithin(*marquee);
    } else if (marquee && (m_chosen.empty() || pointer.holds(Qt::ControlModifier))) {
        selectAt(pointer);
    } else if (marquee) {
        m_chosen.clear();
    }
}

void HandleTool::abandonDrag() {
    m_marquee.reset();
    m_sprout.reset();
    if (const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt)) {
        m_chosen = grip->handles;
    }
}

bool HandleTool::cancel() {
    m_hovered.clear();
    return !std::exchange(m_chosen, {}).empty();
}

void HandleTool::nudge(const Vec3& offset) {
    Handles moved;
    if (edit(label("Move"), [&](Level& draft) {
            return moveHandles(draft, selection(), m_chosen, offset).map([&](Handles now) {
                moved = std::move(now);
                return selection();
            });
        })) {
        m_chosen = std::move(moved);
    }
}

std::function<void()> HandleTool::answerTo(const ToolKey& key) {
    if (m_chosen.empty()) {
        return {};
    }
    if (key.key == Qt::Key_Delete || key.key == Qt::Key_Backspace) {
        return [this] {
            edit(label("Remove"), [this](Level& draft) {
                return removeHandles(draft, selection(), m_chosen).map([this] { return selection(); });
            });
        };
    }
    if (key.direction) {
        return [this, offset = *key.direction * grid()] { nudge(offset); };
    }
    return {};
}

void HandleTool::draw(Scene& scene) const {
    const auto show = [&](const Handles& handles, Rgba colour) {
        for (const ShapeHandle& handle : handles) {
            if (handle.corners.size() > 1) {
                scene.outline(handle.corners, {colour, 3.5F, true});
            }
            if (handle.corners.size() > 2) {
                scene.tint(handle.corners, colour.faded(0.2));
            }
        }
    };
    show(m_hovered, kHovered);
    show(m_chosen, kChosen);
    if (m_grip) {
        scene.line(m_grip->position, m_grip->position + m_grip->tried,
                   {m_grip->tried == m_grip->reached ? kChosen : kDropping, 1.5F, true});
    }
}

void HandleTool::paint(ToolPainter& painter) const {
    for (const auto& [handles, colour] :
         {std::pair(&m_handles, kAdding), {&m_hovered, kHovered}, {&m_chosen, kChosen}}) {
        for (const ShapeHandle& handle : *handles) {
            painter.handle(handle.position(), colour);
        }
    }
    if (m_bud) {
        painter.handle(*m_bud, kKeeping);
    }
    if (m_grip && m_grip->reached != Vec3(0)) {
        const Vec3 by = m_grip->reached + 0.0;
        painter.label(m_grip->position + by, QString("%1, %2, %3").arg(by.x).arg(by.y).arg(by.z));
    }
    if (m_marquee) {
        painter.marquee(m_marquee->from, m_marquee->to);
    }
}

} // namespace trichord
