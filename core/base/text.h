#pragma once

#include <optional>
#include <string>
#include <string_view>

// Nothing here depends on the locale.
namespace trichord {

/// Changes ASCII letters only.
[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] bool equalsIgnoringCase(std::string_view a, std::string_view b);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Reads the whole text as a finite number, in any spelling that `printf` produces.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// The shortest text, without an exponent, that reads back as the same number.
[[nodiscard]] std::string formatNumber(double value);

} // namespace trichord
