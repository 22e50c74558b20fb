#pragma once

#include "core/base/progress.h"
#include "core/compile/compiled_level.h"
#include "core/compile/vis/bit_matrix.h"

namespace trichord {

enum class VisQuality : std::uint8_t {
    /// Hides only what no chain of portals that face away from the viewer leads to.
    Fast,
    Full,
};

enum class Instructions : std::uint8_t {
    /// The widest that this processor has.
    Best,
    /// Those that every processor of its family has.
    Baseline,
};

/// The result is the same for any `threads` and `instructions`.
struct VisOptions {
    VisQuality quality = VisQuality::Full;
    /// 0 means one for each core.
    int threads = 0;
    Instructions instructions = Instructions::Best;
};

/// Loudness of water, sky, slime and lava, in the order of a BSP file.
using AmbientLevels = std::array<std::uint8_t, 4>;

/// The potentially visible sets. Empty for a level that is not sealed, where everything is drawn.
struct Visibility {
    /// Whether some point of one cluster may see some point of another. Symmetric.
    BitMatrix clusters;
    /// For each cluster.
    std::vector<AmbientLevels> ambience;

    [[nodiscard]] bool empty() const { return clusters.size() == 0; }
    /// From solid space, cluster -1, everything is seen.
    [[nodiscard]] bool sees(std::int32_t from, std::int32_t to) const {
        return empty() || from < 0 || (to >= 0 && clusters.at(from, to));
    }

    bool operator==(const Visibility&) const = default;
};

/// Nothing only if cancelled.
[[nodiscard]] std::optional<Visibility> computeVisibility(const CompiledLevel& level, const VisOptions& options = {},
                                                          const Progress& progress = {});

/// The world's leafs that an engine would draw from the point, in order. They change only with the point's cluster.
[[nodiscard]] std::vector<std::uint32_t> leafsDrawnFrom(const CompiledLevel& level, const Visibility& visibility,
                                                        const Vec3& eye);
/// The faces of those leafs, in order and each once.
[[nodiscard]] std::vector<std::uint32_t> facesDrawnFrom(const CompiledLevel& level, const Visibility& visibility,
                                                        const Vec3& eye);

} // namespace trichord
