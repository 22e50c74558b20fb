#pragma once

#include "core/model/texture.h"
#include "editor/render/culling.h"
#include "editor/render/light_atlas.h"

namespace trichord {

enum class Shading : std::uint8_t {
    /// Without lightmaps, this and `LightOnly` look like `Unlit`.
    Lit,
    LightOnly,
    Unlit,
    Wireframe,
    /// For a view that draws something else in the level's place.
    Hidden,
};

/// How to draw the level once.
struct Frame {
    Camera camera;
    /// In device-independent pixels.
    Vec2 size{1};
    double pixelRatio = 1;
    /// Any may be null. Each is uploaded when its pointer changes.
    std::shared_ptr<const LevelMesh> level;
    std::shared_ptr<const TextureSet> textures;
    std::shared_ptr<const LightAtlas> lightmaps;
    /// The faces to draw, and those to show as faint outlines only. Each is empty or parallel to the mesh's.
    FaceSet drawn;
    FaceSet ghosts;
    Shading shading = Shading::Lit;
    /// Moves liquids, sky and light styles. With none they are at rest.
    std::optional<double> seconds;
    bool brighten = false;
    bool showTriggers = true;
};

} // namespace trichord
