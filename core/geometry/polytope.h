#pragma once

#include "core/geometry/box.h"
#include "core/geometry/polygon.h"

#include <array>

namespace trichord {

/// A convex volume made by cutting a box with planes. It borrows its corners from an arena.
///
/// Exactly three edges meet at every corner (where more should, corners coincide), so a cut only relinks edges and
/// no rounding can break the structure. Each face carries the label of the cut that made it.
class Polytope {
public:
    using Label = std::uint32_t;
    /// For a box's faces: lower X, upper X, lower Y, and so on.
    using BoxLabels = std::array<Label, 6>;
    static constexpr Label kUnlabelled = ~Label{0};
    static constexpr BoxLabels kBoxLabels{kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled, kUnlabelled};

    Polytope() = default;
    Polytope(const Box& box, Arena& arena, const BoxLabels& labels = kBoxLabels);

    /// The space behind all the planes, each face labelled with its plane's index. Empty if there is no such space,
    /// and also if it is open on some side or passes the world's limit.
    [[nodiscard]] static Polytope enclosedBy(std::span<const Plane> planes, Arena& arena);

    [[nodiscard]] bool empty() const { return m_corners.empty(); }
    [[nodiscard]] PlaneSide sideOf(const Plane& plane, double margin = tolerance::kOnPlane) const;
    [[nodiscard]] Box bounds() const;
    /// The mean of the corners, which is strictly inside.
    [[nodiscard]] Vec3 centre() const;

    /// The part behind the plane: empty if there is none.
    [[nodiscard]] Polytope behind(const Plane& plane, Label label, Arena& arena) const;

    /// The face with that label; empty if it has been cut away or has fewer than three distinct corners.
    [[nodiscard]] Polygon face(Label label, Arena& arena) const;

    /// Calls `visit(label, label)` once for each edge, with the faces that meet there.
    template <typename Visit>
    void forEachEdge(const Visit& visit) const {
        for (const Corner& corner : m_corners) {
            for (std::size_t slot = 0; slot < 3; ++slot) {
                const Label other = faceOf(corner.twins[slot]);
                if (corner.faces[slot] < other) {
                    visit(corner.faces[slot], other);
                }
            }
        }
    }

private:
    /// Four times a corner's index, plus the slot (0 to 2) by which the half-edge leaves it.
    using HalfEdge = std::uint32_t;

    struct Corner {
        Vec3 position;
        /// For each half-edge that leaves this corner: the one that comes back, and the face on its left.
        std::array<HalfEdge, 3> twins;
        std::array<Label, 3> faces;
    };

    explicit Polytope(std::span<const Corner> corners) : m_corners(corners) {}
    [[nodiscard]] Label faceOf(HalfEdge edge) const { return m_corners[edge / 4].faces[edge % 4]; }
    /// The next half-edge round the same face, given the twin of the present one.
    static HalfEdge after(HalfEdge twin) { return twin % 4 == 2 ? twin - 2 : twin + 1; }

    std::span<const Corner> m_corners;
};

} // namespace trichord
