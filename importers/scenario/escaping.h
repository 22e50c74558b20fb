#pragma once

#include <string>
#include <string_view>

namespace trichord {

/// In quotes if it holds a comma, a quote or a line end.
[[nodiscard]] std::string escapedForCsv(const std::string& text);
/// For the text of an element.
[[nodiscard]] std::string escapedForSvg(std::string_view text);

} // namespace trichord
