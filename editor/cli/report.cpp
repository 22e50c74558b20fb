#include "editor/cli/report.h"

#include "importers/json/json.h"

#include <cstdio>

namespace trichord {
namespace {

ValueRecord jsonOf(const Report& report) {
    ValueList diagnostics;
    for (const Diagnostic& each : report.diagnostics) {
        diagnostics.emplace_back(ValueRecord{{"severity", std::string(severityName(each.severity))},
                                             {"message", each.message},
                                             {"file", each.place.file},
                                             {"line", each.place.line},
                                             {"column", each.place.column}});
    }
    ValueRecord object = report.fields;
    object.push_back({"diagnostics", std::move(diagnostics)});
    return object;
}

bool print(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

} // namespace

int printReport(const Report& report, bool asJson) {
    std::string output = asJson ? formatJson(jsonOf(report)) : report.text;
    if (!output.empty() && !output.ends_with('\n')) {
        output += '\n';
    }
    if (!asJson) {
        std::string messages;
        for (const Diagnostic& each : report.diagnostics) {
            messages += describe(each) + '\n';
        }
        print(stderr, messages);
    }
    if (!print(stdout, output)) {
        print(stderr, "error: cannot write to standard output\n");
        return static_cast<int>(ExitStatus::InputFault);
    }
    const bool faulty = report.status == ExitStatus::Done && hasErrors(report.diagnostics);
    return static_cast<int>(faulty ? ExitStatus::InputFault : report.status);
}

} // namespace trichord
