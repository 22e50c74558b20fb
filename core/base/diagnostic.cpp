#include "core/base/diagnostic.h"

#include <algorithm>

namespace trichord {

std::string_view severityName(Severity severity) {
    switch (severity) {
    case Severity::Info:
        return "info";
    case Severity::Warning:
        return "warning";
    case Severity::Error:
        break;
    }
    return "error";
}

bool hasErrors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return each.severity == Severity::Error; });
}

std::string describe(const Diagnostic& diagnostic) {
    std::string text = diagnostic.place.file;
    if (diagnostic.place.line > 0) {
        text += (text.empty() ? "line " : ":") + std::to_string(diagnostic.place.line);
        if (diagnostic.place.column > 0) {
            text += ":" + std::to_string(diagnostic.place.column);
        }
    }
    if (!text.empty()) {
        text += ": ";
    }
    return text.append(severityName(diagnostic.severity)).append(": ").append(diagnostic.message);
}

} // namespace trichord
