#pragma once

#include "core/geometry/vec.h"
#include "core/terrain/landscape.h"

#include <optional>

namespace trichord {

enum class SculptOperation : std::uint8_t {
    Raise,
    Lower,
    /// To the mean of the point and its eight neighbours.
    Smooth,
    /// To the brush's `contour`.
    Contour,
    /// To the ceiling.
    Highest,
    /// Each point to a height of its own, from 0 to the ceiling.
    Random,
    PlantTrees,
    ClearTrees,
};

[[nodiscard]] constexpr bool changesTrees(SculptOperation operation) {
    return operation >= SculptOperation::PlantTrees;
}

/// Lengths are in feet.
struct SculptBrush {
    SculptOperation operation = SculptOperation::Raise;
    /// At 0 it changes one grid point, as Dark Mesa's editor does.
    double radius = 0;
    /// The outer share of the radius, over which the effect fades to nothing.
    double falloff = 0.5;
    /// How far it raises or lowers.
    double step = 100;
    double contour = 0;
    double treeSpacing = 300;
    double treeHeight = 80;
    /// For random heights.
    std::uint64_t seed = 0;

    /// The radius in effect: a brush for trees is at least as wide as they are apart.
    [[nodiscard]] double reach() const;
    /// From 1 at the centre to 0 beyond its reach.
    [[nodiscard]] double weightAt(double distance) const;
    /// Where it acts when it is pointed at a place, both in grid steps: heights are edited about a grid point.
    [[nodiscard]] Vec2 centreFor(const Vec2& place) const;
};

/// One press and drag of a brush. Each point is changed once, by the most that the brush covered it, so the result does
/// not depend on how fast the mouse moved. Its cost follows the ground covered, and not the landscape's size.
class SculptStroke {
public:
    SculptStroke(const Landscape& landscape, const SculptBrush& brush);

    /// Brushes along the line from the last place, if there was one. Places are in grid steps.
    void moveTo(const Vec2& place);
    /// The next place begins a new line.
    void lift() { m_last.reset(); }
    [[nodiscard]] const Landscape& result() const { return m_result; }

private:
    struct Dab;

    void changeHeights(const Dab& dab);
    void plantTrees(const Dab& dab);
    [[nodiscard]] double targetAt(int column, int row, double height) const;

    SculptBrush m_brush;
    Landscape m_start;
    Landscape m_result;
    /// The most weight that each point has had, kept as heights so that untouched tiles cost nothing.
    Landscape m_weights;
    std::optional<Vec2> m_last;
};

} // namespace trichord
