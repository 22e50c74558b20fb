#pragma once

#include "core/model/texture.h"
#include "editor/render/camera.h"
#include "editor/render/level_mesh.h"
#include "editor/render/scene.h"

#include <memory>

namespace trichord {

struct Frame {
    Camera camera;
    /// In device-independent pixels.
    Vec2 size{1};
    double pixelRatio = 1;
    /// Either may be null. Each is uploaded when its pointer changes.
    std::shared_ptr<const LevelMesh> level;
    std::shared_ptr<const TextureSet> textures;
    bool showTriggers = true;
};

/// What the level cost to draw.
struct FrameCounts {
    std::size_t triangles = 0;
    std::size_t drawCalls = 0;
};

/// Draws with OpenGL 3.3 core. Its context must be current whenever it is made, used or destroyed.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    FrameCounts draw(const Frame& frame, const Scene& scene);

private:
    class Passes;
    std::unique_ptr<Passes> m_passes;
};

} // namespace trichord
