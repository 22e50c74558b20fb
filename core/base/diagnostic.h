#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace trichord {

enum class Severity : std::uint8_t { Info, Warning, Error };

/// Where something is in a file. Lines and columns count from 1; 0 means unknown.
struct Place {
    std::string file;
    int line = 0;
    int column = 0;

    bool operator==(const Place&) const = default;
};

/// A message for the user. It gives the cause and, where there is one, a remedy.
struct Diagnostic {
    Severity severity = Severity::Error;
    std::string message;
    Place place;
    /// The raw id of the level entity or brush concerned, or 0. Unlike a line, it survives edits.
    std::uint32_t entity = 0;
    std::uint32_t brush = 0;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] std::string_view severityName(Severity severity);
[[nodiscard]] bool hasErrors(const Diagnostics& diagnostics);

/// "file:line:column: severity: message", leaving out the parts that are unknown.
[[nodiscard]] std::string describe(const Diagnostic& diagnostic);

} // namespace trichord
