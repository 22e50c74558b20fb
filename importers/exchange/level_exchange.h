#pragma once

#include "core/document/selection.h"
#include "importers/exchange/exchange_format.h"
#include "importers/registry/formats.h"

// Levels to and from any format, whether it is one that they are kept in or one that they are exchanged in.
namespace trichord {

[[nodiscard]] bool canImportLevel(const std::filesystem::path& path, const FormatRegistry& formats,
                                  std::span<const ExchangeFormat> exchanges);
[[nodiscard]] Result<Level> importLevel(const std::filesystem::path& path, const FormatRegistry& formats,
                                        std::span<const ExchangeFormat> exchanges, const ExchangeOptions& options,
                                        Diagnostics& diagnostics, const Progress& progress = {});

/// Adds what was imported to a level. One with no brushes takes its background, face format and other world keys too.
[[nodiscard]] Result<Selection> addImportedLevel(Level& level, const Level& imported, EntityId container,
                                                 Diagnostics& diagnostics);

/// The files of the level in the format that `path` has.
[[nodiscard]] Result<PendingFiles> exportLevelFiles(const LevelExport& source, const std::filesystem::path& path,
                                                    const FormatRegistry& formats,
                                                    std::span<const ExchangeFormat> exchanges,
                                                    Diagnostics& diagnostics);

/// Warns of the WADs and landscapes that the level finds, and that a copy of it at `path` would not.
void listWhatACopyLeaves(const Level& level, const std::filesystem::path& path, Diagnostics& diagnostics);

/// The level as a plain Quake map that will be at `path`. It refuses to replace the level's own file.
[[nodiscard]] Result<Level> bakedFor(const Level& level, const std::filesystem::path& path, Diagnostics& diagnostics);

} // namespace trichord
