#include "importers/registry/formats.h"

#include "core/base/text.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "importers/paths/file_finder.h"
#include "importers/t3d/t3d_reader.h"
#include "importers/tables/table_csv.h"
#include "importers/tables/table_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

std::string_view actionOf(Capability capability) {
    constexpr std::array<std::string_view, 4> kActions = {"read a level from", "write a level to", "read a table from",
                                                          "write a table to"};
    return kActions[static_cast<std::size_t>(capability)];
}

} // namespace

bool Format::can(Capability capability) const {
    switch (capability) {
    case Capability::ReadLevel:
        return readLevel != nullptr;
    case Capability::WriteLevel:
        return formatLevel != nullptr;
    case Capability::ReadTable:
        return readTable != nullptr;
    case Capability::WriteTable:
        break;
    }
    return formatTable != nullptr;
}

FormatRegistry::FormatRegistry() {
    m_builtIn.push_back(add({.name = "Quake map",
                             .extensions = {".map"},
                             .readLevel = readMap,
                             .formatLevel = [](const Level& level, const fs::path&) { return formatMap(level); }}));
    m_builtIn.push_back(add(
        {.name = "Unreal T3D", .extensions = {".t3d"}, .readLevel = [](const fs::path& path, Diagnostics& diagnostics) {
             return readT3d(path, diagnostics);
         }}));
    m_builtIn.push_back(add(
        {.name = "JSON table", .extensions = {".json"}, .readTable = readTableFile, .formatTable = formatTableFile}));
    m_builtIn.push_back(
        add({.name = "CSV table",
             .extensions = {".csv"},
             .readTable = readTableCsv,
             .formatTable = [](const Table& table, const Table&, const fs::path&) { return formatTableCsv(table); }}));
    m_builtIn.push_back(add({.name = "Tab-separated table", .extensions = {".tsv"}, .readTable = readTableCsv}));
}

FormatHandle FormatRegistry::add(Format format) {
    std::erase_if(m_formats, [](const auto& each) { return each.expired(); });
    FormatHandle handle = std::make_shared<const Format>(std::move(format));
    m_formats.emplace_back(handle);
    return handle;
}

std::vector<FormatHandle> FormatRegistry::all(Capability capability) const {
    std::vector<FormatHandle> found;
    for (const auto& each : m_formats) {
        if (FormatHandle format = each.lock(); format && format->can(capability)) {
            found.push_back(std::move(format));
        }
    }
    return found;
}

Result<FormatHandle> FormatRegistry::find(const fs::path& path, Capability capability) const {
    FormatHandle found;
    std::string extensions;
    for (const FormatHandle& format : all(capability)) {
        for (const std::string& extension : format->extensions) {
            found = hasExtension(path, extension) ? format : found;
            extensions.append(extensions.empty() ? "" : " or ").append(extension);
        }
    }
    if (!found) {
        return fail(
            fmt::format("cannot {} a file of this kind; its name must end with {}", actionOf(capability), extensions),
            {path.string()});
    }
    return found;
}

std::vector<std::string> FormatRegistry::dialogFilters(Capability capability) const {
    std::vector<std::string> filters;
    for (const FormatHandle& format : all(capability)) {
        std::string patterns;
        for (const std::string& extension : format->extensions) {
            patterns.append(patterns.empty() ? "*" : " *").append(extension);
        }
        filters.push_back(fmt::format("{} ({})", format->name, patterns));
    }
    return filters;
}

Result<Level> FormatRegistry::readLevel(const fs::path& path, Diagnostics& diagnostics) const {
    return find(path, Capability::ReadLevel).and_then([&](const FormatHandle& format) {
        return format->readLevel(path, diagnostics).map([&](Level level) {
            loadLandscapes(level, diagnostics);
            return level;
        });
    });
}

Result<std::string> FormatRegistry::formatLevel(const Level& level, const fs::path& path) const {
    return find(path, Capability::WriteLevel).and_then([&](const FormatHandle& format) {
        return format->formatLevel(level, path);
    });
}

Result<Table> FormatRegistry::readTable(const fs::path& path, std::string_view tableName,
                                        Diagnostics& diagnostics) const {
    Tables defaults = defaultTables();
    Table generic = Table::generic(path.stem().string());
    const Result<Table*> base =
        equalsIgnoringCase(tableName, "generic")
            ? &generic
            : defaults.require(tableName.empty() ? path.stem().string() : std::string(tableName));
    if (!base) {
        const char* remedy = tableName.empty()
                                 ? "; name the file after its table, or give --table (generic, for your own columns)"
                                 : ", and generic";
        return fail(base.error().message + remedy, {path.string()});
    }
    return find(path, Capability::ReadTable).and_then([&](const FormatHandle& format) {
        return format->readTable(path, **base, diagnostics);
    });
}

Result<std::string> FormatRegistry::formatTable(const Table& table, const fs::path& path) const {
    return find(path, Capability::WriteTable).and_then([&](const FormatHandle& format) {
        return format->formatTable(
            table, table.isGeneric() ? Table::generic(table.name()) : *defaultTables().table(table.name()), path);
    });
}

} // namespace trichord
