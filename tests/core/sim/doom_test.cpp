#include "tests/core/sim/doom_support.h"

namespace trichord::test {
namespace {

using doom::kUnit;

template <typename Word>
std::uint32_t crcOfWords(std::span<const Word> words) {
    std::uint32_t crc = ~0U;
    for (const Word word : words) {
        crc ^= static_cast<std::uint32_t>(word);
        for (int bit = 0; bit < 32; ++bit) {
            crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320);
        }
    }
    return ~crc;
}

ValueRecord fieldsOfTrace(const DoomCsvRow& flight) {
    const ValueRecord frame{{"duration", flight.at("duration")},
                            {"action", flight.at("function") == "Tracer" ? "tracer" : "seek_tracer"},
                            {"threshold", flight.at("args1")},
                            {"max_turn", flight.at("args2")}};
    return {{"speed", std::stod(flight.at("speed")) / kUnit}, {"frames", ValueList{frame, frame}}};
}

TEST(DoomSeekers, TheTablesAreTheEngines) {
    EXPECT_EQ(crcOfWords(doom::sineTable()), 0x2fe055daU);
    EXPECT_EQ(crcOfWords(doom::arctangentTable()), 0xee42ab92U);
}

TEST(DoomSeekers, BearingsDistancesAndDegreesAreTheEngines) {
    REQUIRE_SHARED_FILES();
    for (const DoomCsvRow& row : readDoomCsv("bearing-distance.csv")) {
        const int dx = std::stoi(row.at("dx"));
        const int dy = std::stoi(row.at("dy"));
        EXPECT_EQ(doom::bearing(dx, dy), std::stoll(row.at("bearing"))) << dx << ' ' << dy;
        EXPECT_EQ(doom::roughDistance(dx, dy), std::stoll(row.at("distance"))) << dx << ' ' << dy;
    }
    for (const DoomCsvRow& row : readDoomCsv("degrees-to-angle.csv")) {
        EXPECT_EQ(doom::angleOfDegrees(std::stoll(row.at("fixed_degrees"))), std::stoll(row.at("angle")));
    }
}

TEST(DoomSeekers, EveryTraceMatchesOnEveryIntegerOfEveryTicAtAnyStepRate) {
    REQUIRE_SHARED_FILES();
    const std::vector<DoomCsvRow> flights = readDoomCsv("traces/scenarios.csv");
    ASSERT_EQ(flights.size(), 31U);
    for (const DoomCsvRow& flight : flights) {
        for (const int stepHz : {35, 60, 144}) {
            EXPECT_EQ(compareWithTrace(flight, fieldsOfTrace(flight), stepHz), 71);
        }
        if (flight.at("target_dies_tic") == "-1") {
            EXPECT_EQ(compareWithTrace(flight, fieldsOfTrace(flight), 15), 31);
        }
    }
}

/// One missile, fired along +x from the origin at Drones.
struct DoomShot {
    DoomShot(WorldSetup setup, const std::vector<Vec3>& drones) : world(std::move(setup)) {
        const ActorId ship = must(world.spawn({.row = "Coaster"}));
        for (const Vec3& position : drones) {
            must(world.spawn({.kind = ActorKind::Robot, .pose = {position}}));
        }
        world.setControls(ship, {.fire = 1});
        world.setControls(ship, {});
    }

    std::string story() {
        runFor(world, 3.2);
        std::string text;
        for (const Event& event : world.takeEvents()) {
            text += describe(event) + '\n';
        }
        return text;
    }

    World world;
};

ValueRecord searchingFrames(std::int64_t fovDegrees, int blocks) {
    const ValueRecord find{{"duration", 0}, {"action", "find_tracer"}, {"fov", fovDegrees * kUnit}, {"blocks", blocks}};
    return {{"starts_locked", false}, {"frames", ValueList{ValueRecord{{"duration", 1}}, find}}};
}

TEST(DoomSeekers, FindTracerWalksRingsOfCellsWithinItsWedge) {
    // In the third ring, south comes before east and north, however near they are.
    const std::vector<Vec3> drones{{10, 390, 0}, {390, 0, 0}, {400, -380, 0}, {-600, -600, 0}};
    EXPECT_CONTAINS(DoomShot(doomSetup(searchingFrames(0, 10)), drones).story(), "locked Drone 3");
    EXPECT_CONTAINS(DoomShot(doomSetup(searchingFrames(80, 10)), drones).story(), "locked Drone 2");
    EXPECT_CONTAINS(DoomShot(doomSetup(searchingFrames(80, 10)), {{300, 300, 0}}).story(), "off a 40° cone");
    EXPECT_CONTAINS(DoomShot(doomSetup(searchingFrames(0, 2)), {{600, 400, 0}}).story(), "never locked");
    EXPECT_CONTAINS(DoomShot(doomSetup(searchingFrames(0, 3)), {{600, 400, 0}}).story(), "locked Drone 1");
    WorldSetup walled = doomSetup(searchingFrames(0, 10));
    walled.level = boxes({{{-2000, 40, -500}, {2000, 50, 500}}});
    EXPECT_CONTAINS(DoomShot(walled, {{500, 150, 0}}).story(), "never locked: no line of sight");
    EXPECT_CONTAINS(DoomShot(doomSetup({{"starts_locked", false}}), drones).story(), "no frame calls find_tracer");
}

TEST(DoomSeekers, LaunchingShortensTheFirstFrameAndAdvancesHalfATic) {
    std::set<std::int64_t> countdowns;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        WorldSetup setup = doomSetup({{"frames", ValueList{ValueRecord{{"duration", 6}}}}});
        setup.seed = seed;
        setup.rules.doomScale = 2;
        World world(setup);
        const Actor& shot = *world.find(must(world.spawn({.kind = ActorKind::Shot, .row = "Test"})));
        countdowns.insert(doom::Missile::of(shot.shot.guidance).countdown);
        EXPECT_EQ(shot.position * 32768.0, Vec3(655350 / 2, 125, 0));
        EXPECT_NEAR(glm::length(shot.velocity), 700, 0.1);
    }
    EXPECT_EQ(countdowns, (std::set<std::int64_t>{3, 4, 5, 6}));
}

TEST(DoomSeekers, TracerSmokesAndHomesOnlyInPhase) {
    int homed = 0;
    for (int offset = 0; offset < 4; ++offset) {
        DoomShot shot(doomSetup({{"frames", ValueList{ValueRecord{{"action", "tracer"}}}}, {"gametic_offset", offset}}),
                      {{400, 300, 0}});
        const bool homes = !containsText(shot.story(), "never homed: tracer acts on every fourth gametic");
        const auto puffs = std::ranges::count(shot.world.explosions(), Visual::Smoke, &Explosion::visual);
        EXPECT_NEAR(static_cast<double>(puffs), homes ? 26 : 0, 1);
        homed += homes ? 1 : 0;
    }
    EXPECT_EQ(homed, 2);
}

TEST(DoomSeekers, FramesStopJumpAndAreRefusedWhenFaulty) {
    const auto story = [](const ValueList& frames) {
        return DoomShot(doomSetup({{"frames", frames}}), {{0, 200, 0}}).story();
    };
    const ValueRecord idle{{"action", "none"}};
    EXPECT_CONTAINS(story({ValueRecord{{"max_turn", 2 * kUnit}}}), "turning 2° every 2 tics: a circle 1146 units wide");
    EXPECT_CONTAINS(story({ValueRecord{{"stop", true}}}), "reached its last frame");
    EXPECT_CONTAINS(story({idle}), "no frame calls seek_tracer or tracer");
    EXPECT_CONTAINS(story({idle, ValueRecord{{"action", "none"}, {"duration", -1}}, ValueRecord()}),
                    "before it first steered");
    EXPECT_CONTAINS(story({ValueRecord{{"duration", 0}}}), "row \"Test\": doom.frames loop without taking any time");
    EXPECT_CONTAINS(story({ValueRecord{{"next", 5}}}), "go to frame 5, but there are only 1");
    for (const std::int64_t fov : {0, 90}) {
        const ValueRecord jump{{"action", "jump_if_tracer_in_sight"}, {"fov", fov * kUnit}, {"jump", 1}, {"next", 0}};
        EXPECT_EQ(containsText(story({jump, ValueRecord{{"action", "clear_tracer"}}}), "called clear_tracer"),
                  fov == 0);
    }
}

} // namespace
} // namespace trichord::test
