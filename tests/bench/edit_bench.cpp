// Times the compile that follows an edit, for new collision and faces. Prints one line for each edit: seconds, verdict.
#include "core/compile/compile.h"
#include "importers/map/map_reader.h"
#include "tests/support/brush_edits.h"

#include <fmt/format.h>

#include <chrono>

int main(int argc, char** argv) {
    using namespace trichord;
    Diagnostics diagnostics;
    const Result<Level> level = argc == 2 ? readMap(argv[1], diagnostics) : fail("usage: edit_bench MAP");
    if (!level) {
        fmt::print(stderr, "{}\n", describe(level.error()));
        return 1;
    }
    GeometryCache cache;
    const CompileOptions options{.threads = 2, .clipHulls = false, .cache = &cache};
    test::BrushEdits edits(*level, 1);
    for (int edit = 0; edit < 50; ++edit) {
        // Each edit starts from the level as it was saved, so that one leak does not colour all the rest.
        std::ignore = compileLevel(*level, options);
        const Level edited = edits.applyNext(*level);
        const auto start = std::chrono::steady_clock::now();
        const CompiledLevel compiled = compileLevel(edited, options).value_or(CompiledLevel());
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        fmt::print("{} {}\n", taken.count(), verdictName(compiled.verdict));
    }
    return 0;
}
