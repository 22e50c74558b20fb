#pragma once

#include "core/base/diagnostic.h"
#include "core/schema/value.h"

#include <memory>
#include <span>

namespace trichord {

/// How a command declares what it takes. Each variable keeps its value unless the argument is given.
/// `names` is "--threads" or "-o,--output"; `placeholder` stands for the value in the help.
class Arguments {
public:
    virtual ~Arguments() = default;

    /// Required.
    virtual void positional(const char* placeholder, std::string& value, const char* help) = 0;
    virtual void flag(const char* names, bool& value, const char* help) = 0;
    virtual void option(const char* names, const char* placeholder, std::string& value, const char* help) = 0;
    /// May be given many times.
    virtual void option(const char* names, const char* placeholder, std::vector<std::string>& values,
                        const char* help) = 0;
    virtual void integer(const char* names, int& value, int min, int max, const char* help) = 0;
    virtual void choice(const char* names, std::string& value, const std::vector<std::string>& choices,
                        const char* help) = 0;
};

enum class ExitStatus : std::uint8_t { Done = 0, InputFault = 1, WrongUsage = 2 };

struct Report {
    Diagnostics diagnostics;
    /// What `--json` prints beside `diagnostics`.
    ValueRecord fields;
    /// What standard output gets without `--json`. A missing final line end is added.
    std::string text;
    /// An error among the diagnostics turns `Done` into `InputFault`.
    ExitStatus status = ExitStatus::Done;

    /// For `return report.failWith(result.error());`.
    [[nodiscard]] Report failWith(Diagnostic error, ExitStatus failure = ExitStatus::InputFault) {
        diagnostics.push_back(std::move(error));
        status = failure;
        return std::move(*this);
    }
};

/// One `trichord` command. It prints nothing itself, and `--json` is added for it.
class Command {
public:
    virtual ~Command() = default;

    virtual void declare(Arguments& arguments) = 0;
    [[nodiscard]] virtual Report run() = 0;
};

struct CommandEntry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> command;
};

/// Runs the command that the arguments name, prints its report and returns the exit status.
[[nodiscard]] int runCommandLine(std::span<const CommandEntry> commands, std::span<const char* const> arguments);

} // namespace trichord
