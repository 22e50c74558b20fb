#pragma once

#include "core/compile/tree/splitter.h"

namespace trichord {

enum class TreeEffort : std::uint8_t {
    /// For a tree that is used once and thrown away.
    Quick,
    /// For a tree that is shipped.
    Careful,
};

struct SplitChoice {
    /// Faces up its axis.
    Plane plane;
    /// Of the splitters that the plane came from; nothing for a plane chosen only to halve the work.
    std::optional<std::uint32_t> planeNumber;
};

/// The plane that promises a small tree and compact clusters. Coplanar splitters must be next to one another.
[[nodiscard]] SplitChoice chooseSplit(std::span<const Splitter> splitters, TreeEffort effort, Arena& scratch);

} // namespace trichord
