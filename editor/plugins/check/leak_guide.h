#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// Upright, and with the field of view of `like`.
[[nodiscard]] Camera cameraAlong(const Vec3& position, const Vec3& way, const Camera& like);
/// Brings the point to the middle of each 2D pane, close enough to draw a brush there.
void centreFlatPanes(View& view, const Vec3& point);

/// Marks both ends of a leak in the view, and flies the camera from one to the other.
class LeakGuide {
public:
    explicit LeakGuide(EditorContext& context);

    [[nodiscard]] bool leaks() const { return !m_trail.empty(); }
    /// Starts at the entity, or stops if it is under way. Moving the camera stops it too.
    void follow();

private:
    void takeBuild();
    void advance(double seconds);
    void draw(Scene& scene) const;
    void paint(QPainter& painter) const;

    EditorContext& m_context;
    std::vector<Vec3> m_trail;
    QString m_entity;
    /// Distances along the trail.
    double m_exit = 0;
    double m_flown = 0;
    Camera m_lastCamera;
    Registration m_flight;
    std::vector<Registration> m_connections;
};

} // namespace trichord
