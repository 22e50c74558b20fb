#include "core/cameras/camera_rig.h"

#include "core/base/math.h"
#include "core/sim/aircraft/instruments.h"
#include "core/terrain/terrain.h"

namespace trichord {
namespace {

// In the subject's radii.
constexpr double kChaseBehind = 3.4;
/// A wall that pushes the chase camera nearer than this puts it in the cockpit.
constexpr double kNearestView = 1.5;
constexpr double kFarthestView = 1000;
constexpr double kWreckDistance = 9;

/// In degrees.
constexpr double kFirstOrbitPitch = -18;
constexpr double kPixelsPerNotch = 36;
/// A drag this long changes a distance by a factor of e.
constexpr double kZoomPixels = 200;
constexpr double kNearestDrawn = 2;
constexpr double kFarthestNearPlane = 64;

/// The point, raised until it is that far from the terrain below and beside it.
Vec3 overTerrain(const CollisionLevel& level, Vec3 point, double clearance = CameraRig::kClearance) {
    if (level.terrain()) {
        for (const Vec2& side : {Vec2(0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
            point.z = std::max(point.z, level.terrain()->heightAt(Vec2(point) + side * (clearance / 2)) + clearance);
        }
    }
    return point;
}

double heightOverTerrain(const CollisionLevel& level, const Vec3& point) {
    return level.terrain() ? point.z - level.terrain()->heightAt(point) : 0;
}

/// As near to `anchor + offset` as can be seen from the anchor. It slides up over the ground, and in from walls.
Vec3 tethered(const CollisionLevel& level, const Vec3& anchor, Vec3 offset) {
    const double length = glm::length(offset);
    offset.z += std::min(overTerrain(level, anchor + offset).z - (anchor + offset).z, length);
    const double reach = std::min(glm::length(offset), length);
    const Vec3 direction = reach > 1e-9 ? glm::normalize(offset) : Vec3(0, 0, 1);
    const double probe = reach + CameraRig::kClearance;
    const auto wall = level.ray(anchor, direction * probe);
    const double distance = wall ? std::max(wall->fraction * probe - CameraRig::kClearance, 0.0) : reach;
    return overTerrain(level, anchor + direction * distance);
}

/// Turns `from` the shortest way to look from the eye at the target.
Orientation aimed(const Orientation& from, const Vec3& eye, const Vec3& target) {
    return glm::distance(eye, target) > 1e-6 ? from.turnedTowards(glm::normalize(target - eye), 0.5) : from;
}

Viewpoint cockpitOf(const CameraSubject& subject, const CollisionLevel& level) {
    return {.pose = {overTerrain(level, subject.pose.position, kNearestDrawn), subject.pose.orientation},
            .inside = true};
}

Viewpoint wreckOf(const CameraSubject& subject, const CollisionLevel& level) {
    const Vec3 wreck = overTerrain(level, subject.pose.position);
    const double yaw = attitudeOf(subject.pose.orientation).yaw;
    Pose eye;
    // From the way that it came, and from higher if a cliff or a wall is there.
    for (const double pitch : {kFirstOrbitPitch, -50.0, -85.0}) {
        const Orientation facing = Orientation::fromAngles(yaw, pitch);
        eye.position = tethered(level, wreck, facing.forward * (-kWreckDistance * subject.radius));
        eye.orientation = aimed(facing, eye.position, subject.pose.position);
        if (glm::distance(eye.position, wreck) > kChaseBehind * subject.radius) {
            break;
        }
    }
    return {eye};
}

Viewpoint chaseOf(const CameraSubject& subject, const CollisionLevel& level) {
    if (subject.gone) {
        return wreckOf(subject, level);
    }
    const auto& [centre, facing] = subject.pose;
    const Vec3 above = facing.up * (subject.chaseHeight * subject.radius);
    const Vec3 offset = above - facing.forward * (kChaseBehind * subject.radius);
    const Vec3 eye = tethered(level, centre, offset);
    const double distance = glm::distance(eye, centre);
    if (distance < kNearestView * subject.radius) {
        return cockpitOf(subject, level);
    }
    return {{eye, aimed(facing, eye, centre + above * (distance / glm::length(offset)))}};
}

/// A ceiling is not drawn from behind, so the camera may rise through it, as far as the next room.
Vec3 overhead(const CollisionLevel& level, const Vec3& centre, double height) {
    const auto ceiling = level.ray(centre, {0, 0, height});
    if (!ceiling || level.terrain()) {
        return ceiling ? tethered(level, centre, {0, 0, height}) : overTerrain(level, centre + Vec3(0, 0, height));
    }
    constexpr double kMostProbes = 256;
    const double step = std::max(CameraRig::kClearance, height / kMostProbes);
    double reached = std::max(ceiling->fraction * height - CameraRig::kClearance / 2, 0.0);
    while (reached < height && !level.isInside(centre + Vec3(0, 0, reached + step))) {
        reached += step;
    }
    return centre + Vec3(0, 0, std::min(reached, height));
}

} // namespace

void CameraRig::choose(CameraView view) {
    m_begun = m_begun && view == m_view;
    m_view = view;
}

void CameraRig::startFrom(const std::optional<Pose>& pose) {
    m_begun = false;
    m_last = pose;
}

Orientation CameraRig::orientation() const {
    return orientationOf({m_yaw, m_pitch, m_roll});
}

void CameraRig::drag(CameraDrag kind, const Vec2& pixels) {
    if (kind == CameraDrag::TurnAndTilt && info().turns) {
        // A rolled camera still turns the way that the mouse moved across its picture.
        const auto [sin, cos] = math::sinCosDegrees(m_roll);
        m_yaw -= (pixels.x * cos - pixels.y * sin) * kDegreesPerPixel;
        m_pitch = std::clamp(m_pitch - (pixels.x * sin + pixels.y * cos) * kDegreesPerPixel, -90.0, 90.0);
    } else if (kind == CameraDrag::RollAndAdvance) {
        m_roll += info().rolls ? pixels.x * kDegreesPerPixel : 0;
        advance(-pixels.y);
    } else if (kind == CameraDrag::Truck && info().trucks) {
        m_position += (orientation().right * pixels.x - orientation().up * pixels.y) * m_pace;
    }
}

void CameraRig::zoom(double notches) {
    advance(notches * kPixelsPerNotch);
}

void CameraRig::advance(double pixels) {
    if (m_view == CameraView::Orbit || m_view == CameraView::Top) {
        double& distance = m_view == CameraView::Orbit ? m_orbitDistance : m_topDistance;
        distance = std::clamp(distance * math::exp(-pixels / kZoomPixels), kNearestView, kFarthestView);
    } else if (info().advances) {
        const double travel = m_view == CameraView::Tracking ? std::min(pixels * m_pace, m_roomAhead) : pixels * m_pace;
        m_position += orientation().forward * travel;
        m_roomAhead -= travel;
    }
}

void CameraRig::begin(const CameraSubject& subject, const CollisionLevel& level) {
    const Pose from = m_last.value_or(chaseOf(subject, level).pose);
    const bool orbits = m_view == CameraView::Orbit;
    const Attitude attitude = attitudeOf(orbits ? subject.pose.orientation : from.orientation);
    m_position = from.position;
    m_yaw = attitude.yaw;
    m_pitch = orbits ? kFirstOrbitPitch : attitude.pitch;
    m_roll = 0;
}

Viewpoint CameraRig::place(const CameraSubject& subject, const CollisionLevel& level) {
    const Vec3& centre = subject.pose.position;
    switch (m_view) {
    case CameraView::Cockpit:
        return subject.gone ? wreckOf(subject, level) : cockpitOf(subject, level);
    case CameraView::Chase:
        return chaseOf(subject, level);
    case CameraView::Top:
        return {{overhead(level, centre, m_topDistance * subject.radius), Orientation::fromAngles(90, -90)}};
    case CameraView::Orbit: {
        const Vec3 anchor = subject.gone ? overTerrain(level, centre) : centre;
        const Vec3 eye = tethered(level, anchor, orientation().forward * (-m_orbitDistance * subject.radius));
        return {{eye, aimed(orientation(), eye, centre)}};
    }
    case CameraView::Free:
        m_position = overTerrain(level, m_position);
        m_pace = (16 * subject.radius + heightOverTerrain(level, m_position) / 2) / kZoomPixels;
        break;
    case CameraView::Tracking: {
        m_position = overTerrain(level, m_position);
        const double distance = glm::distance(m_position, centre);
        const Vec3 way = centre - m_position;
        const double across = glm::length(Vec2(way));
        m_yaw = across > 1e-6 ? math::degrees(math::atan2(way.y, way.x)) : m_yaw;
        m_pitch = distance > 1e-6 ? math::degrees(math::atan2(way.z, across)) : m_pitch;
        m_pace = std::max(distance, subject.radius) / kZoomPixels;
        m_roomAhead = std::max(distance - kNearestView * subject.radius, 0.0);
        break;
    }
    }
    return {{m_position, orientation()}};
}

Viewpoint CameraRig::follow(const CameraSubject& subject, const CollisionLevel& level) {
    if (!std::exchange(m_begun, true)) {
        begin(subject, level);
    }
    Viewpoint viewpoint = place(subject, level);
    const double distance = glm::distance(viewpoint.pose.position, subject.pose.position);
    viewpoint.inside = viewpoint.inside || distance < subject.radius / 2;
    viewpoint.fieldOfView = wideAngle ? kWideAngle : kNormalAngle;
    // High over the ground, a farther near plane keeps the runway from flickering through it.
    viewpoint.nearDistance = std::clamp(std::min(distance, heightOverTerrain(level, viewpoint.pose.position)) / 100,
                                        kNearestDrawn, kFarthestNearPlane);
    m_last = viewpoint.inside ? std::nullopt : std::optional(viewpoint.pose);
    return viewpoint;
}

} // namespace trichord
