#pragma once

#include "core/terrain/chunks.h"

namespace trichord {

/// In level space.
struct ChunkVertex {
    glm::vec3 position;
    glm::vec3 normal;

    bool operator==(const ChunkVertex&) const = default;
};

/// The same vertices serve every shape that the chunk may have.
[[nodiscard]] std::vector<ChunkVertex> chunkVertices(const Terrain& terrain, const ChunkId& id);
/// Three for each triangle, anticlockwise from outside.
[[nodiscard]] std::vector<std::uint16_t> chunkIndices(const ChunkShape& shape);

} // namespace trichord
