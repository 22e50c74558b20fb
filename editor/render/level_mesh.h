#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

/// How a surface is drawn; passes run in this order.
enum class SurfacePass : std::uint8_t { Opaque, CutOut, Sky, Trigger };

/// A compiled level as triangles, ready to upload. Building one needs no OpenGL, so a worker can do it.
struct LevelMesh {
    struct Vertex {
        glm::vec3 position;
        glm::vec2 texel;
        /// Brightness from the face's direction.
        float shade;
    };
    /// The part of a batch that lies in one chunk.
    struct Piece {
        std::uint32_t chunk = 0;
        Run indices;
    };
    /// Everything that one draw call can show.
    struct Batch {
        SurfacePass pass = SurfacePass::Opaque;
        /// In lower case.
        std::string texture;
        std::vector<Piece> pieces;
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// The bounds of each group of faces that is culled as one.
    std::vector<Box> chunks;
    /// Sorted by pass.
    std::vector<Batch> batches;
};

[[nodiscard]] LevelMesh buildLevelMesh(const CompiledLevel& level);

/// The brightness of a surface under the viewport's fixed lights.
[[nodiscard]] float directionalShade(const Vec3& normal);

} // namespace trichord
