#pragma once

#include "core/model/texture.h"
#include "editor/render/culling.h"
#include "editor/render/light_atlas.h"

#include <functional>

namespace trichord {

struct Atmosphere;
struct ModelAsset;
class WireBuffer;

enum class Shading : std::uint8_t {
    /// Without lightmaps, this and `LightOnly` look like `Unlit`.
    Lit,
    LightOnly,
    Unlit,
    Wireframe,
    /// For a view that draws something else in the level's place.
    Hidden,
};

/// A brush entity that is not where it was built.
struct MovedFaces {
    /// In the mesh's.
    Run faces;
    Vec3 offset{0};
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
    /// Drawn whole, as well as `drawn`.
    std::vector<MovedFaces> moved;
    /// Gives a file's model, or null for the built-in shape in its place. It may be empty.
    std::function<std::shared_ptr<const ModelAsset>(const std::string&)> findModel;
    /// Brush edges, or null. It is the same buffer in every frame.
    const WireBuffer* wires = nullptr;
    /// The spacing of a grid on the level's surfaces, or 0.
    double surfaceGrid = 0;
    /// Light and fog. The renderer fills it in, from the scene's environment.
    std::shared_ptr<const Atmosphere> atmosphere;
};

} // namespace trichord
