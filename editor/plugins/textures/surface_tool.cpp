#include "core/authoring/brush_shape.h"
#include "core/authoring/edit_scope.h"
#include "core/authoring/surface_turns.h"
#include "core/authoring/texture_lock.h"
#include "core/base/math.h"
#include "core/geometry/polygon.h"
#include "editor/api/input.h"
#include "editor/api/pointing.h"
#include "editor/plugins/textures/surface_tools.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace trichord {
namespace {

// In pixels.
constexpr double kSurfaceRing = 60;
constexpr double kSurfaceArm = 96;
constexpr double kSurfaceGripReach = 8;

} // namespace

std::optional<SurfaceTool::Handles> SurfaceTool::handles() const {
    const Level& level = m_context.workspace.level();
    const FaceRefs& faces = m_context.workspace.selection().faces;
    const FaceRef anchor = faces.empty() || faces.contains(m_anchor) ? m_anchor : *faces.begin();
    const std::vector<Vec3> polygon = faces.empty() ? std::vector<Vec3>() : polygonOfFace(level, anchor);
    if (polygon.empty()) {
        return std::nullopt;
    }
    Handles handles{planeOf(faceAt(level, anchor)), centreOf(polygon)};
    const TextureMapping mapping = mappingOf(faceAt(level, anchor));
    const auto growing = [&](const Vec3& axis, const Vec3& steady) {
        const Vec3 way = glm::normalize(glm::cross(steady, handles.plane.normal));
        return glm::dot(way, axis) < 0 ? -way : way;
    };
    const std::optional<Vec2> centre = m_context.view.camera().project(handles.middle, m_context.view.size());
    const std::optional<Vec2> u =
        m_context.view.camera().project(handles.middle + growing(mapping.uAxis, mapping.vAxis), m_context.view.size());
    const std::optional<Vec2> v =
        m_context.view.camera().project(handles.middle + growing(mapping.vAxis, mapping.uAxis), m_context.view.size());
    if (centre && u && v && *u != *centre && *v != *centre) {
        const Vec2 across = glm::normalize(*u - *centre) * kSurfaceArm;
        const Vec2 down = glm::normalize(*v - *centre) * kSurfaceArm;
        handles.centre = *centre;
        handles.arms = {across, down, across + down};
    }
    return handles;
}

SurfaceTool::Grip SurfaceTool::gripAt(const Vec2& at) const {
    const std::optional<Handles> shown = handles();
    if (!shown || !shown->centre) {
        return Grip::Slide;
    }
    for (std::size_t arm = 0; arm < shown->arms.size(); ++arm) {
        if (glm::distance(at, *shown->centre + shown->arms[arm]) <= kSurfaceGripReach) {
            return static_cast<Grip>(arm);
        }
    }
    return std::abs(glm::distance(at, *shown->centre) - kSurfaceRing) <= kSurfaceGripReach ? Grip::Turn : Grip::Slide;
}

bool SurfaceTool::handle(QEvent& event) {
    if (m_drag && isEscapePress(event)) {
        cancel();
        return true;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(&event);
    if (mouse == nullptr) {
        return false;
    }
    if (event.type() == QEvent::MouseMove) {
        if (m_drag) {
            follow(*m_drag, *mouse);
        } else if (const Grip grip = gripAt(toVec2(mouse->position())); std::exchange(m_hovered, grip) != grip) {
            m_context.view.redraw();
        }
        return m_drag.has_value();
    }
    if (mouse->button() != Qt::LeftButton || (mouse->modifiers().testFlag(Qt::AltModifier) && !m_drag)) {
        return false;
    }
    if (event.type() != QEvent::MouseButtonRelease) {
        begin(*mouse);
        return true;
    }
    if (m_drag) {
        if (m_drag->transaction) {
            m_drag->transaction->commit();
        } else if (m_drag->grip == Grip::Slide) {
            m_context.workspace.select({.faces = {m_anchor}});
        }
        cancel();
    }
    // The camera may have had the press.
    return false;
}

void SurfaceTool::begin(const QMouseEvent& press) {
    m_drag.reset();
    Workspace& workspace = m_context.workspace;
    const PointerRay ray = rayInView(m_context, press.position());
    const bool toggles = press.modifiers().testFlag(Qt::ControlModifier);
    const Grip grip = toggles ? Grip::Slide : gripAt(toVec2(press.position()));
    if (grip == Grip::Slide) {
        const std::optional<FaceRef> face = faceAlong(m_context, ray);
        Selection selection =
            toggles || (face && workspace.selection().faces.contains(*face)) ? workspace.selection() : Selection();
        if (face && (toggles || selection.empty())) {
            toggleSelected(selection, *face);
        }
        m_anchor = face.value_or(m_anchor);
        workspace.select(std::move(selection));
    }
    const std::optional<Handles> shown = toggles ? std::nullopt : handles();
    if (const std::optional<Vec3> from = shown ? pointOnPlane(ray, shown->plane) : std::nullopt; from && shown) {
        m_drag = Drag{grip, *shown, toVec2(press.position()), *from, workspace.selection().faces};
    }
}

void SurfaceTool::follow(Drag& drag, const QMouseEvent& move) {
    const Vec2 moved = toVec2(move.position()) - drag.pressedAt;
    if (!drag.transaction && glm::length(moved) >= QApplication::startDragDistance() / 2.0) {
        const char* label =
            drag.grip == Grip::Slide ? "Slide texture" : (drag.grip == Grip::Turn ? "Turn texture" : "Scale texture");
        drag.transaction = std::make_unique<Transaction>(m_context.workspace.document(), label);
    }
    if (const std::optional<Vec3> to = pointOnPlane(rayInView(m_context, move.position()), drag.handles.plane);
        to && drag.transaction) {
        reportEdit(m_context, drag.transaction->update([&](Project& draft) {
            return change(draft.level, drag, *to, moved, move.modifiers().testFlag(Qt::ShiftModifier));
        }));
    }
}

Result<> SurfaceTool::change(Level& level, Drag& drag, const Vec3& to, const Vec2& moved, bool shift) {
    const Handles& handles = drag.handles;
    if (drag.grip == Grip::Slide) {
        return slideSurfaces(level, drag.faces, to - drag.from, shift ? 8 : 1);
    }
    if (drag.grip == Grip::Turn) {
        const Vec3 was = drag.from - handles.middle;
        const Vec3 now = to - handles.middle;
        const double turn = std::atan2(glm::dot(glm::cross(was, now), handles.plane.normal), glm::dot(was, now));
        const double degrees = snapToGrid(math::degrees(turn), shift ? 1 : 15);
        drag.amount = QString("%1°").arg(degrees + 0.0);
        return turnSurfacesAsSeen(level, drag.faces, degrees);
    }
    const Vec2 arm = handles.arms[static_cast<std::size_t>(drag.grip)];
    const double step = shift ? 0.01 : 0.125;
    const double factor = std::max(snapToGrid(1 + glm::dot(moved, arm) / glm::dot(arm, arm), step), step);
    drag.amount = QString("× %1").arg(factor);
    return scaleSurfaces(level, drag.faces,
                         {drag.grip == Grip::ScaleV ? 1 : factor, drag.grip == Grip::ScaleU ? 1 : factor});
}

void SurfaceTool::paint(QPainter& painter) const {
    const std::optional<Handles> shown = handles();
    if (!shown || !shown->centre) {
        return;
    }
    const Grip lit = m_drag ? m_drag->grip : m_hovered;
    const auto colourOf = [&](Grip grip, QRgb usual) { return QColor(grip == lit ? 0xffe14d : usual); };
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(shown->centre->x, shown->centre->y);
    painter.setPen(QPen(colourOf(Grip::Turn, 0x5aa5ff), 2.5));
    painter.drawEllipse(QPointF(), kSurfaceRing, kSurfaceRing);
    for (const auto& [grip, usual] :
         {std::pair(Grip::ScaleU, 0xf0524aU), {Grip::ScaleV, 0x5fd35aU}, {Grip::ScaleBoth, 0xf0f0f0U}}) {
        const Vec2 arm = shown->arms[static_cast<std::size_t>(grip)];
        painter.setPen(QPen(colourOf(grip, usual), 2, grip == Grip::ScaleBoth ? Qt::DotLine : Qt::SolidLine));
        painter.drawLine(QPointF(), QPointF(arm.x, arm.y));
        painter.setPen(QColor(0x141518));
        painter.setBrush(colourOf(grip, usual));
        painter.drawRect(QRectF(arm.x - 5.5, arm.y - 5.5, 11, 11));
    }
    if (m_drag && !m_drag->amount.isEmpty()) {
        const QRectF plate(-28, -kSurfaceRing - 30, 56, 20);
        painter.fillRect(plate, QColor(20, 21, 24, 220));
        painter.setPen(Qt::white);
        painter.drawText(plate, Qt::AlignCenter, m_drag->amount);
    }
}

void SurfaceTool::cancel() {
    m_drag.reset();
    m_context.view.redraw();
}

} // namespace trichord
