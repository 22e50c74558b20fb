#pragma once

#include "editor/api/background_job.h"
#include "editor/render/level_mesh.h"

namespace trichord {

struct Build {
    /// The snapshot that was compiled.
    Level level;
    std::shared_ptr<const CompiledLevel> compiled;
    std::shared_ptr<const LevelMesh> mesh;
    double seconds = 0;
};

/// Compiles snapshots in the background. The last finished build stays current until a newer one finishes.
class Builds {
public:
    void compile(Level level);
    /// Cancels, and drops the current build, as when another level is opened.
    void clear();

    /// Null until a build has finished.
    [[nodiscard]] const std::shared_ptr<const Build>& current() const { return m_current; }
    [[nodiscard]] const CompiledLevel* compiled() const { return m_current ? m_current->compiled.get() : nullptr; }

    Signal<> currentChanged;
    BackgroundJob job;

private:
    std::shared_ptr<const Build> m_current;
};

} // namespace trichord
