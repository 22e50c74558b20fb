#pragma once

#include "core/compile/csg/solid.h"

namespace trichord {

struct Fragment {
    Polygon polygon;
    const Side* side = nullptr;
    const Solid* solid = nullptr;
};

/// Remembers the fragments of one set of solids, so that after an edit only the solids near it are clipped again.
class FragmentCache {
public:
    /// How a new set of solids relates to the remembered one.
    struct Match {
        std::vector<std::uint64_t> hashes;
        /// For each solid: where it was, if neither it nor anything that it touches has changed.
        std::vector<std::optional<std::uint32_t>> earlier;
    };

    [[nodiscard]] Match match(const SolidSet& solids) const;
    /// Appends the remembered fragments of the solid that was at `earlier`, as fragments of `solid`.
    void recall(std::uint32_t earlier, const Solid& solid, Arena& storage, std::vector<Fragment>& out) const;
    /// The fragments are in the order of their solids.
    void remember(const SolidSet& solids, const Match& match, std::span<const Fragment> fragments);

private:
    struct Entry {
        std::uint64_t hash = 0;
        Box bounds;
        Run pieces;
    };
    struct Piece {
        std::uint32_t side = 0;
        Run corners;
    };

    std::vector<Entry> m_entries;
    std::vector<Piece> m_pieces;
    std::vector<Vec3> m_corners;
};

} // namespace trichord
