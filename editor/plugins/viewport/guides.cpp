#include "editor/plugins/viewport/guides.h"

#include <QPainter>

#include <cmath>

namespace trichord {

QString nameOfPane(PaneKind kind) {
    return std::array{"Perspective", "Top", "Front", "Side"}[static_cast<std::size_t>(kind)];
}

void drawPaneGrid(const Pane& pane, double grid, Scene& scene) {
    constexpr double kClosestPixels = 7;
    constexpr std::array<Rgba, 3> kAxisColours{{{150, 60, 60}, {60, 130, 60}, {60, 90, 170}}};
    const Camera& camera = pane.camera;
    const double pixel = pane.pixelAt(camera.position);
    while (grid < kClosestPixels * pixel) {
        grid *= 2;
    }
    const Vec3 reach = (glm::abs(camera.right()) * pane.size().x + camera.up * pane.size().y) * (pixel / 2);
    // Behind all else.
    const Vec3 centre = camera.position + camera.forward * (Camera::kOrthoDepth * 0.9);
    for (int across = 0; across < 3; ++across) {
        if (across == pane.axis()) {
            continue;
        }
        const int along = 3 - across - pane.axis().value_or(0);
        const auto last = static_cast<std::int64_t>(std::floor((centre + reach)[across] / grid));
        for (auto line = static_cast<std::int64_t>(std::ceil((centre - reach)[across] / grid)); line <= last; ++line) {
            Vec3 from = centre - reach;
            Vec3 to = centre + reach;
            from[across] = to[across] = static_cast<double>(line) * grid;
            const Rgba plain = line % 8 == 0 ? Rgba{58, 63, 76} : Rgba{33, 36, 44};
            scene.line(from, to, {line == 0 ? kAxisColours[along] : plain, 1});
        }
    }
}

void paintCameraMark(const Camera& camera, const Pane& pane, QPainter& painter) {
    constexpr double kLengthPixels = 22;
    const std::optional<QPointF> eye = pane.project(camera.position);
    if (!pane.axis() || !eye) {
        return;
    }
    const QPointF ahead =
        QPointF(glm::dot(camera.forward, pane.camera.right()), -glm::dot(camera.forward, pane.camera.up)) *
        kLengthPixels;
    const QPointF aside = QPointF(-ahead.y(), ahead.x()) * 0.6;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QColor(223, 227, 233, 170));
    painter.setBrush(QColor(223, 227, 233, 60));
    painter.drawPolygon(QPolygonF({*eye, *eye + ahead + aside, *eye + ahead - aside}));
    painter.setBrush(QColor(223, 227, 233));
    painter.drawEllipse(*eye, 2.5, 2.5);
    painter.restore();
}

void paintPaneLabels(const View& view, const Pane& pane, QPainter& painter) {
    const auto write = [&](QPointF centre, const QString& text) {
        QRectF box(QPointF(), QSizeF(painter.fontMetrics().size(0, text)) + QSizeF(10, 4));
        box.moveCenter(centre);
        box.moveTo(std::max(4.0, std::min(box.left(), pane.size().x - box.width() - 4)),
                   std::max(4.0, std::min(box.top(), pane.size().y - box.height() - 4)));
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(20, 21, 24, 215));
        painter.drawRoundedRect(box, 3, 3);
        painter.setPen(QColor(0xdfe3e9));
        painter.drawText(box, Qt::AlignCenter, text);
    };
    if (pane.axis()) {
        write({}, nameOfPane(pane.kind));
    }
    for (const auto& [point, text] : view.labels) {
        if (const std::optional<QPointF> at = pane.project(point)) {
            write(*at, text);
        }
    }
}

} // namespace trichord
