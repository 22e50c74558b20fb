#pragma once

#include "core/base/progress.h"
#include "core/model/project.h"
#include "core/model/texture.h"
#include "importers/project/pending_files.h"

#include <functional>

// Formats that work is carried to and from, but never kept in. Their functions write nothing themselves, and add a
// diagnostic for whatever they cannot carry.
namespace trichord {

/// What `--option KEY=VALUE` gave, or the editor's dialog. Only the keys that the format declares arrive.
using ExchangeOptions = std::map<std::string, std::string, std::less<>>;

struct ExchangeOption {
    std::string key;
    std::string help;
    /// Shown to the user as what leaving it out means.
    std::string usual;
    /// Empty if any text will do.
    std::vector<std::string> choices;
    /// False if it only matters when importing.
    bool exports = true;
    bool imports = true;
};

/// The file that the user named is first.
using PendingFiles = std::vector<PendingFile>;

struct LevelExport {
    const Project& project;
    const TextureSet& textures;
    ExchangeOptions options;
    const Progress& progress;
};

struct RowName {
    std::string table;
    std::string row;

    bool operator==(const RowName&) const = default;
};

struct RowExport {
    /// Every table, so that references can be followed.
    const Tables& tables;
    /// They all exist, and are in the format's `tables`.
    std::vector<RowName> rows;
    /// False if the user named no rows and these are all there are: pass over those that do not suit the format.
    bool chosen = true;
    /// The bytes of the file that is being written into, if there is one.
    std::optional<std::string> existing;
    /// Names `existing` in messages: the output itself, or what `--base` gave.
    std::filesystem::path existingPath;
    ExchangeOptions options;
};

/// It can do whatever has its function set.
struct ExchangeFormat {
    /// As a file dialog shows it: "Unreal T3D".
    std::string name;
    /// With their dots.
    std::vector<std::string> extensions;
    std::vector<ExchangeOption> options;

    std::function<Result<Level>(const std::filesystem::path& path, const ExchangeOptions& options,
                                Diagnostics& diagnostics, const Progress& progress)>
        importLevel;
    std::function<Result<PendingFiles>(const LevelExport& source, const std::filesystem::path& path,
                                       Diagnostics& diagnostics)>
        exportLevel;

    /// The tables whose rows `exportRows` takes.
    std::vector<std::string> tables;
    /// Gives the file's rows alone, in one table for each kind that it has. The rows replace those of the same name
    /// whole, so start each from the one in `current`, if there is one.
    std::function<Result<std::vector<Table>>(const std::filesystem::path& path, const Tables& current,
                                             const ExchangeOptions& options, Diagnostics& diagnostics)>
        importTables;
    /// Gives the bytes that should replace `path`.
    std::function<Result<std::string>(const RowExport& source, const std::filesystem::path& path,
                                      Diagnostics& diagnostics)>
        exportRows;

    /// For files that are neither levels nor tables, such as images: it turns a file with one of `extensions` into
    /// one with one of these. Several formats may share an extension, since the pair chooses among them.
    std::vector<std::string> convertsTo;
    std::function<Result<PendingFiles>(const std::filesystem::path& input, const std::filesystem::path& output,
                                       const ExchangeOptions& options, Diagnostics& diagnostics)>
        convert;

    /// Whole names by which it knows a file, whatever its extension.
    std::vector<std::string> fileNames;
};

} // namespace trichord
