// Times the compile that follows an edit, and prints one line for each edit.
#include "core/compile/level_builder.h"
#include "importers/map/map_reader.h"
#include "tests/support/brush_edits.h"

#include <fmt/format.h>

#include <chrono>

namespace trichord {
namespace {

/// Prints the seconds to new collision and faces, and the verdict.
void timeFaces(const Level& level) {
    GeometryCache cache;
    const CompileOptions options{.threads = 2, .clipHulls = false, .cache = &cache};
    test::BrushEdits edits(level, 1);
    for (int edit = 0; edit < 50; ++edit) {
        // Each edit starts from the level as it was saved, so that one leak does not colour all the rest.
        std::ignore = compileLevel(level, options);
        const Level edited = edits.applyNext(level);
        const auto start = std::chrono::steady_clock::now();
        const CompiledLevel compiled = compileLevel(edited, options).value_or(CompiledLevel());
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        fmt::print("{} {}\n", taken.count(), verdictName(compiled.verdict));
    }
}

/// Prints the seconds that full light takes as the editor reuses it, and anew.
void timeFullLight(const Level& level) {
    const BuildSettings settings{.vis = std::nullopt, .threads = 2};
    LevelBuilder builder;
    const auto build = [&](const Level& version) {
        return builder.build(version, {}, settings, {}, [](const LevelBuild&) {}).value_or(LevelBuild());
    };
    test::BrushEdits edits(level, 1);
    for (int edit = 0; edit < 5; ++edit) {
        build(level);
        const Level edited = edits.applyNext(level);
        const LevelBuild shown = build(edited);
        fmt::print("{} {}\n", shown.seconds.light,
                   withCleanLight(shown, edited, {}, settings).value_or(shown).seconds.light);
    }
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    Diagnostics diagnostics;
    const Result<Level> level = argc >= 2 ? readMap(argv[1], diagnostics) : fail("usage: edit_bench MAP [light]");
    if (!level) {
        fmt::print(stderr, "{}\n", describe(level.error()));
        return 1;
    }
    (argc > 2 ? timeFullLight : timeFaces)(*level);
    return 0;
}
