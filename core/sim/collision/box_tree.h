#pragma once

#include "core/geometry/box.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

namespace trichord {

/// A bounding volume hierarchy over numbered boxes, with eight children to a node. It culls in single precision, and
/// always on the safe side.
class BoxTree {
public:
    static constexpr std::size_t kWidth = 8;
    /// Marks a child that is a box rather than a node.
    static constexpr std::uint32_t kLeaf = 1U << 31U;

    struct alignas(32) Node {
        /// Lower x, upper x, lower y and so on, for each child. An unused child's box is inside out.
        std::array<std::array<float, kWidth>, 6> sides;
        std::array<std::uint32_t, kWidth> children;
    };

    /// A segment, as the nodes' tests want it.
    struct Probe {
        /// For each axis: which of a node's sides is met first, and the segment's start as seen from that side and
        /// from the other.
        std::array<std::size_t, 3> nearSide;
        std::array<float, 3> nearStart;
        std::array<float, 3> farStart;
        std::array<float, 3> inverse;
    };

    /// Tests a node's children with whatever vector instructions every processor of its kind has.
    struct PortableLanes {
        /// A bit for each child that the segment meets by `reach`, and the fractions at which it enters them.
        static unsigned test(const Node& node, const Probe& probe, float reach, std::array<float, kWidth>& entries);
    };

    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Visits, roughly nearest first, each box that comes within `margin` (on every axis) of the segment from `from`
    /// to `from + reach * delta`, and perhaps a few more. The visitor may lower `reach`; below 0, the search ends.
    template <typename Lanes = PortableLanes, typename Visit>
    [[gnu::always_inline]] void trace(const Vec3& from, const Vec3& delta, double margin, const double& reach,
                                      const Visit& visit) const {
        if (m_nodes.empty()) {
            return;
        }
        const Probe probe = probeOf(from, delta, margin);
        std::array<Pending, kMaxDepth * kWidth> stack;
        std::size_t size = 0;
        float limit = static_cast<float>(reach) * kStretch;
        for (std::uint32_t at = 0;;) {
            if ((at & kLeaf) != 0) {
                visit(at & ~kLeaf);
                limit = static_cast<float>(reach) * kStretch;
            } else {
                const Node& node = m_nodes[at];
                alignas(32) std::array<float, kWidth> entries;
                if (unsigned met = Lanes::test(node, probe, limit, entries); met != 0) {
                    // Goes on with the nearest, and stacks the others with the nearer ones on top.
                    Pending nearest{entries[std::countr_zero(met)], node.children[std::countr_zero(met)]};
                    const std::size_t base = size;
                    for (met &= met - 1; met != 0; met &= met - 1) {
                        Pending other{entries[std::countr_zero(met)], node.children[std::countr_zero(met)]};
                        if (other.entry < nearest.entry) {
                            stack[size++] = nearest;
                            nearest = other;
                            continue;
                        }
                        std::size_t slot = size++;
                        for (; slot > base && stack[slot - 1].entry < other.entry; --slot) {
                            stack[slot] = stack[slot - 1];
                        }
                        stack[slot] = other;
                    }
                    at = nearest.child;
                    continue;
                }
            }
            do {
                if (size == 0) {
                    return;
                }
            } while (stack[--size].entry > limit);
            at = stack[size].child;
        }
    }

private:
    static constexpr std::size_t kMaxDepth = 64;
    /// Covers the rounding of a fraction.
    static constexpr float kStretch = 1 + 0x1p-20F;

    struct Pending {
        float entry;
        std::uint32_t child;
    };

    [[gnu::always_inline]] static Probe probeOf(const Vec3& from, const Vec3& delta, double margin) {
        Probe probe;
        for (int axis = 0; axis < 3; ++axis) {
            const bool falls = std::signbit(delta[axis]);
            // Covers the rounding of the start, of the direction and of the tests themselves.
            const double slack = margin + 1e-4 + (std::abs(from[axis]) + std::abs(delta[axis]) + margin) * 0x1p-20;
            const double shift = std::copysign(slack, delta[axis]);
            probe.nearSide[axis] = 2 * axis + (falls ? 1 : 0);
            probe.nearStart[axis] = static_cast<float>(from[axis] + shift);
            probe.farStart[axis] = static_cast<float>(from[axis] - shift);
            // Finite, since 0 times infinity would poison the test.
            probe.inverse[axis] =
                1 / static_cast<float>(std::copysign(std::max(std::abs(delta[axis]), 1e-20), delta[axis]));
        }
        return probe;
    }

    std::vector<Node> m_nodes;
};

inline unsigned BoxTree::PortableLanes::test(const Node& node, const Probe& probe, float reach,
                                             std::array<float, kWidth>& entries) {
    using Floats = float __attribute__((vector_size(16)));
    using Masks = std::int32_t __attribute__((vector_size(16)));
    Masks met{};
    for (const std::size_t half : {0, 4}) {
        Floats enter{};
        Floats leave = enter + reach;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Floats near;
            Floats far;
            std::memcpy(&near, &node.sides[probe.nearSide[axis]][half], sizeof near);
            std::memcpy(&far, &node.sides[probe.nearSide[axis] ^ 1U][half], sizeof far);
            near = (near - probe.nearStart[axis]) * probe.inverse[axis];
            far = (far - probe.farStart[axis]) * probe.inverse[axis];
            enter = near > enter ? near : enter;
            leave = far < leave ? far : leave;
        }
        std::memcpy(&entries[half], &enter, sizeof enter);
        met |= (enter <= leave) & (half == 0 ? Masks{1, 2, 4, 8} : Masks{16, 32, 64, 128});
    }
    return static_cast<unsigned>(met[0] | met[1] | met[2] | met[3]);
}

} // namespace trichord
