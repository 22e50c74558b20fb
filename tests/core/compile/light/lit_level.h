#pragma once

#include "core/compile/light/lighting.h"
#include "tests/support/levels.h"

#include <gtest/gtest.h>

namespace trichord::test {

using Keys = std::vector<Property>;

constexpr Vec3 kUp{0, 0, 1};

/// A level and its lightmaps, read the way an engine draws them.
class LitLevel {
public:
    explicit LitLevel(const LevelMaker& maker, LightQuality quality = LightQuality::Full,
                      const TextureSet& textures = {});

    /// Filtered between luxels. With no style, all are on.
    [[nodiscard]] Vec3 colourOn(std::size_t face, const Vec3& point, std::optional<int> style = {}) const;
    /// The faces that hold the point and look that way.
    [[nodiscard]] std::vector<std::size_t> facesAt(const Vec3& point, const Vec3& normal = kUp) const;
    /// Throws if no face is there.
    [[nodiscard]] Vec3 colourAt(const Vec3& point, const Vec3& normal = kUp, std::optional<int> style = {}) const;
    [[nodiscard]] double at(const Vec3& point, const Vec3& normal = kUp, std::optional<int> style = {}) const;

    CompiledLevel level;
    Lighting lighting;
};

/// A room with its floor at 0, from -512 to 512 and 256 high, with a start in one corner.
[[nodiscard]] LevelMaker hall(const Keys& worldKeys = {}, const std::string& walls = "wall",
                              const std::string& ceiling = "wall");
/// The same, with sky for walls and ceiling.
[[nodiscard]] LevelMaker yard(const Keys& worldKeys = {});

} // namespace trichord::test
