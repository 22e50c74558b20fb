#pragma once

#include "core/model/level.h"
#include "core/model/tables.h"

#include <filesystem>
#include <functional>

namespace trichord {

enum class Capability : std::uint8_t { ReadLevel, WriteLevel, ReadTable, WriteTable };

/// A file format. It has the capabilities whose functions are set.
struct Format {
    /// As a file dialog shows it: "Quake map".
    std::string name;
    /// With their dots.
    std::vector<std::string> extensions;

    std::function<Result<Level>(const std::filesystem::path& path, Diagnostics& diagnostics)> readLevel;
    /// Writers return the bytes that should replace `path`, and write nothing themselves.
    std::function<Result<std::string>(const Level& level, const std::filesystem::path& path)> formatLevel;
    /// Gives the file's rows alone. Where one has the name of a row in `base`, omitted fields take that row's values.
    std::function<Result<Table>(const std::filesystem::path& path, const Table& base, Diagnostics& diagnostics)>
        readTable;
    std::function<Result<std::string>(const Table& table, const Table& base, const std::filesystem::path& path)>
        formatTable;

    [[nodiscard]] bool can(Capability capability) const;
};

/// A format stays registered for as long as a handle to it lives.
using FormatHandle = std::shared_ptr<const Format>;

/// The formats that opening, saving, converting and the file dialogs know. It begins with the built-in ones.
class FormatRegistry {
public:
    FormatRegistry();

    /// It takes precedence over earlier formats with the same extension.
    [[nodiscard]] FormatHandle add(Format format);

    [[nodiscard]] std::vector<FormatHandle> all(Capability capability) const;
    /// By the path's extension, ignoring case. The error lists the extensions that would do.
    [[nodiscard]] Result<FormatHandle> find(const std::filesystem::path& path, Capability capability) const;
    /// One for each format, as in "Quake map (*.map)".
    [[nodiscard]] std::vector<std::string> dialogFilters(Capability capability) const;

    [[nodiscard]] Result<Level> readLevel(const std::filesystem::path& path, Diagnostics& diagnostics) const;
    [[nodiscard]] Result<std::string> formatLevel(const Level& level, const std::filesystem::path& path) const;
    /// Tables are read and written over the default rows of the table that has this name, or else the file's.
    [[nodiscard]] Result<Table> readTable(const std::filesystem::path& path, std::string_view tableName,
                                          Diagnostics& diagnostics) const;
    [[nodiscard]] Result<std::string> formatTable(const Table& table, const std::filesystem::path& path) const;

private:
    std::vector<FormatHandle> m_builtIn;
    std::vector<std::weak_ptr<const Format>> m_formats;
};

} // namespace trichord
