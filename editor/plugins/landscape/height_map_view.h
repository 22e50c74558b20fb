#pragma once

#include "editor/plugins/landscape/landscape_tool.h"

#include <QImage>
#include <QWidget>

namespace trichord {

/// The current landscape from above, green at height 0 and red at the ceiling, with +y up. It is sculpted as the panes
/// are. Painting it costs what the widget's size does, whatever the landscape's.
class HeightMapView : public QWidget {
public:
    explicit HeightMapView(LandscapeTool& tool);

    /// From grid steps. There must be a current landscape.
    [[nodiscard]] QPointF toScreen(const Vec2& grid) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] QRect mapArea() const;
    /// Pixels to a grid step.
    [[nodiscard]] double magnification() const;
    [[nodiscard]] Vec2 toGrid(QPointF position) const;
    [[nodiscard]] Vec2 lastPoint() const;
    [[nodiscard]] GridRect visiblePoints() const;
    void lookAt(const Vec2& middle);
    void takeMouse(const QMouseEvent& mouse);

    [[nodiscard]] QImage paintedGround() const;
    void paintMarks(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    LandscapeTool& m_tool;
    /// 1 fits the whole landscape.
    double m_zoom = 1;
    /// What is in the middle, as a share of each side.
    Vec2 m_middle{0.5};
    EntityId m_shown;
    QPointF m_lastMouse;
    /// Null when it is out of date.
    QImage m_ground;
    std::vector<Registration> m_connections;
};

} // namespace trichord
