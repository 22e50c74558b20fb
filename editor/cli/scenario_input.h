#pragma once

#include "core/sim/scenario.h"
#include "editor/cli/command.h"

namespace trichord {

/// The scenario that `sim` and `sweep` take, with its `--set` changes.
class ScenarioInput {
public:
    void declare(Arguments& arguments);
    /// Nothing if it has a fault, which the report then holds.
    [[nodiscard]] std::optional<Scenario> read(Report& report) const;
    [[nodiscard]] std::string titleOf(const Scenario& scenario) const;

private:
    std::string m_path;
    std::vector<std::string> m_assignments;
};

/// True, with the fault in the report, if an output could replace a level, table or scenario.
[[nodiscard]] bool refuseSourceFiles(const std::vector<std::string>& outputs, std::string_view wanted, Report& report);

} // namespace trichord
