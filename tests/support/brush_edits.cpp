#include "tests/support/brush_edits.h"

#include "core/compile/material.h"

namespace trichord::test {

BrushEdits::BrushEdits(const Level& level, unsigned seed) : m_random(seed) {
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        const BrushClass brushClass = brushClassOf(*level.entities.find(brush.owner));
        if (brushClass.world && materialOf(brush, brushClass).kind == BrushKind::Solid) {
            m_structural.push_back(id);
        }
        m_all.push_back(id);
    });
}

Level BrushEdits::applyNext(Level level) {
    const std::vector<BrushId>& choices = std::exchange(m_structuralNext, !m_structuralNext) ? m_structural : m_all;
    BrushId id;
    while (level.brushes.find(id) == nullptr) {
        id = choices[m_random() % choices.size()];
    }
    Vec3 step{0};
    const auto axis = static_cast<int>(m_random() % 3);
    step[axis] = std::array{-32, -16, -8, 8, 16, 32}[m_random() % 6];
    Brush brush = *level.brushes.find(id);
    for (BrushFace& face : brush.faces) {
        for (Vec3& point : face.points) {
            point += step;
        }
    }
    level.brushes.set(id, std::move(brush));
    return level;
}

} // namespace trichord::test
