// The only file that includes CLI11, which is slow to compile.
#include "editor/cli/command.h"
#include "editor/cli/plugins.h"
#include "editor/cli/report.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <array>

namespace trichord {
namespace {

class ParserArguments final : public Arguments {
public:
    explicit ParserArguments(CLI::App& parser) : m_parser(parser) {}

    void positional(const char* placeholder, std::string& value, const char* help) override {
        option(placeholder, "", value, help);
        m_parser.get_option(placeholder)->required();
    }

    void flag(const char* names, bool& value, const char* help) override { m_parser.add_flag(names, value, help); }

    void option(const char* names, const char* placeholder, std::string& value, const char* help) override {
        m_parser.add_option(names, value, help)->type_name(placeholder);
    }

    void option(const char* names, const char* placeholder, std::vector<std::string>& values,
                const char* help) override {
        m_parser.add_option(names, values, help)->type_name(placeholder)->allow_extra_args(false);
    }

    void integer(const char* names, int& value, int min, int max, const char* help) override {
        m_parser.add_option(names, value, help)->type_name("N")->check(CLI::Range(min, max).description(""));
    }

    void choice(const char* names, std::string& value, const std::vector<std::string>& choices,
                const char* help) override {
        m_parser.add_option(names, value, help)
            ->type_name(CLI::detail::join(choices, "|"))
            ->default_str(value)
            ->check(CLI::IsMember(choices).description(""));
    }

private:
    CLI::App& m_parser;
};

struct Example {
    std::string_view command;
    const char* arguments;
};

/// In this order they all work, from an empty folder.
constexpr std::array kExamples{
    Example{"new", "game --template mine"},
    Example{"new", "airfield --template mesa"},
    Example{"check", "game"},
    Example{"check", "game/tables/ships.json --json"},
    Example{"compile", "game/levels/mine.map -o mine.bsp"},
    Example{"compile", "game/levels/mine.map --vis fast --light draft"},
    Example{"sim", "game/scenarios/homing_miss.json"},
    Example{"sim", "game/scenarios/homing_miss.json --set projectiles.Homing.homing_fov=60deg --plot shot.svg"},
    Example{"sweep", "game/scenarios/cone_sweep.json --vary projectiles.Homing.homing_fov=10deg:50deg:5 -o cone.csv"},
    Example{"convert", "game/levels/mine.map mine.glb"},
    Example{"convert", "game spreadsheets/ --format csv"},
};

/// All of one command's, or with no command the first of each.
std::string examplesOf(std::string_view command = {}) {
    std::string text = "Examples:";
    std::string_view previous;
    for (const Example& example : kExamples) {
        if (command.empty() ? example.command != previous : example.command == command) {
            text.append("\n  trichord ").append(example.command).append(" ").append(example.arguments);
        }
        previous = example.command;
    }
    return text;
}

Report wrongUsage(const std::string& cause, const std::string& command) {
    return Report().failWith({Severity::Error, cause + "; see `trichord " + command + "--help`"},
                             ExitStatus::WrongUsage);
}

Report parseAndRun(std::span<const CommandEntry> commands, std::span<const char* const> arguments) {
    CLI::App parser("Compiles BSP levels, and simulates the ships, robots and weapons in them.", "trichord");
    parser.require_subcommand(0, 1);
    parser.footer(examplesOf());
    parser.set_version_flag("--version", TRICHORD_VERSION, "Print the version and exit");
    constexpr const char* kJsonHelp = "Print one JSON object on standard output";
    parser.add_flag("--json", kJsonHelp);
    for (const CommandEntry& entry : commands) {
        CLI::App* subcommand = parser.add_subcommand(entry.name, entry.summary);
        subcommand->footer(examplesOf(entry.name));
        ParserArguments declared(*subcommand);
        entry.command->declare(declared);
        subcommand->add_flag("--json", kJsonHelp);
    }
    const auto chosen = [&] {
        return std::ranges::find_if(commands,
                                    [&](const CommandEntry& entry) { return parser.got_subcommand(entry.name); });
    };
    std::string fault = "name a command";
    try {
        parser.parse(static_cast<int>(arguments.size()), arguments.data());
        if (chosen() != commands.end()) {
            Report report = chosen()->command->run();
            report.diagnostics.insert(report.diagnostics.begin(), pluginWarnings().begin(), pluginWarnings().end());
            return report;
        }
    } catch (const CLI::CallForVersion&) {
        return {.fields = {{"version", TRICHORD_VERSION}}, .text = "trichord " TRICHORD_VERSION};
    } catch (const CLI::CallForHelp&) {
        return {.fields = {{"help", parser.help()}}, .text = parser.help()};
    } catch (const CLI::ParseError& error) {
        fault = error.what();
    }
    if (chosen() != commands.end()) {
        return wrongUsage(fault, std::string(chosen()->name) + " ");
    }
    for (const CommandEntry& entry : commands) {
        fault.append(&entry == commands.data() ? " (the commands are " : ", ").append(entry.name);
    }
    return wrongUsage(fault + ")", "");
}

} // namespace

int runCommandLine(std::span<const CommandEntry> commands, std::span<const char* const> arguments) {
    // Found by hand, since it must hold even when the rest cannot be parsed.
    const auto options = std::ranges::find(arguments, std::string_view("--"));
    const bool asJson = std::find(arguments.begin(), options, std::string_view("--json")) != options;
    try {
        return printReport(parseAndRun(commands, arguments), asJson);
    } catch (const std::exception& error) {
        return printReport(Report().failWith({Severity::Error, std::string("cannot go on: ") + error.what()}), asJson);
    }
}

} // namespace trichord
