#pragma once

#include "core/geometry/box.h"
#include "core/model/model_use.h"
#include "core/model/rgba_image.h"

#include <glm/mat3x3.hpp>

#include <array>

namespace trichord {

struct ModelVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    /// From the texture's top left.
    glm::vec2 uv{0};
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
};

/// Triangles of one material.
struct ModelPart {
    std::string name;
    std::string material;
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
    /// Multiplies the texture.
    Vec3 color{1};
    double opacity = 1;
    /// As the file gives it. `texture` is null if it was not found.
    std::string textureName;
    std::shared_ptr<const RgbaImage> texture;
    /// The texture's clear pixels are holes.
    bool cutOut = false;
    bool takesRowColor = false;
    /// Unshaded.
    bool glows = false;
};

/// How a model's coordinates stand.
struct ModelAxes {
    /// The file's axis that its format calls up.
    UpAxis up = UpAxis::Z;
    /// The file's (x, y, z) is held as (x, z, -y), as Assimp turns the formats whose Z is up.
    bool heldYUp = false;
    /// Degrees to the left that bring the format's front to +x, once it stands upright.
    double noseYaw = 0;
    /// 1 unless the file says otherwise, as an FBX does.
    double metresPerUnit = 1;
};

/// A loaded or built-in model, in its first frame.
struct ModelAsset {
    std::vector<ModelPart> parts;
    ModelAxes axes;
    /// Made to the unit sphere about its origin, and so never fitted.
    bool builtIn = false;
    Box bounds;
    /// From the centre of `bounds` to the farthest vertex.
    double reach = 0;

    /// Sets `bounds` and `reach`.
    void measure();
    [[nodiscard]] std::size_t vertexCount() const;
    [[nodiscard]] std::size_t triangleCount() const;
};

/// From a model's coordinates to those of what it shows: x ahead, y to the left and z up, in level units.
struct ModelFit {
    glm::dmat3 linear{1};
    Vec3 offset{0};

    [[nodiscard]] Vec3 apply(const Vec3& point) const { return linear * point + offset; }
};

/// With no scale, the model is centred and fills the sphere of that radius. With one, it keeps its own origin.
[[nodiscard]] ModelFit fitModel(const ModelAsset& asset, const ModelUse& use, double radius);

[[nodiscard]] bool namesPart(std::string_view name, const ModelPart& part);
/// The last colour that `use` gives the part, or null.
[[nodiscard]] const Vec3* paintedColor(const ModelUse& use, const ModelPart& part);

} // namespace trichord
