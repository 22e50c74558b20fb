#include "editor/api/builds.h"

#include "core/sim/collision/collision_level.h"
#include "editor/render/interim_light.h"

namespace trichord {
namespace {

template <typename Part>
void replaceIfDifferent(std::shared_ptr<const Part>& part, Part next) {
    if (!part || *part != next) {
        part = std::make_shared<const Part>(std::move(next));
    }
}

BuildStage stageAfter(const Build& build) {
    if (build.stage == BuildStage::Faces && !build.settings.light) {
        return BuildStage::ClipHulls;
    }
    if (build.stage == BuildStage::ClipHulls && !build.settings.vis) {
        return BuildStage::Finished;
    }
    return std::min(static_cast<BuildStage>(static_cast<int>(build.stage) + 1), BuildStage::Finished);
}

} // namespace

/// What one build leaves for the next. Only the job's thread touches it.
class Builds::Worker {
public:
    using Show = FunctionRef<void(const Build&)>;

    /// Shows each stage but the last, which it returns. Null if cancelled.
    const Build* run(const Level& level, const std::shared_ptr<const TextureSet>& textures, const BuildSettings& wanted,
                     const Progress& progress, Show show) {
        if (wanted.light != m_build.settings.light) {
            m_finished = {};
        }
        m_build.level = level;
        m_build.textures = textures;
        m_build.settings = wanted;
        const auto result = m_builder.build(level, *textures, wanted, progress, [&](const LevelBuild& stage) {
            take(stage);
            show(m_build);
        });
        if (!result) {
            return nullptr;
        }
        take(*result);
        return &m_build;
    }

private:
    struct Lit {
        std::shared_ptr<const CompiledLevel> geometry;
        std::shared_ptr<const Lighting> lighting;

        [[nodiscard]] Lighting carriedTo(const CompiledLevel& level) const {
            return carryLighting(*geometry, *lighting, level);
        }
    };

    void take(const LevelBuild& stage) {
        const bool relit = stage.lighting != m_build.lighting;
        static_cast<LevelBuild&>(m_build) = stage;
        const CompiledLevel& geometry = *stage.geometry;
        if (stage.stage == BuildStage::Faces) {
            m_build.collision = std::make_shared<const CollisionLevel>(stage.geometry);
            replaceIfDifferent(m_build.mesh, buildLevelMesh(geometry));
            m_shown = m_build.settings.light ? m_shown : Lit();
            light(m_shown.lighting ? m_shown.carriedTo(geometry) : Lighting{.fullBright = true});
        } else if (relit) {
            m_shown = {stage.geometry, stage.lighting};
            if (stage.stage == BuildStage::Finished) {
                m_finishedDraft = m_draft;
                m_finished = m_shown;
            } else if (m_draft = m_shown; m_finished.lighting) {
                m_shown.lighting = std::make_shared<const Lighting>(
                    refineDraft(*stage.lighting, m_finishedDraft.carriedTo(geometry), m_finished.carriedTo(geometry)));
            }
            light(*m_shown.lighting);
        }
    }

    void light(const Lighting& lighting) {
        if (lighting.fullBright) {
            m_build.lightmaps.reset();
        } else {
            replaceIfDifferent(m_build.lightmaps, buildLightAtlas(*m_build.geometry, lighting));
        }
    }

    LevelBuilder m_builder;
    Build m_build;
    /// The last light that was not merely carried over.
    Lit m_shown;
    Lit m_draft;
    /// The last light to be finished, and the draft of the same build.
    Lit m_finished;
    Lit m_finishedDraft;
};

Builds::Builds() : m_worker(std::make_shared<Worker>()) {}

void Builds::compile(Level level, std::shared_ptr<const TextureSet> textures) {
    m_pending = BuildStage::Faces;
    job.start([this, worker = m_worker, level = std::move(level), textures = std::move(textures),
               wanted = settings](const Progress& progress, const BackgroundJob::Deliver& deliver) {
        const auto adopting = [this](const Build& build) -> std::function<void()> {
            return [this, copy = std::make_shared<const Build>(build)] {
                m_current = copy;
                m_pending = stageAfter(*copy);
                currentChanged();
            };
        };
        const Build* finished =
            worker->run(level, textures, wanted, progress, [&](const Build& stage) { deliver(adopting(stage)); });
        return finished != nullptr ? adopting(*finished) : nullptr;
    });
}

void Builds::clear() {
    job.cancel();
    m_worker = std::make_shared<Worker>();
    m_current.reset();
    currentChanged();
}

std::optional<BuildStage> Builds::pendingStage() const {
    return job.busy() ? std::optional(m_pending) : std::nullopt;
}

} // namespace trichord
