#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

/// How a surface is drawn; passes run in this order.
enum class SurfacePass : std::uint8_t { Opaque, CutOut, Liquid, Sky, Trigger };

/// A compiled level's faces, ready to upload. Building one needs no OpenGL, so a worker can do it.
struct LevelMesh {
    struct Vertex {
        glm::vec3 position;
        glm::vec2 texel;
        /// Brightness from the face's direction.
        float shade;

        bool operator==(const Vertex&) const = default;
    };
    struct Face {
        /// In `vertices`.
        Run corners;
        Box bounds;

        bool operator==(const Face&) const = default;
    };
    /// Everything that one draw call can show.
    struct Batch {
        SurfacePass pass = SurfacePass::Opaque;
        /// In lower case.
        std::string texture;
        std::vector<std::uint32_t> faces;

        bool operator==(const Batch&) const = default;
    };

    /// The corners of each face in turn.
    std::vector<Vertex> vertices;
    /// Parallel to `CompiledLevel::faces`.
    std::vector<Face> faces;
    /// Sorted by pass.
    std::vector<Batch> batches;

    bool operator==(const LevelMesh&) const = default;
};

[[nodiscard]] LevelMesh buildLevelMesh(const CompiledLevel& level);

/// The brightness of a surface under the viewport's fixed lights.
[[nodiscard]] float directionalShade(const Vec3& normal);

} // namespace trichord
