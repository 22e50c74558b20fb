#pragma once

#include "editor/api/editor_context.h"

#include <set>

namespace trichord {

/// The project's textures that the open level's landscapes name, which no face need use.
class TerrainTextures {
public:
    /// Loads them when the names or the project's textures have changed, and logs what is missing.
    const std::shared_ptr<const TextureSet>& of(EditorContext& context);

private:
    std::set<std::string> m_names;
    std::shared_ptr<const TextureSet> m_levelTextures;
    std::shared_ptr<const TextureSet> m_loaded;
};

} // namespace trichord
