#pragma once

#include "core/compile/level_builder.h"
#include "editor/api/background_job.h"
#include "editor/render/level_mesh.h"
#include "editor/render/light_atlas.h"

namespace trichord {

class CollisionLevel;

/// One stage of a build, with what the viewport and Play need of it. A part that a stage or an edit did not change
/// keeps its pointer where that saves an upload.
struct Build : LevelBuild {
    /// What was compiled.
    Level level;
    std::shared_ptr<const TextureSet> textures;
    BuildSettings settings;

    std::shared_ptr<const CollisionLevel> collision;
    std::shared_ptr<const LevelMesh> mesh;
    /// Until the last stage, the best guess at the finished light. Null for a level that is drawn without lightmaps.
    std::shared_ptr<const LightAtlas> lightmaps;

    [[nodiscard]] bool isOf(const Level& snapshot) const {
        return snapshot.brushes.sharesAllWith(level.brushes) && snapshot.entities.sharesAllWith(level.entities);
    }
};

/// Compiles snapshots in the background. Each stage becomes the current build as soon as it is done.
class Builds {
public:
    Builds();

    /// Cancels the build in progress.
    void compile(Level level, std::shared_ptr<const TextureSet> textures);
    /// Cancels, and drops the current build, as when another level is opened.
    void clear();

    /// Null until a build has its faces.
    [[nodiscard]] const std::shared_ptr<const Build>& current() const { return m_current; }
    [[nodiscard]] const CompiledLevel* compiled() const { return m_current ? m_current->geometry.get() : nullptr; }
    /// The stage that the build in progress is working toward.
    [[nodiscard]] std::optional<BuildStage> pendingStage() const;

    /// For the builds that start from now on.
    BuildSettings settings;
    Signal<> currentChanged;
    BackgroundJob job;
    /// Writes BSP files. It is apart from `job`, so that an edit does not cancel it.
    BackgroundJob writing;

private:
    class Worker;

    std::shared_ptr<Worker> m_worker;
    std::shared_ptr<const Build> m_current;
    BuildStage m_pending = BuildStage::Faces;
};

} // namespace trichord
