#pragma once

#include "core/schema/value.h"

#include <string>
#include <vector>

namespace trichord::test {

struct ShellResult {
    int status = -1;
    /// Standard output; standard error goes to the test's.
    std::string output;

    /// The output as a JSON object. Throws if it is not one.
    [[nodiscard]] ValueRecord json() const;
};

/// Runs a program with exactly these arguments.
[[nodiscard]] ShellResult runProgram(const std::vector<std::string>& words);

/// A member that must be there; throws otherwise.
[[nodiscard]] const Value& member(const ValueRecord& record, std::string_view name);

} // namespace trichord::test
