#pragma once

#include "core/base/progress.h"
#include "core/compile/light/scene.h"

namespace trichord {

/// Where a face's luxels lie.
struct LuxelGrid {
    glm::ivec2 first{0};
    glm::ivec2 size{0};
    /// In `LuxelLayout`'s arrays, row by row. Empty for a face that gets no lightmap.
    Run luxels;
    /// Luxel (0, 0) in level space, and the steps to the next column and row.
    Vec3f origin{0};
    Vec3f across{0};
    Vec3f down{0};

    [[nodiscard]] Vec3f pointAt(int x, int y) const {
        return origin + across * static_cast<float>(x) + down * static_cast<float>(y);
    }
    [[nodiscard]] std::uint32_t luxelAt(int x, int y) const { return luxels.first + y * size.x + x; }
};

/// Every face's luxels. Where faces meet in a plane, the luxels that colour their common edge are lit once for both,
/// so that no seam shows; faces that a wall parts have no common edge, and share nothing.
struct LuxelLayout {
    static constexpr std::uint32_t kUnused = ~0U;

    /// Parallel to the faces.
    std::vector<LuxelGrid> grids;
    /// The luxel that is lit in place of each, often itself; `kUnused` for one that colours no part of its face.
    std::vector<std::uint32_t> owners;
    /// Roughly how far each lies outside its face; negative inside.
    std::vector<float> overhangs;
};

[[nodiscard]] LuxelLayout layOutLuxels(const LightScene& scene, const Progress& progress);

} // namespace trichord
