#include "core/sim/expect/expectation.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <cmath>

namespace trichord {

std::string describe(const Range& range) {
    const std::string min = fmt::format("{:g}", range.min);
    const std::string max = fmt::format("{:g}", range.max);
    if (std::isinf(range.max)) {
        return "at least " + min;
    }
    if (std::isinf(range.min)) {
        return "at most " + max;
    }
    // An exact figure is widened a little, for rounding.
    if (range.max - range.min < 1e-5) {
        return fmt::format("{:g}", (range.min + range.max) / 2);
    }
    return min + " to " + max;
}

bool nameMatches(std::string_view pattern, std::string_view name) {
    std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) {
        return pattern.empty() || equalsIgnoringCase(pattern, name);
    }
    const std::string text = lowercase(name);
    const std::string pieces = lowercase(pattern);
    if (!text.starts_with(pieces.substr(0, star))) {
        return false;
    }
    std::size_t at = star;
    for (std::size_t end = pieces.find('*', star + 1); end != std::string::npos; end = pieces.find('*', star + 1)) {
        const std::string piece = pieces.substr(star + 1, end - star - 1);
        at = text.find(piece, at);
        if (at == std::string::npos) {
            return false;
        }
        at += piece.size();
        star = end;
    }
    return std::string_view(text).substr(at).ends_with(pieces.substr(star + 1));
}

} // namespace trichord
