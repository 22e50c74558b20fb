#pragma once

#include "core/sim/pose.h"

#include <array>
#include <optional>
#include <string_view>

namespace trichord {

class CollisionLevel;

enum class CameraView : std::uint8_t { Cockpit, Chase, Orbit, Free, Tracking, Top };

/// What the user may do to a camera.
struct CameraViewInfo {
    CameraView view;
    std::string_view name;
    /// Left and right, and up and down.
    bool turns = false;
    bool rolls = false;
    /// Forward and back, which is zoom for a camera that is tied to its subject.
    bool advances = false;
    /// Sideways, and up and down.
    bool trucks = false;
};
/// In the order of `CameraView`.
inline constexpr std::array<CameraViewInfo, 6> kCameraViews{{
    {CameraView::Cockpit, "Cockpit"},
    {CameraView::Chase, "Chase"},
    {CameraView::Orbit, "Orbit", true, true, true},
    {CameraView::Free, "Free", true, true, true, true},
    {CameraView::Tracking, "Tracking", false, true, true, true},
    {CameraView::Top, "Top", false, false, true},
}};

enum class CameraDrag : std::uint8_t { TurnAndTilt, RollAndAdvance, Truck };

/// What a camera is on.
struct CameraSubject {
    Pose pose;
    double radius = 1;
    /// How far above its line of flight the chase camera rides, in radii.
    double chaseHeight = 1.35;
    /// It has ended here, so there is no cockpit to sit in.
    bool gone = false;
};

struct Viewpoint {
    Pose pose;
    /// Across the view's height, in degrees.
    double fieldOfView = 0;
    /// Nothing nearer need be drawn.
    double nearDistance = 2;
    /// The subject's hull would be in the way.
    bool inside = false;
};

/// The six cameras. Those tied to their subject stop at walls, and none goes under terrain.
class CameraRig {
public:
    static constexpr double kNormalAngle = 62;
    static constexpr double kWideAngle = 92;
    /// From walls and the ground, in level units.
    static constexpr double kClearance = 8;
    static constexpr double kDegreesPerPixel = 0.25;

    [[nodiscard]] CameraView view() const { return m_view; }
    [[nodiscard]] const CameraViewInfo& info() const { return kCameraViews[static_cast<std::size_t>(m_view)]; }
    /// The free and tracking cameras begin where the last one was, and the orbit behind the subject.
    void choose(CameraView view);
    /// Begins the present camera again: from that pose, or else from behind the subject.
    void startFrom(const std::optional<Pose>& pose);

    /// In pixels to the right and down. Movements that this camera does not allow are ignored.
    void drag(CameraDrag kind, const Vec2& pixels);
    /// In notches of a wheel. Positive is forward.
    void zoom(double notches);

    /// Where the camera now is. Call it after each move of the subject or the camera.
    Viewpoint follow(const CameraSubject& subject, const CollisionLevel& level);

    bool wideAngle = false;

private:
    void begin(const CameraSubject& subject, const CollisionLevel& level);
    void advance(double pixels);
    [[nodiscard]] Viewpoint place(const CameraSubject& subject, const CollisionLevel& level);
    [[nodiscard]] Orientation orientation() const;

    CameraView m_view = CameraView::Chase;
    bool m_begun = false;
    /// The last place outside the subject.
    std::optional<Pose> m_last;

    Vec3 m_position{0};
    /// In degrees.
    double m_yaw = 0;
    double m_pitch = 0;
    double m_roll = 0;
    /// In the subject's radii.
    double m_orbitDistance = 4.5;
    double m_topDistance = 14;
    /// For the free and tracking cameras, in level units: a pixel's travel, and how far forward they may go.
    double m_pace = 1;
    double m_roomAhead = 0;
};

} // namespace trichord
