#include "core/model/project.h"
#include "importers/json/json.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/scenario/scenario_writer.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

/// A recorded flight is a scenario too, with an entry in `controls` for each change.
constexpr const char* kScenarioSample = R"({"version": 1, "seconds": 2, "seed": 3, "rules": {"descent_scale": 4},
  "rows": {"ships": [{"Name": "Heavy", "mass": 60}]},
  "actors": [{"name": "pilot", "ship": "Heavy", "position": [0, 0, 64], "yaw": 10,
              "controls": [{"at": 0, "forward": 1}, {"at": 0.5, "fire": 1, "pitch": -0.25}]},
             {"name": "foe", "robot": "Drone", "position": [200, 0, 64]}],
  "expect": [{"event": "fired", "count": 5, "interval": 0.2}, {"event": "hit", "actor": "H*", "total": {"damage": 9}}]})";

/// On the default project, so that no file that the text names is opened.
Result<std::string> rewrittenScenario(const std::string& bytes) {
    return parseJson(bytes, "fuzz").and_then([](const JsonDocument& document) -> Result<std::string> {
        const auto* record = document.root.getIf<ValueRecord>();
        if (record == nullptr) {
            return fail("not an object");
        }
        Diagnostics ignored;
        return scenarioFromRecord(*record, Project(), ignored).map([](const Scenario& scenario) {
            return formatJson(scenarioRecord(scenario));
        });
    });
}

const FuzzRegistration kScenarioTargets{
    {"scenario",
     [] {
         return std::vector<std::string>{kScenarioSample, must(rewrittenScenario(kScenarioSample))};
     },
     [](const std::string& bytes) { return verdictOf(rewrittenScenario(bytes)); }},
};

} // namespace
} // namespace trichord::test
