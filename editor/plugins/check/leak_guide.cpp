#include "editor/plugins/check/leak_guide.h"

#include "core/check/leak_exit.h"

#include <QPainter>
#include <glm/trigonometric.hpp>

namespace trichord {
namespace {

constexpr Rgba kLeakExitColour{255, 214, 64};
/// Level units, and units a second.
constexpr double kLeakLookAhead = 96;
constexpr double kLeakFlightSpeed = 320;
constexpr double kLongestLeakFlightSeconds = 12;

} // namespace

Camera cameraAlong(const Vec3& position, const Vec3& way, const Camera& like) {
    const double pitch = glm::degrees(std::atan2(way.z, std::hypot(way.x, way.y)));
    Camera camera = Camera::at(position, glm::degrees(std::atan2(way.y, way.x)), std::clamp(pitch, -88.0, 88.0));
    camera.fieldOfView = like.fieldOfView;
    return camera;
}

void centreFlatPanes(View& view, const Vec3& point) {
    constexpr double kWidestView = 1024;
    for (Pane& pane : view.panes) {
        if (pane.axis()) {
            pane.camera.position = point;
            pane.camera.orthoHeight = std::min(pane.camera.orthoHeight, kWidestView);
        }
    }
}

LeakGuide::LeakGuide(EditorContext& context) : m_context(context) {
    m_connections.push_back(context.builds.currentChanged.connect([this] { takeBuild(); }));
    m_connections.push_back(context.overlays.add({.id = "leak_ends",
                                                  .draw = [this](Scene& scene) { draw(scene); },
                                                  .paint = [this](QPainter& painter) { paint(painter); }}));
}

void LeakGuide::takeBuild() {
    const auto& build = m_context.builds.current();
    const std::vector<Vec3> trail = build ? build->geometry->leakTrail : std::vector<Vec3>();
    if (trail == m_trail) {
        return;
    }
    m_flight.reset();
    m_trail = trail;
    if (leaks()) {
        m_exit = leakExitDistance(*build->geometry).value_or(0);
        m_entity = toQString(build->level.entities.find(build->geometry->leakEntity)->classname());
    }
    m_context.stateChanged();
}

void LeakGuide::follow() {
    if (m_flight || !leaks() || m_context.inGameView()) {
        m_flight.reset();
    } else if (m_exit == 0) {
        m_context.workspace.select({.entities = {m_context.builds.compiled()->leakEntity}});
        m_context.frameSelection();
    } else {
        centreFlatPanes(m_context.view, pointAlongTrail(m_trail, m_exit));
        m_flown = 0;
        m_lastCamera = m_context.view.camera();
        m_flight = m_context.clock.subscribe([this](double seconds) { advance(seconds); });
        advance(0);
    }
}

void LeakGuide::advance(double seconds) {
    if (m_context.view.camera() != m_lastCamera) {
        m_flight.reset();
        return;
    }
    // It stops short, with the hole in the middle of the view.
    const double end = std::max(m_exit - kLeakLookAhead, 0.0);
    m_flown = std::min(m_flown + seconds * std::max(kLeakFlightSpeed, end / kLongestLeakFlightSeconds), end);
    const Vec3 position = pointAlongTrail(m_trail, m_flown);
    const Vec3 ahead = pointAlongTrail(m_trail, std::min(m_flown + kLeakLookAhead, m_exit));
    m_context.view.setCamera(cameraAlong(position, ahead - position, m_lastCamera));
    m_lastCamera = m_context.view.camera();
    if (m_flown == end) {
        m_flight.reset();
    }
}

void LeakGuide::draw(Scene& scene) const {
    if (leaks() && m_exit > 0 && !m_context.inGameView()) {
        for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
            scene.circle(pointAlongTrail(m_trail, m_exit), axis, 20, {kLeakExitColour, 3, true});
        }
    }
}

void LeakGuide::paint(QPainter& painter) const {
    if (!leaks() || m_context.inGameView()) {
        return;
    }
    const auto label = [&](const Vec3& point, const QString& text) {
        const std::optional<Vec2> at = m_context.view.camera().project(point, m_context.view.size());
        if (at && glm::length(*at) < 1e5) {
            QRectF box = painter.fontMetrics().boundingRect(text).adjusted(-6, -3, 6, 3);
            box.moveBottomLeft({at->x + 14, at->y - 14});
            painter.fillRect(box, QColor(20, 21, 24, 220));
            painter.setPen(QColor(kLeakExitColour.red, kLeakExitColour.green, kLeakExitColour.blue));
            painter.drawText(box, Qt::AlignCenter, text);
        }
    };
    label(m_trail.front(), m_exit > 0 ? "Leak from " + m_entity : m_entity + " is outside the level");
    if (m_exit > 0) {
        label(pointAlongTrail(m_trail, m_exit), "Leaves the level here");
    }
}

} // namespace trichord
