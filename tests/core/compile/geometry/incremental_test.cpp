#include "importers/bsp/bsp_writer.h"
#include "importers/bsp/portal_file.h"
#include "importers/map/map_reader.h"
#include "tests/support/brush_edits.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"

namespace trichord::test {
namespace {

std::string everythingIn(const CompiledLevel& level) {
    std::string bytes =
        formatBsp(level, {}, BspFormat::Bsp2) + formatPortalFile(level) + formatPointFile(level.leakTrail);
    for (const Vec3& corner : level.collisionCorners) {
        bytes.append(static_cast<const char*>(static_cast<const void*>(&corner)), sizeof corner);
    }
    for (const Diagnostic& diagnostic : level.diagnostics) {
        bytes += describe(diagnostic);
    }
    return bytes;
}

/// Moves, deletes, copies and retextures brushes, undoes, and cancels a compile now and then.
void expectEditsMatchCleanCompiles(const std::filesystem::path& map, int editCount) {
    Diagnostics diagnostics;
    std::vector<Level> history{readMap(map, diagnostics).value()};
    BrushEdits moves(history.front(), 7);
    std::mt19937 random(7);
    GeometryCache cache;
    for (int edit = 0; edit < editCount; ++edit) {
        SCOPED_TRACE("edit " + std::to_string(edit));
        Level level = history.back();
        BrushId id;
        while (level.brushes.find(id) == nullptr) {
            id = {static_cast<std::uint32_t>(random() % level.lastId + 1)};
        }
        Brush brush = *level.brushes.find(id);
        brush.faces.front().texture = edit % 2 == 0 ? "skip" : "other";
        switch (random() % 8) {
        case 0:
            level.brushes.erase(id);
            break;
        case 1:
            level.add(brush);
            break;
        case 2:
            level.brushes.set(id, brush);
            break;
        case 3:
            level = history[random() % history.size()];
            break;
        default:
            level = moves.applyNext(level);
        }
        history.push_back(level);

        if (edit % 5 == 4) {
            Progress progress([&](std::string_view, double fraction) {
                if (fraction > (edit % 2 == 0 ? 0.05 : 0.3)) {
                    progress.cancel();
                }
            });
            EXPECT_FALSE(compileLevel(level, {.cache = &cache}, progress));
        }
        for (const bool clipHulls : {false, true}) {
            ASSERT_TRUE(everythingIn(compileLevel(level, {.clipHulls = clipHulls, .cache = &cache}).value()) ==
                        everythingIn(compileLevel(level, {.clipHulls = clipHulls}).value()));
        }
    }
}

TEST(Incremental, ASubtractiveLevelMatchesACleanCompileAfterEveryEdit) {
    expectEditsMatchCleanCompiles(sourceDir() / "samples/mine/levels/mine.map", 40);
}

TEST(Incremental, ARealLevelMatchesACleanCompileAfterEveryEdit) {
    REQUIRE_SHARED_FILES();
    expectEditsMatchCleanCompiles(sharedDir() / "data/maps/librequake/lq1/maps/src/e0/lq_e0m1.map", 30);
}

} // namespace
} // namespace trichord::test
