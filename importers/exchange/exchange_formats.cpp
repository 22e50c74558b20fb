#include "importers/exchange/exchange_formats.h"

#include "core/base/text.h"
#include "importers/paths/file_finder.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

bool hasAnyExtension(const fs::path& path, std::span<const std::string> extensions) {
    return std::ranges::any_of(extensions, [&](const std::string& each) { return hasExtension(path, each); });
}

} // namespace

bool canExchange(const ExchangeFormat& format, Exchange exchange) {
    switch (exchange) {
    case Exchange::ImportLevel:
        return format.importLevel != nullptr;
    case Exchange::ExportLevel:
        return format.exportLevel != nullptr;
    case Exchange::ImportTables:
        return format.importTables != nullptr;
    case Exchange::ExportRows:
        return format.exportRows != nullptr;
    case Exchange::Convert:
        break;
    }
    return format.convert != nullptr;
}

const ExchangeFormat* findExchangeFormat(std::span<const ExchangeFormat> formats, const fs::path& path,
                                         Exchange exchange) {
    const ExchangeFormat* found = nullptr;
    for (const ExchangeFormat& format : formats) {
        const bool named = std::ranges::any_of(format.fileNames, [&](const std::string& name) {
            return equalsIgnoringCase(path.filename().native(), name);
        });
        found = canExchange(format, exchange) && (named || hasAnyExtension(path, format.extensions)) ? &format : found;
    }
    return found;
}

const ExchangeFormat* findConversion(std::span<const ExchangeFormat> formats, const fs::path& input,
                                     const fs::path& output) {
    const ExchangeFormat* found = nullptr;
    for (const ExchangeFormat& format : formats) {
        if (format.convert && hasAnyExtension(input, format.extensions) && hasAnyExtension(output, format.convertsTo)) {
            found = &format;
        }
    }
    return found;
}

std::string dialogFilterOf(const std::string& name, std::span<const std::string> extensions) {
    return fmt::format("{} (*{})", name, fmt::join(extensions, " *"));
}

Result<ExchangeOptions> parseExchangeOptions(std::span<const std::string> assignments,
                                             std::span<const ExchangeFormat* const> formats) {
    std::map<std::string, const ExchangeOption*> declared;
    for (const ExchangeFormat* format : formats) {
        for (const ExchangeOption& option :
             format != nullptr ? std::span(format->options) : std::span<const ExchangeOption>()) {
            declared[option.key] = &option;
        }
    }
    ExchangeOptions options;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        const auto known = declared.find(lowercase(trimmed(assignment.substr(0, equals))));
        if (equals == std::string::npos || known == declared.end()) {
            std::string keys;
            for (const auto& [key, option] : declared) {
                keys += fmt::format("{}{}=VALUE ({})", keys.empty() ? "" : ", ", key, option->help);
            }
            return fail(fmt::format("\"{}\" is no option of this conversion, which takes {}", assignment,
                                    keys.empty() ? "none" : keys));
        }
        const std::string value(trimmed(std::string_view(assignment).substr(equals + 1)));
        const std::vector<std::string>& choices = known->second->choices;
        const auto choice =
            std::ranges::find_if(choices, [&](const std::string& each) { return equalsIgnoringCase(each, value); });
        if (!choices.empty() && choice == choices.end()) {
            return fail(fmt::format("{} is one of {}, not \"{}\"", known->first, fmt::join(choices, ", "), value));
        }
        options[known->first] = choices.empty() ? value : *choice;
    }
    return options;
}

ExchangeOptions optionsFor(const ExchangeFormat& format, ExchangeOptions options) {
    std::erase_if(options, [&](const auto& given) {
        return std::ranges::count(format.options, given.first, &ExchangeOption::key) == 0;
    });
    return options;
}

} // namespace trichord
