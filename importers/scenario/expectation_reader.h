#pragma once

#include "core/sim/scenario.h"
#include "importers/json/json.h"

namespace trichord {

/// Reads one entry of `expect`, which is at `path` in the document. An unknown key is an error, since ignoring it would
/// let the expectation pass unchecked. A name that none of the scenario's actors could have gets a warning.
[[nodiscard]] Result<Expectation> readExpectation(const ValueRecord& record, const Scenario& scenario,
                                                  const JsonDocument& document, const std::string& path,
                                                  Diagnostics& diagnostics);

} // namespace trichord
