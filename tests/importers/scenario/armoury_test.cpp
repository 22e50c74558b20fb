#include "core/model/default_weapons.h"
#include "core/sim/expect/expectation_checker.h"
#include "tests/importers/scenario/scenario_support.h"

#include <set>

namespace trichord::test {
namespace {

TEST(Armoury, EveryDefaultWeaponHasAScenarioThatMeetsItsExpectations) {
    std::set<std::string> made;
    for (const auto& file : std::filesystem::directory_iterator(sourceDir() / "samples/armoury/scenarios")) {
        const Scenario scenario = scenarioOfFile(file.path());
        const FinishedRun run = finishedRunOf(scenario);
        EXPECT_FALSE(scenario.expectations.empty()) << file.path();
        for (const Diagnostic& failure : describeFailures(scenario.expectations, run.expectations)) {
            ADD_FAILURE() << describe(failure);
        }
        for (const Event& event : run.events) {
            EXPECT_NE(event.kind, EventKind::Problem) << file.path() << ": " << describe(event);
            if (event.kind == EventKind::Fired || event.kind == EventKind::Spawned) {
                made.insert(event.otherName.substr(0, event.otherName.rfind(' ')));
            }
        }
    }
    Tables weapons;
    addDefaultWeapons(weapons);
    for (const Table::RowPointer& row : weapons.table(ProjectileRow::kTable)->rows()) {
        EXPECT_TRUE(made.contains(row->name)) << "no scenario fires " << row->name;
    }
}

} // namespace
} // namespace trichord::test
