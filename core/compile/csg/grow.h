#pragma once

#include "core/base/progress.h"
#include "core/compile/csg/solid.h"

namespace trichord {

/// A bit for each of a solid's sides. Those past the 64th share the last bit.
using SideBits = std::uint64_t;
constexpr SideBits kAllSides = ~SideBits{0};

[[nodiscard]] constexpr SideBits bitOf(std::size_t side) {
    return SideBits{1} << std::min<std::size_t>(side, 63);
}

/// For each solid with a side in `exposed`, the places where the origin of the box `mover` makes the two overlap.
[[nodiscard]] SolidSet growSolids(std::span<const Solid> solids, std::span<const SideBits> exposed, const Box& mover,
                                  ArenaPool& pool, const Progress& progress);

} // namespace trichord
