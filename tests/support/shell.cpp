#include "tests/support/shell.h"

#include "importers/json/json.h"

#include <sys/wait.h>

#include <cstdio>
#include <stdexcept>

namespace trichord::test {

ValueRecord ShellResult::json() const {
    const Result<JsonDocument> document = parseJson(output, "output");
    if (!document || document->root.getIf<ValueRecord>() == nullptr) {
        throw std::runtime_error("not a JSON object: " + output);
    }
    return document->root.as<ValueRecord>();
}

ShellResult runProgram(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        command += " '";
        for (const char letter : word) {
            command += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
        }
        command += '\'';
    }
    ShellResult result;
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) {
        return result;
    }
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) {
        result.output += static_cast<char>(letter);
    }
    const int status = pclose(pipe);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return result;
}

const Value& member(const ValueRecord& record, std::string_view name) {
    const Value* value = findMember(record, name);
    if (value == nullptr) {
        throw std::runtime_error("no member " + std::string(name) + " in " + formatValue(record));
    }
    return *value;
}

} // namespace trichord::test
