#pragma once

#include "core/sim/range/range_trial.h"
#include "editor/api/scene_view.h"

namespace trichord {

/// Plays trials side by side, and lets the rims of the first one's cones be dragged.
class RangeView : public OrbitView {
public:
    explicit RangeView(EditorContext& context);

    /// Play goes on from the same moment. With no trials, the view shows `note`.
    void setTrials(std::vector<RangeTrial> trials, const RangeSetup& setup, QString note);
    void advance(double seconds);
    void rewind();
    [[nodiscard]] double time() const { return m_time; }
    [[nodiscard]] const std::vector<RangeTrial>& trials() const { return m_trials; }

    /// Where a cone's rim would be on screen at that angle; nothing if it is behind the camera.
    [[nodiscard]] std::optional<QPointF> rimOnScreen(const RangeCone& cone, double degrees, double turns) const;

protected:
    void compose(Frame& frame, Scene& scene) override;
    void paintOver(QPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// A place on a rim.
    struct Grip {
        RangeCone cone;
        double turns = 0;
    };

    [[nodiscard]] double lengthOf(const RangeCone& cone) const;
    [[nodiscard]] std::optional<Grip> gripAt(QPointF mouse) const;
    void drawCone(Scene& scene, const RangeCone& cone, const Vec3& lane) const;

    Document& m_document;
    std::vector<RangeTrial> m_trials;
    std::vector<ScenarioRun> m_runs;
    double m_distance = 1;
    /// From the first lane to the second.
    Vec3 m_laneStep{0};
    double m_time = 0;
    QString m_note;
    /// Under the mouse, or being dragged.
    std::optional<Grip> m_grip;
    std::unique_ptr<Transaction> m_drag;
};

} // namespace trichord
