#pragma once

#include "core/base/hash_index.h"
#include "core/compile/compiled_level.h"

namespace trichord {

/// Numbers the distinct textures, whatever their letter case, and the distinct ways of applying them.
class SurfaceTable {
public:
    /// The mapping is kept at the precision of a BSP file, so that noise beyond it does not keep faces apart.
    std::uint32_t add(std::string_view texture, const TextureMapping& mapping, std::uint32_t keys);

    std::vector<std::string> textureNames;
    std::vector<Surface> surfaces;

private:
    std::uint32_t textureNumber(std::string_view name);

    HashIndex m_textureIndex;
    HashIndex m_surfaceIndex;
};

} // namespace trichord
