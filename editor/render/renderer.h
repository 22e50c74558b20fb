#pragma once

#include "editor/render/frame.h"

namespace trichord {

/// Draws with OpenGL 3.3 core. Its context must be current whenever it is made, used or destroyed.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    void draw(const Frame& frame, const Scene& scene);
    /// For the level and the brush edges, in the last frame.
    [[nodiscard]] std::size_t drawCalls() const;

private:
    class Passes;
    std::unique_ptr<Passes> m_passes;
};

} // namespace trichord
