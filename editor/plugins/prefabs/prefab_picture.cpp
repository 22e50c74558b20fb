#include "editor/plugins/prefabs/prefab_picture.h"

#include "core/authoring/brush_shape.h"
#include "core/model/hierarchy.h"

#include <QPainter>

namespace trichord {
namespace {

/// A whole level may be used as a prefab, and its picture must not hold up the editor.
constexpr std::size_t kMostPictureFaces = 4000;

struct PictureFace {
    double depth = 0;
    QPolygonF outline;
    QColor colour;
};

} // namespace

QPixmap prefabPicture(const Level& prefab, int pixels) {
    const Vec3 toEye = glm::normalize(Vec3(-0.8, -1, 0.7));
    const Vec3 right = glm::normalize(glm::cross(Vec3(0, 0, 1), toEye));
    const Vec3 down = glm::cross(right, toEye);
    QPolygonF everything;
    const auto flatten = [&](const Vec3& point) {
        return everything.emplace_back(glm::dot(point, right), glm::dot(point, down));
    };
    std::vector<PictureFace> faces;
    prefab.brushes.forEach([&](BrushId, const Brush& brush) {
        const bool carves = isSubtractive(*prefab.entities.find(brush.owner));
        const BrushShape shape = faces.size() < kMostPictureFaces ? shapeOf(brush) : BrushShape();
        for (std::size_t index = 0; index < shape.polygons.size(); ++index) {
            // A subtractive brush is a room, so it shows its far walls.
            const Vec3 normal = planeOf(brush.faces[index]).normal * (carves ? -1.0 : 1.0);
            if (glm::dot(normal, toEye) > 0 && !shape.polygons[index].empty()) {
                const int light = static_cast<int>(95 + 45 * normal.z - 20 * normal.x);
                PictureFace& face = faces.emplace_back(PictureFace{
                    carves ? -std::numeric_limits<double>::infinity() : glm::dot(shape.bounds.centre(), toEye),
                    {},
                    QColor(carves ? 0xa86a86 : 0x7690b4).lighter(light)});
                std::ranges::transform(shape.polygons[index], std::back_inserter(face.outline), flatten);
            }
        }
    });
    QPolygonF dots;
    prefab.entities.forEach([&](EntityId, const Entity& entity) {
        if (const std::optional<Vec3> origin = entity.vector("origin")) {
            dots << flatten(*origin);
        }
    });
    std::ranges::stable_sort(faces, {}, &PictureFace::depth);

    QPixmap picture(pixels, pixels);
    picture.fill(QColor(0x17181c));
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF extent = everything.boundingRect();
    const double scale = 0.84 * pixels / std::max({extent.width(), extent.height(), 16.0});
    painter.translate(pixels / 2.0, pixels / 2.0);
    painter.scale(scale, scale);
    painter.translate(-extent.center());
    painter.setPen(QPen(QColor(0x141518), 1 / scale));
    for (const PictureFace& face : faces) {
        painter.setBrush(face.colour);
        painter.drawPolygon(face.outline);
    }
    painter.setBrush(QColor(0xf0c24d));
    for (const QPointF& dot : dots) {
        painter.drawEllipse(dot, 0.04 * pixels / scale, 0.04 * pixels / scale);
    }
    painter.end();
    return picture;
}

} // namespace trichord
