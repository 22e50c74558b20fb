#include "editor/plugins/landscape/height_map_view.h"

#include <QMouseEvent>
#include <QPainter>

namespace trichord {
namespace {

// In pixels.
constexpr int kBorder = 8;
constexpr int kLegendHeight = 22;
constexpr double kClosestPoints = 5;
constexpr double kWidestStep = 48;
constexpr std::size_t kFewTrees = 1000;
constexpr std::size_t kMostTreesShown = 20'000;
constexpr double kZoomPerNotch = 1.25;
constexpr QColor kVoid(12, 13, 15);

/// Through yellow, which keeps the middle heights apart. `light` is 1 on level ground.
QRgb colourOfHeight(double share, double light = 1) {
    const auto channel = [&](double amount) { return static_cast<int>(std::clamp(amount * light, 0.0, 255.0)); };
    const double rise = std::min(1.0, 2 * share);
    const double fall = std::min(1.0, 2 - 2 * share);
    return qRgb(channel(36 + 184 * rise), channel(40 + (116 + 40 * rise) * fall), channel(44));
}

} // namespace

HeightMapView::HeightMapView(LandscapeTool& tool) : m_tool(tool) {
    setObjectName("landscape.map");
    setAccessibleName("Height map");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(120, 120);
    m_connections.push_back(tool.changed.connect([this] {
        const EntityId shown = m_tool.current() != nullptr ? m_tool.current()->placement.entity : EntityId();
        if (std::exchange(m_shown, shown) != shown) {
            m_zoom = 1;
            m_middle = Vec2(0.5);
        }
        m_ground = {};
        update();
    }));
    for (Signal<>* signal : {&tool.cursorMoved, &tool.context.view.redraw}) {
        m_connections.push_back(signal->connect([this] { update(); }));
    }
}

QRect HeightMapView::mapArea() const {
    return rect().adjusted(0, 0, 0, -kLegendHeight);
}

Vec2 HeightMapView::lastPoint() const {
    const GridRect points = m_tool.current()->landscape->points();
    return {points.lastColumn, points.lastRow};
}

double HeightMapView::magnification() const {
    const Vec2 fits = (Vec2(mapArea().width(), mapArea().height()) - 2.0 * kBorder) / lastPoint();
    return std::min(fits.x, fits.y) * m_zoom;
}

QPointF HeightMapView::toScreen(const Vec2& grid) const {
    const Vec2 offset = (grid - m_middle * lastPoint()) * magnification();
    return QRectF(mapArea()).center() + QPointF(offset.x, -offset.y);
}

Vec2 HeightMapView::toGrid(QPointF position) const {
    const QPointF offset = position - QRectF(mapArea()).center();
    return m_middle * lastPoint() + Vec2(offset.x(), -offset.y()) / magnification();
}

GridRect HeightMapView::visiblePoints() const {
    const glm::ivec2 low = glm::floor(toGrid(mapArea().bottomLeft()));
    const glm::ivec2 high = glm::ceil(toGrid(mapArea().topRight()));
    return GridRect{low.x, low.y, high.x, high.y}.within(m_tool.current()->landscape->points());
}

void HeightMapView::lookAt(const Vec2& middle) {
    m_middle = glm::clamp(middle / lastPoint(), 0.5 / m_zoom, 1 - 0.5 / m_zoom);
    m_ground = {};
    update();
}

void HeightMapView::wheelEvent(QWheelEvent* event) {
    if (m_tool.current() == nullptr) {
        return;
    }
    const Vec2 held = toGrid(event->position());
    const double notches = event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    m_zoom = std::max(1.0, m_zoom * std::min(std::pow(kZoomPerNotch, notches), kWidestStep / magnification()));
    lookAt(m_middle * lastPoint() + held - toGrid(event->position()));
}

void HeightMapView::takeMouse(const QMouseEvent& mouse) {
    const QPointF last = std::exchange(m_lastMouse, mouse.position());
    if (!mouse.buttons().testFlag(Qt::LeftButton)) {
        m_tool.release();
    }
    if (!m_tool.stroking() && mouse.type() == QEvent::MouseMove &&
        mouse.buttons().testAnyFlags(Qt::RightButton | Qt::MiddleButton)) {
        lookAt(m_middle * lastPoint() + toGrid(last) - toGrid(mouse.position()));
    }
    const bool presses = mouse.button() == Qt::LeftButton && mouse.buttons() == Qt::LeftButton;
    const Vec2 grid = toGrid(mouse.position());
    const bool onMap =
        glm::clamp(grid, Vec2(-0.5), lastPoint() + 0.5) == grid && mapArea().contains(mouse.position().toPoint());
    const TerrainPatch& patch = *m_tool.current();
    m_tool.pointAt(onMap || m_tool.stroking() ? std::optional(Vec2(patch.place(grid.x, grid.y, 0))) : std::nullopt,
                   patch.placement.entity);
    if (presses) {
        m_tool.press(mouse.modifiers());
    }
}

bool HeightMapView::event(QEvent* event) {
    if (const auto* mouse = dynamic_cast<const QMouseEvent*>(event); mouse != nullptr && m_tool.current() != nullptr) {
        takeMouse(*mouse);
    } else if (!m_tool.handleKey(*event)) {
        if (event->type() == QEvent::Leave) {
            m_tool.pointAt(std::nullopt);
        } else if (event->type() == QEvent::FocusOut) {
            m_tool.release();
        } else if (event->type() == QEvent::Resize) {
            m_ground = {};
        }
        return QWidget::event(event);
    }
    event->accept();
    return true;
}

QImage HeightMapView::paintedGround() const {
    const Landscape& landscape = *m_tool.current()->landscape;
    QImage image(mapArea().size(), QImage::Format_RGB32);
    image.fill(kVoid);
    const Vec2 last = lastPoint();
    const Vec2 first = toGrid({0.5, 0.5});
    const double pixel = 1 / magnification();
    const double reach = std::max(pixel, 0.5);
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const Vec2 grid = first + Vec2(x, -y) * pixel;
            if (glm::clamp(grid, Vec2(0), last) != grid) {
                continue;
            }
            // Lit from the top left, so that a change too small to have a colour of its own still shows.
            const double height = landscape.surfaceHeight(grid.x, grid.y);
            const double slope = (landscape.surfaceHeight(grid.x + reach, grid.y - reach) -
                                  landscape.surfaceHeight(grid.x - reach, grid.y + reach)) /
                                 (2 * reach * landscape.shape().spacing);
            line[x] = colourOfHeight(height / landscape.shape().ceiling, 1 + 0.3 * slope / (0.5 + std::abs(slope)));
        }
    }

    QPainter painter(&image);
    const GridRect points = visiblePoints();
    if (m_tool.showsPoints() && magnification() >= kClosestPoints) {
        const double size = magnification() < 2 * kClosestPoints ? 1 : 2;
        for (int row = points.firstRow; row <= points.lastRow; ++row) {
            for (int column = points.firstColumn; column <= points.lastColumn; ++column) {
                painter.fillRect(QRectF(toScreen({column, row}) - QPointF(size, size) / 2, QSizeF(size, size)),
                                 QColor(0, 0, 0, 170));
            }
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const auto treesInView = static_cast<std::size_t>(static_cast<double>(landscape.treeCount()) / (m_zoom * m_zoom));
    const std::size_t stride = 1 + treesInView / kMostTreesShown;
    // A forest must not hide the heights.
    painter.setPen(QPen(QColor(8, 66, 34), treesInView > kFewTrees ? 1.2 : 3, Qt::SolidLine, Qt::RoundCap));
    const GridRect tiles = landscape.tilesHolding(points);
    for (int row = tiles.firstRow; row <= tiles.lastRow && landscape.treeCount() > 0; ++row) {
        for (int column = tiles.firstColumn; column <= tiles.lastColumn; ++column) {
            const std::vector<LandscapeTree>& trees = landscape.tile(column, row).trees;
            for (std::size_t at = 0; at < trees.size(); at += stride) {
                painter.drawPoint(toScreen({trees[at].column, trees[at].row}));
            }
        }
    }
    return image;
}

void HeightMapView::paintMarks(QPainter& painter) const {
    const TerrainPatch& patch = *m_tool.current();
    painter.setRenderHint(QPainter::Antialiasing);
    const Camera& camera = m_tool.context.view.camera();
    if (const QPointF eye = toScreen(patch.gridAt(camera.position)); QRectF(mapArea()).contains(eye)) {
        QTransform place = QTransform::fromTranslate(eye.x(), eye.y());
        painter.setPen(kVoid);
        painter.setBrush(QColor(125, 180, 240));
        painter.drawPolygon(place.rotate(-camera.yaw()).map(QPolygonF({{8, 0}, {-5, 5}, {-2, 0}, {-5, -5}})));
    }
    const auto cursor = m_tool.cursor();
    if (!cursor || cursor->patch != &patch) {
        return;
    }
    const double radius = m_tool.brush().reach() / patch.landscape->shape().spacing * magnification();
    painter.setBrush(Qt::NoBrush);
    for (const auto& [size, width] :
         {std::pair(radius, 1.6), {radius * (1 - m_tool.brush().falloff), 0.7}, {2.0, 1.2}}) {
        painter.setPen(QPen(Qt::white, width));
        painter.drawEllipse(toScreen(cursor->grid), size, size);
    }
}

void HeightMapView::paintLegend(QPainter& painter) const {
    const Landscape& landscape = *m_tool.current()->landscape;
    const QRect strip(kBorder, mapArea().bottom() + 1, width() - 2 * kBorder, kLegendHeight);
    const QString top = QString("%L1 ft").arg(landscape.shape().ceiling, 0, 'f', 0);
    const QRect bar(strip.left() + fontMetrics().horizontalAdvance("0 "), strip.center().y() - 3, strip.width() / 5, 8);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    for (const double share : {0.0, 0.5, 1.0}) {
        ramp.setColorAt(share, colourOfHeight(share));
    }
    painter.fillRect(bar, ramp);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(strip, Qt::AlignVCenter, "0");
    painter.drawText(strip.adjusted(bar.right() - strip.left() + 5, 0, 0, 0), Qt::AlignVCenter, top);

    QString reading = QString("%1 × %2").arg(landscape.shape().columns).arg(landscape.shape().rows);
    if (const auto cursor = m_tool.cursor(); cursor && cursor->patch == m_tool.current()) {
        const glm::ivec2 point = glm::round(glm::clamp(cursor->grid, Vec2(0), lastPoint()));
        reading =
            QString("(%1, %2)  %L3 ft").arg(point.x).arg(point.y).arg(landscape.height(point.x, point.y), 0, 'f', 0);
        painter.setPen(palette().color(QPalette::Text));
    }
    painter.drawText(strip, Qt::AlignVCenter | Qt::AlignRight, reading);
}

void HeightMapView::paintEvent(QPaintEvent* /*event*/) {
    if (m_tool.current() == nullptr) {
        return;
    }
    if (m_ground.isNull()) {
        m_ground = paintedGround();
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_ground);
    paintLegend(painter);
    painter.setClipRect(mapArea());
    paintMarks(painter);
}

} // namespace trichord
