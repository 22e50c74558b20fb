#include "editor/api/builds.h"

#include "core/compile/compile.h"

#include <chrono>

namespace trichord {

void Builds::compile(Level level) {
    job.start([this, level = std::move(level)](const Progress& progress) -> std::function<void()> {
        const auto start = std::chrono::steady_clock::now();
        std::optional<CompiledLevel> result = compileLevel(level, {.clipHulls = false}, progress);
        if (!result) {
            return nullptr;
        }
        auto build = std::make_shared<Build>();
        build->level = level;
        build->compiled = std::make_shared<const CompiledLevel>(std::move(*result));
        build->mesh = std::make_shared<const LevelMesh>(buildLevelMesh(*build->compiled));
        build->seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        return [this, build] {
            m_current = build;
            currentChanged();
        };
    });
}

void Builds::clear() {
    job.cancel();
    m_current.reset();
    currentChanged();
}

} // namespace trichord
