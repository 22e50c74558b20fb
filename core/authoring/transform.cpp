#include "core/authoring/transform.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/snapping.h"
#include "core/authoring/texture_lock.h"
#include "core/base/math.h"
#include "core/base/text.h"
#include "core/geometry/polygon.h"
#include "core/model/entity_classes.h"

#include <cmath>

namespace trichord {
namespace {

double headingDegrees(const Vec3& direction) {
    const double degrees = denoised(math::degrees(math::atan2(direction.y, direction.x)));
    return degrees < 0 ? degrees + 360 : degrees;
}

bool pointsVertically(const Vec3& unit) {
    return std::hypot(unit.x, unit.y) < tolerance::kEditNoise;
}

/// Pitch (positive up), yaw and roll.
Affine eulerTurn(const Vec3& angles) {
    return Affine::rotation(Vec3(0), {0, 0, 1}, angles.y)
        .after(Affine::rotation(Vec3(0), {0, -1, 0}, angles.x))
        .after(Affine::rotation(Vec3(0), {1, 0, 0}, angles.z));
}

Vec3 turnedEuler(const Vec3& angles, const Affine& change) {
    const Affine turned = change.after(eulerTurn(angles));
    const Vec3 forward = glm::normalize(turned.columns[0]);
    const Vec3& up = turned.columns[2];
    Vec3 result{math::degrees(math::atan2(forward.z, std::hypot(forward.x, forward.y))),
                headingDegrees(pointsVertically(forward) ? up * -forward.z : forward), 0};
    const Affine level = eulerTurn(result);
    result.z = math::degrees(math::atan2(-glm::dot(up, level.columns[1]), glm::dot(up, level.columns[2])));
    return denoised(result);
}

/// Quake's `angle` is a heading, except that -1 is up and -2 down.
double turnedHeading(double angle, const Affine& change, bool mayBeVertical) {
    Vec3 direction = eulerTurn({0, angle, 0}).columns[0];
    if (angle == -1 || angle == -2) {
        direction = {0, 0, angle == -1 ? 1 : -1};
    }
    const Vec3 turned = glm::normalize(change.direction(direction));
    if (glm::distance(turned, direction) < tolerance::kEditNoise) {
        return angle;
    }
    if (!pointsVertically(turned)) {
        return headingDegrees(turned);
    }
    if (mayBeVertical || direction.z != 0) {
        return turned.z > 0 ? -1 : -2;
    }
    return angle;
}

void turnEntity(Entity& entity, const Affine& change, bool isPoint) {
    // A light's `angle` is the width of its cone, and its `mangle` begins with the yaw.
    const bool light = entity.classname().starts_with("light");
    const auto angles = entity.vector("angles");
    const auto mangle = entity.vector("mangle");
    if (angles) {
        entity.set("angles", formatVector(turnedEuler(*angles, change)));
    }
    if (mangle) {
        const auto reordered = [&](const Vec3& v) { return light ? Vec3(v.y, v.x, v.z) : Vec3(-v.x, v.y, v.z); };
        entity.set("mangle", formatVector(reordered(turnedEuler(reordered(*mangle), change))));
    }
    const EntityClass* known = findEntityClass(entity.classname());
    const bool faces = isPoint && !angles && !mangle && (known == nullptr || known->find("angle") != nullptr);
    const std::optional<double> angle = entity.number("angle");
    if (!light && (angle || faces)) {
        if (const double turned = turnedHeading(angle.value_or(0), change, !isPoint); turned != angle.value_or(0)) {
            entity.set("angle", formatNumber(turned));
        }
    }
}

std::string formatTransformation(const Affine& change) {
    std::string text;
    for (int row = 0; row < 3; ++row) {
        text += formatVector(denoised(Vec3(change.columns[0][row], change.columns[1][row], change.columns[2][row])));
        text += ' ' + formatNumber(denoised(change.shift[row])) + ' ';
    }
    return text + "0 0 0 1";
}

} // namespace

Affine groupTransformation(const Entity& group) {
    Affine result;
    std::string_view rest = group.get(kGroupTransformation);
    for (int cell = 0; cell < 12; ++cell) {
        rest = trimmed(rest);
        const std::string_view word = rest.substr(0, rest.find(' '));
        const std::optional<double> value = parseNumber(word);
        if (!value) {
            return {};
        }
        (cell % 4 == 3 ? result.shift : result.columns[cell % 4])[cell / 4] = denoised(*value);
        rest.remove_prefix(word.size());
    }
    return result.invertible() ? result : Affine();
}

void transformEntity(Entity& entity, const Affine& change, bool isPoint) {
    if (isContainer(entity)) {
        if (!entity.get(kGroupLink).empty()) {
            entity.set(kGroupTransformation, formatTransformation(change.after(groupTransformation(entity))));
        }
        return;
    }
    if (const std::optional<Vec3> origin = entity.vector("origin"); origin || isPoint) {
        entity.set("origin", formatVector(denoised(change.point(origin.value_or(Vec3(0))))));
    }
    if (!change.onlyMoves()) {
        turnEntity(entity, change, isPoint);
    }
}

Result<Brush> transformedBrush(Brush brush, const Affine& change, bool textureLock, TransformReport& report) {
    const BrushShape before = shapeOf(brush);
    const bool wasValid = checkBrush(brush).has_value();
    for (std::size_t index = 0; index < brush.faces.size(); ++index) {
        BrushFace& face = brush.faces[index];
        std::vector<Vec3> polygon = before.polygons[index];
        const Vec3 anchor = polygon.empty() ? face.points[1] : centreOf(polygon);
        report.slippedFaces += transformFace(face, change, textureLock, anchor) ? 0 : 1;
        if (!change.onlyMoves()) {
            for (Vec3& corner : polygon) {
                corner = denoised(change.point(corner));
            }
            if (change.determinant() < 0) {
                std::ranges::reverse(polygon);
            }
            preferWholePoints(face, polygon);
        }
    }
    // A brush that came flawed from its file can still be moved, flaws and all.
    if (wasValid || (!before.empty() && shapeOf(brush).empty())) {
        return tidyBrush(std::move(brush));
    }
    return brush;
}

Result<TransformReport> transformSelection(Level& level, const Selection& selection, const Affine& change,
                                           bool textureLock) {
    if (!change.invertible()) {
        return fail("that would flatten the selection, or a number is not finite");
    }
    const Result<Selection> objects = objectsOf(level, selection);
    TransformReport report;
    if (!objects || change == Affine()) {
        return objects.map([&](const Selection&) { return report; });
    }
    for (const BrushId id : objects->brushes) {
        Result<Brush> brush = transformedBrush(*level.brushes.find(id), change, textureLock, report);
        if (!brush) {
            return failAt(level, id, brush.error());
        }
        replaceFaces(level, id, std::move(brush->faces));
    }
    for (const EntityId id : objects->entities) {
        changeEntity(level, id, [&](Entity& entity) { transformEntity(entity, change, isPointEntity(level, id)); });
    }
    return report;
}

Result<> snapSelectionToGrid(Level& level, const Selection& selection, double grid) {
    const Result<Selection> objects = objectsOf(level, selection);
    if (!objects) {
        return fail(objects.error());
    }
    for (const BrushId id : objects->brushes) {
        const Brush& brush = *level.brushes.find(id);
        const std::vector<Vec3> before = shapeOf(brush).vertices;
        std::vector<Vec3> corners = before;
        for (Vec3& corner : corners) {
            corner = snapToGrid(corner, grid);
        }
        if (corners == before) {
            continue;
        }
        // A face that is only nearly on the grid must not be kept, so the models lose their planes' positions.
        std::vector<BrushFace> models = brush.faces;
        for (BrushFace& model : models) {
            const Vec3 away = planeOf(model).normal * tolerance::kWorldLimit;
            model.points = {model.points[0] + away, model.points[1] + away, model.points[2] + away};
        }
        Result<Brush> snapped = hullBrush(corners, models);
        if (!snapped) {
            return failAt(level, id, {.message = snapped.error().message + "; use a finer grid"});
        }
        replaceFaces(level, id, std::move(snapped->faces));
    }
    for (const EntityId id : objects->entities) {
        if (const std::optional<Vec3> origin = level.entities.find(id)->vector("origin")) {
            changeEntity(level, id, [&](Entity& each) { each.set("origin", formatVector(snapToGrid(*origin, grid))); });
        }
    }
    return {};
}

} // namespace trichord
