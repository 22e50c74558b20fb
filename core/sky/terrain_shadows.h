#pragma once

#include "core/terrain/terrain.h"

namespace trichord {

/// Where the terrain shades itself and the flat ground, on a grid of one size whatever the terrain's.
class TerrainShadows {
public:
    static constexpr int kSide = 512;

    /// `changed` is as `TerrainChunks::follow` gives it.
    void follow(const Terrain& terrain, const std::optional<Box>& changed);
    /// Row by row, from 0 in shadow to 255 in the light. The rim is always lit.
    [[nodiscard]] std::vector<std::uint8_t> litBy(const Vec3& light) const;

    /// Of the square that the grid covers, in level units.
    [[nodiscard]] const Vec2& corner() const { return m_corner; }
    [[nodiscard]] double width() const { return m_width; }

private:
    Vec2 m_corner{0};
    double m_width = 1;
    /// At the middle of each cell.
    std::vector<float> m_heights = std::vector<float>(std::size_t{kSide} * kSide);
};

} // namespace trichord
