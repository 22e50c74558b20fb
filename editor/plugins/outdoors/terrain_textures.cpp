#include "editor/plugins/outdoors/terrain_textures.h"

#include "core/terrain/terrain.h"
#include "importers/wad/texture_loader.h"

namespace trichord {
namespace {

constexpr const char* kSpeaker = "Terrain textures";

} // namespace

const std::shared_ptr<const TextureSet>& TerrainTextures::of(EditorContext& context) {
    const Workspace& workspace = context.workspace;
    std::set<std::string> names;
    if (const std::shared_ptr<const Terrain>& terrain = workspace.terrain()) {
        names.insert(terrain->groundTexture());
        for (const TerrainPatch& patch : terrain->patches()) {
            names.insert({patch.placement.texture, patch.placement.treeTexture});
        }
        names.erase("");
    }
    if (names == m_names && (names.empty() || m_levelTextures == workspace.textures())) {
        return m_loaded;
    }
    m_names = std::move(names);
    m_levelTextures = workspace.textures();
    // The loader reads what faces use.
    Level user = workspace.level();
    user.brushes = {};
    for (const std::string& name : m_names) {
        user.add(Brush{user.worldspawn(), {{.texture = name}}});
    }
    Diagnostics diagnostics;
    m_loaded =
        std::make_shared<TextureSet>(loadTextures(user, textureSearchOf(*workspace.project().settings), diagnostics));
    context.log.clear(kSpeaker);
    context.log.add(kSpeaker, diagnostics);
    return m_loaded;
}

} // namespace trichord
