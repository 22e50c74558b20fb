#include "core/sim/expect/expectation_checker.h"
#include "tests/importers/scenario/scenario_support.h"

namespace trichord::test {
namespace {

/// Missiles leave at 0, 0.5 and 1 s, and the third kills the Hulk. The coaster keeps its speed.
std::string volleyExpecting(const std::string& expectation) {
    return R"({"seconds": 3, "rows": {"ships": [{"Name": "Ice", "drag": 0}]}, "actors": [
        {"name": "pilot", "ship": "Pyro-GL", "position": [0, 0, 0], "controls": [{"fire": 1}, {"at": 1.2, "fire": 0}]},
        {"name": "coaster", "ship": "Ice", "position": [0, 900, 0], "velocity": [30, 40, 0]},
        {"name": "hulk", "robot": "Hulk", "position": [500, 0, 0]}], "expect": [)" +
           expectation + "]}";
}

ExpectationResult verdictOn(const std::string& expectation) {
    return finishedRunOf(scenarioOfText(volleyExpecting(expectation))).expectations.at(0);
}

TEST(Expectations, PassWhenTheyAreMet) {
    for (const char* expectation : {
             R"({"event": "hit"})",
             R"({"event": ["hit", "splashed"], "actor": "homing *", "other": "hulk", "count": 3})",
             R"({"event": "hit", "numbers": {"damage": 45}, "total": {"damage": [130, 140]}})",
             R"({"event": "hit", "nth": -2, "numbers": {"shields": 30}})",
             R"({"event": "fired", "interval": 0.5, "time": 0, "count": {"min": 3, "max": 3}})",
             R"({"event": "fired", "nth": 3, "after": {"event": "fired", "nth": 1}, "gap": 1.01, "tolerance": 0.02})",
             R"({"event": "fired", "during": [0.4, 0.6], "count": 1})",
             R"({"event": "*", "message": "HULK WAS DESTROYED"})",
             R"({"never": "missed"})",
             R"({"never": "fired", "during": {"min": 1.1}})",
             R"({"order": ["fired", "locked", {"event": "hit", "nth": 3}, "destroyed"]})",
             R"({"actor": "coaster", "at": 2, "position": [60, 980, 0], "speed": 50, "vx": 30, "turn_rate": 0})",
             R"({"actor": "coaster", "at": 0, "distance": {"near": 899, "within": 2}, "to": "pilot", "room": "none"})",
             R"({"actor": "hulk", "at": 1.2, "shields": 75, "damage": 45, "alive": true})",
             R"({"actor": "hulk", "alive": false, "shields": 0})",
         }) {
        const ExpectationResult result = verdictOn(expectation);
        EXPECT_TRUE(result.passed) << expectation << ": " << result.found;
    }
}

TEST(Expectations, SayWhatHappenedInstead) {
    for (const auto& [expectation, found] : std::vector<std::pair<std::string, std::string>>{
             {R"({"event": "missed", "actor": "Homing 1"})", "Homing 1 hit hulk for 45"},
             {R"({"event": "hit", "count": 2})", "it happened 3 times, not 2"},
             {R"({"event": "hit", "numbers": {"damage": 40}})", "damage was 45, not 40"},
             {R"({"event": "hit", "numbers": {"dammage": 45}})", "no number \"dammage\" (it has damage"},
             {R"({"event": "hit", "total": {"damage": {"max": 100}}})", "total damage was 135, not at most 100"},
             {R"({"event": "fired", "nth": 2, "time": [0, 0.4]})", "the time was 0.5, not 0 to 0.4"},
             {R"({"event": "fired", "nth": 4})", "it never happened"},
             {R"({"event": "fired", "interval": 0.4})", "the interval was 0.5"},
             {R"({"event": "destroyed", "interval": 1})", "only once"},
             {R"({"event": "fired", "nth": 2, "after": "fired", "gap": 1})", "the gap was 0.5"},
             {R"({"event": "fired", "after": "hit"})", "and not after it"},
             {R"({"event": "fired", "after": "missed"})", "that it should follow never happened"},
             {R"({"never": "destroyed"})", "hulk was destroyed by Homing 3"},
             {R"({"order": ["destroyed", "fired"]})", "step 2 came only before step 1"},
             {R"({"order": ["fired", "missed"]})", "step 2 never happened"},
             {R"({"actor": "coaster", "at": 1, "speed": 51, "tolerance": 0.5})", "speed was 50, not 50.5 to 51.5"},
             {R"({"actor": "coaster", "at": 1, "position": [30, 945, 0], "tolerance": 4})",
              "5 units off, not within 4"},
             {R"({"actor": "coaster", "room": "hangar"})", "room was none, not hangar"},
             {R"({"actor": "coaster", "distance": 1, "to": "hulk"})", "hulk was gone"},
             {R"({"actor": "pilot", "alive": false})", "was there with 100 shields"},
             {R"({"actor": "hulk", "shields": {"min": 1}})", "hulk was destroyed"},
             {R"({"actor": "hulk", "speed": 0})", "hulk was destroyed"},
         }) {
        const ExpectationResult result = verdictOn(expectation);
        EXPECT_FALSE(result.passed) << expectation;
        EXPECT_CONTAINS(result.found, found);
    }
}

TEST(Expectations, ThatCouldNotBeCheckedAreRefused) {
    for (const auto& [expectation, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"({"event": "hti"})", "expect.0.event: no event \"hti\"; there are fired, locked"},
             {R"({"event": "hit", "cuont": 1})", "expect.0.cuont: unknown key"},
             {R"({"event": "hit", "count": [3, 1]})", "the minimum is above the maximum"},
             {R"({"event": "hit", "time": "soon"})", "expect.0.time: expected a number"},
             {R"({"event": "hit", "time": {}})", "needs min, max or near"},
             {R"({"event": "hit", "gap": 1})", "needs \"after\""},
             {R"({"event": "hit", "after": {"evnt": "fired"}})", "expect.0.after.evnt: unknown key"},
             {R"({"order": ["hit"]})", "two or more"},
             {R"({"actor": "pilot"})", "asks nothing"},
             {R"({"actor": "pilot", "at": 4, "alive": true})", "ends before then"},
             {R"({"actor": "pilot", "distance": 4})", "go together"},
             {R"({})", "needs \"event\""},
         }) {
        Diagnostics diagnostics;
        EXPECT_CONTAINS(errorOf(parseScenario(volleyExpecting(expectation), diagnostics)), cause);
    }
    Diagnostics diagnostics;
    must(parseScenario(volleyExpecting(R"({"never": "hit", "other": "hluk"})"), diagnostics));
    ASSERT_EQ(diagnostics.size(), 1U);
    EXPECT_CONTAINS(diagnostics[0].message, "no actor can be called \"hluk\"");
}

TEST(Expectations, TellRoomsApart) {
    Scenario scenario = scenarioOfFile(sourceDir() / "samples/mine/scenarios/homing_miss.json");
    const auto level = levelOfScenario(scenario);
    const Vec3 start = scenario.actors.at(0).spawn.pose.position;
    scenario.expectations = {{StateExpectation{.actor = "pilot", .roomOf = start}}};
    for (std::size_t room = 0; room < level->rooms().all.size(); ++room) {
        scenario.expectations.push_back({StateExpectation{.actor = "pilot", .room = std::to_string(room)}});
    }
    const std::vector<ExpectationResult> results = must(runToEnd(scenario, level)).expectations;
    ASSERT_GT(results.size(), 2U);
    EXPECT_TRUE(results[0].passed);
    EXPECT_EQ(std::ranges::count(results, true, &ExpectationResult::passed), 2);
}

TEST(Expectations, NamesMatchWithStars) {
    EXPECT_TRUE(nameMatches("h*g *", "Homing 12"));
    EXPECT_TRUE(nameMatches("*", ""));
    EXPECT_FALSE(nameMatches("Homing 1", "Homing 12"));
    EXPECT_FALSE(nameMatches("ab*ba", "aba"));
}

} // namespace
} // namespace trichord::test
