#pragma once

#include "core/sim/replay/outcome.h"
#include "importers/json/json.h"
#include "importers/scenario/scenario_reader.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace trichord::test {

/// On the default tables, in empty space.
inline Result<Scenario> parseScenario(const std::string& json, Diagnostics& diagnostics) {
    return scenarioFromRecord(must(parseJson(json, "s.json")).root.as<ValueRecord>(), Project(), diagnostics);
}

inline Scenario scenarioOfText(const std::string& json) {
    Diagnostics diagnostics;
    Scenario scenario = must(parseScenario(json, diagnostics));
    EXPECT_EQ(diagnostics.empty() ? "" : diagnostics.front().message, "");
    return scenario;
}

inline Scenario scenarioOfFile(const std::filesystem::path& path) {
    Diagnostics diagnostics;
    Scenario scenario = must(readScenario(path, diagnostics));
    EXPECT_EQ(diagnostics.empty() ? "" : describe(diagnostics.front()), "");
    return scenario;
}

inline std::vector<std::filesystem::path> sampleScenarioFiles() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceDir() / "samples")) {
        if (entry.path().parent_path().filename() == "scenarios" && entry.path().extension() == ".json") {
            files.push_back(entry.path());
        }
    }
    return files;
}

inline std::shared_ptr<const CollisionLevel> levelOfScenario(const Scenario& scenario) {
    Diagnostics diagnostics;
    return compileForPlay(scenario, diagnostics);
}

inline FinishedRun finishedRunOf(const Scenario& scenario) {
    return must(runToEnd(scenario, levelOfScenario(scenario)));
}

} // namespace trichord::test
