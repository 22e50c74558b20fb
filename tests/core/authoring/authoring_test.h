#pragma once

#include "core/authoring/brush_shape.h"
#include "core/authoring/csg_order.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"

namespace trichord::test {

inline constexpr Box kCube{Vec3(0), Vec3(64)};

inline Level reloaded(const Level& level) {
    Diagnostics ignored;
    return must(parseMap(must(formatMap(level)), "saved.map", ignored));
}

inline Selection addBox(Level& level, const Box& box, CsgOperation operation = CsgOperation::Add) {
    return must(addBrushes(level, {boxBrush({}, box, "wall")}, operation));
}

inline const Brush& firstBrush(const Level& level, const Selection& selection) {
    return *level.brushes.find(*selectedBrushes(level, selection)->begin());
}

inline double volumeOf(const Level& level, const Selection& selection) {
    double volume = 0;
    for (const BrushId id : must(selectedBrushes(level, selection))) {
        must(checkBrush(*level.brushes.find(id)));
        volume += shapeOf(*level.brushes.find(id)).volume;
    }
    return volume;
}

inline FaceRef faceTowards(const Level& level, BrushId id, const Vec3& normal) {
    const std::vector<BrushFace>& faces = level.brushes.find(id)->faces;
    const auto found =
        std::ranges::max_element(faces, {}, [&](const auto& f) { return glm::dot(planeOf(f).normal, normal); });
    return {id, static_cast<std::size_t>(found - faces.begin())};
}

inline Selection joined(Selection a, Selection b) {
    a.entities.merge(b.entities);
    a.brushes.merge(b.brushes);
    return a;
}

/// As the compiler has it.
inline bool compilesSolidAt(const Level& level, const Vec3& point) {
    return !isOpen(compileLevel(level, {.threads = 1, .clipHulls = false})->leafAt(point).contents);
}

} // namespace trichord::test
