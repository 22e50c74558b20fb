#pragma once

#include "core/compile/compile.h"
#include "core/compile/light/lighting.h"
#include "core/compile/vis/visibility.h"

namespace trichord {

struct BuildSettings {
    /// Nothing leaves the stage out.
    std::optional<VisQuality> vis = VisQuality::Full;
    std::optional<LightQuality> light = LightQuality::Full;
    /// 0 means one for each core.
    int threads = 0;

    bool operator==(const BuildSettings&) const = default;
};

/// In the order in which a build reaches them.
enum class BuildStage : std::uint8_t {
    /// Faces, collision and portals: enough to draw and to play.
    Faces,
    DraftLight,
    /// From here on an engine can run it.
    ClipHulls,
    Visibility,
    Finished,
};

struct StageSeconds {
    double faces = 0;
    double draftLight = 0;
    /// 0 in a build with no previews, where they are part of `faces`.
    double clipHulls = 0;
    double vis = 0;
    double light = 0;
};

/// A level as far as it has been built. Every stage of one build has the same faces and clusters.
struct LevelBuild {
    BuildStage stage = BuildStage::Faces;
    std::shared_ptr<const CompiledLevel> geometry;
    /// Null until their stage, and if the settings leave it out.
    std::shared_ptr<const Visibility> visibility;
    std::shared_ptr<const Lighting> lighting;
    /// Some of `lighting` came from an earlier build, so its rounding may differ from a clean compile's.
    bool lightReused = false;
    StageSeconds seconds;
    /// Those of every stage so far.
    Diagnostics diagnostics;
};

/// Runs the whole compiler once. Nothing only if cancelled.
[[nodiscard]] std::optional<LevelBuild> buildLevel(const Level& level, const TextureSet& textures,
                                                   const BuildSettings& settings, const Progress& progress = {});

/// Makes a finished build fit to be written, by tracing its light anew if any was reused. Nothing only if cancelled.
[[nodiscard]] std::optional<LevelBuild> withCleanLight(LevelBuild build, const Level& level, const TextureSet& textures,
                                                       const BuildSettings& settings, const Progress& progress = {});

/// Builds a level again and again as it is edited, reusing what it can. One build at a time.
class LevelBuilder {
public:
    using Preview = FunctionRef<void(const LevelBuild&)>;

    /// Calls `preview` at each earlier stage that adds something. Light is traced only where an edit can have changed
    /// it; `withCleanLight` turns the result into that of `buildLevel`.
    [[nodiscard]] std::optional<LevelBuild> build(const Level& level, const TextureSet& textures,
                                                  const BuildSettings& settings, const Progress& progress,
                                                  Preview preview);

private:
    GeometryCache m_geometry;
    LightCache m_draftLight;
    LightCache m_finishedLight;
    /// The last build that got as far as visibility.
    LevelBuild m_lastSeen;
    std::optional<VisQuality> m_lastVis;
};

} // namespace trichord
