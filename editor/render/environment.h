#pragma once

#include "core/sky/daylight.h"
#include "core/sky/life.h"
#include "core/sky/weather.h"

#include <functional>
#include <memory>
#include <optional>

namespace trichord {

class Terrain;
struct TextureSet;

struct TerrainCounts {
    /// With those of the trees and the flat ground.
    std::size_t triangles = 0;
    /// Chunks that were sent to OpenGL.
    std::size_t uploads = 0;
};

/// What surrounds a level, and the switches that apply to the whole picture.
struct Environment {
    /// Without it there is no sky, and the level has only its own light.
    std::shared_ptr<const Terrain> terrain;
    /// Those that its landscapes name. May be null.
    std::shared_ptr<const TextureSet> terrainTextures;
    Weather weather;
    /// The lightmaps hold a sun of their own, which must not shine through the night.
    bool hasBakedSun = false;
    bool textures = true;
    bool backFaceCulling = true;
    bool flare = true;
    /// Shown on the ground.
    std::optional<LifeBoard> life;
    /// Called after each frame that has terrain. It may be empty.
    std::function<void(const TerrainCounts&)> report;
};

/// What every shader is told of the environment.
struct Atmosphere {
    static constexpr int kShadowUnit = 3;
    /// The sky is seen through a layer of fog this deep, in level units.
    static constexpr double kFogDepth = 8000;

    /// Only under a sky.
    std::optional<Daylight> daylight;
    Fog fog;
    bool textures = true;
    /// How much of their lightmaps the faces under the open sky show.
    double lampsInTheOpen = 1;
    /// What positions are measured from on their way to the screen.
    glm::vec3 origin{0};
    /// The corner of the square that the terrain's shadows cover, and 1 over its width.
    glm::vec3 shadowPlace{0};
};

} // namespace trichord
