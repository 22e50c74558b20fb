#pragma once

#include "core/base/result.h"

#include <filesystem>

namespace trichord::test {

/// One parser. Whatever bytes it is given, it must return without a crash, a hang or runaway memory.
struct FuzzTarget {
    std::string name;
    /// Small files that it accepts.
    std::vector<std::string> (*seeds)();
    /// Gives the error with which the parser refused them.
    Result<> (*run)(const std::string& bytes);
};

[[nodiscard]] const std::vector<FuzzTarget>& fuzzTargets();

/// Each file in `targets/` has one.
struct FuzzRegistration {
    FuzzRegistration(std::initializer_list<FuzzTarget> targets);
};

/// For a parser that takes a path. The folder lasts as long as the program.
std::filesystem::path scratchFile(const std::string& name, std::string_view bytes);

/// Ends the program, as a crash would, if the promise is broken.
void requireThat(bool holds, const char* promise);

template <typename T>
Result<> verdictOf(const Result<T>& result) {
    return result ? Result<>() : fail(result.error());
}

} // namespace trichord::test
