#include "tests/importers/games/game_support.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

constexpr const char* kEngine = "/usr/games/dsda-doom";
constexpr const char* kFreedoom = "/usr/share/games/doom/freedoom2.wad";

struct EngineRun {
    ShellResult result;
    /// What the engine says that it made of each line of the patch.
    std::string log;
};

/// Plays a second of standing still in the first map.
EngineRun playWith(const std::string& patch) {
    TempDir dir;
    const std::string demo = std::string("\x6d\2\1\1\0\0\0\0\0\1\0\0\0", 13) + std::string(35 * 4, '\0') + '\x80';
    const std::string log = (dir.path() / "patch.log").string();
    EngineRun run{runProgram({"env",
                              "-C",
                              dir.path(),
                              "HOME=" + dir.path().string(),
                              "XDG_DATA_HOME=" + dir.path().string(),
                              "SDL_VIDEODRIVER=dummy",
                              "SDL_AUDIODRIVER=dummy",
                              "timeout",
                              "120",
                              kEngine,
                              "-iwad",
                              kFreedoom,
                              "-deh",
                              dir.write("ours.deh", patch),
                              "-dehout",
                              log,
                              "-nosound",
                              "-nodraw",
                              "-no_message_box",
                              "-complevel",
                              "21",
                              "-fastdemo",
                              dir.write("still.lmp", demo)})};
    run.log = must(readFile(log));
    run.log.erase(0, run.log.find("ours.deh"));
    return run;
}

TEST(DsdaDoom, LoadsExportedPatchesAndRefusesABadOne) {
    if (!std::filesystem::exists(kEngine) || !std::filesystem::exists(kFreedoom)) {
        ASSERT_FALSE(runningInCi()) << "CI needs dsda-doom and freedoom";
        GTEST_SKIP() << "needs dsda-doom and freedoom";
    }
    Imported rows = importPatch(R"(state 316 { FATB A 2 A_SeekTracer(0, 8.4375) }
auto thing Dart : thing 34 { speed 15 states {
    spawn: DART A 3 { A_FindTracer(90.0, 4) A_JumpIfTracerInSight(Chase) } loop
    chase: DART B 1 A_SeekTracer(4.0, 12.5) loop } })",
                                kDh);
    // What is appended to a patch that ends in a section must still be read.
    const std::string existing =
        "Frame 316\nArgs5 = 3\n\n[CODEPTR]\nFRAME 316 = SpawnObject\n\n[STRINGS]\nGOTARMOR = Yes";
    for (const std::string& patch : {rows.exported(kDeh), rows.exported(kDeh, existing)}) {
        const EngineRun run = playWith(patch);
        EXPECT_EQ(run.result.status, 0);
        EXPECT_CONTAINS(run.result.output, "Timed 35 gametics");
        for (const char* line :
             {"args[1] = 552960", "args[1] = 819200", "to states[316]", "applied A_FindTracer",
              "applied A_JumpIfTracerInSight", "applied A_RadiusDamage", "0f0000 to Speed(151)", "DART"}) {
            EXPECT_CONTAINS(run.log, line);
        }
        for (const char* complaint :
             {"Invalid", "Bad ", "Could not", "Unmatched Block: 'Frame", "Unmatched Block: 'Args"}) {
            EXPECT_FALSE(containsText(run.log, complaint)) << run.log;
        }
    }
    const EngineRun refused = playWith(rows.exported(kDeh) + "\nFrame 316\nArgs3 = 1\n");
    EXPECT_NE(refused.result.status, 0);
    EXPECT_FALSE(containsText(refused.result.output, "Timed 35 gametics"));
    EXPECT_CONTAINS(playWith(rows.exported(kDeh) + "\n[CODEPTR]\nFRAME 316 = A_SeekTracer\n").log, "Invalid");
}

} // namespace
} // namespace trichord::test
