#include "importers/exchange/level_exchange.h"

#include "core/compile/bake.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/wad/wad_paths.h"

namespace trichord {

namespace fs = std::filesystem;

bool canImportLevel(const fs::path& path, const FormatRegistry& formats, std::span<const ExchangeFormat> exchanges) {
    return findExchangeFormat(exchanges, path, Exchange::ImportLevel) != nullptr ||
           formats.find(path, Capability::ReadLevel);
}

Result<Level> importLevel(const fs::path& path, const FormatRegistry& formats,
                          std::span<const ExchangeFormat> exchanges, const ExchangeOptions& options,
                          Diagnostics& diagnostics) {
    const ExchangeFormat* format = findExchangeFormat(exchanges, path, Exchange::ImportLevel);
    // A plugin's own reader for the extension comes before ours.
    if (format == nullptr || (options.empty() && formats.find(path, Capability::ReadLevel))) {
        return formats.readLevel(path, diagnostics);
    }
    return format->importLevel(path, optionsFor(*format, options), diagnostics);
}

Result<PendingFiles> exportLevelFiles(const LevelExport& source, const fs::path& path, const FormatRegistry& formats,
                                      std::span<const ExchangeFormat> exchanges, Diagnostics& diagnostics) {
    const ExchangeFormat* format = findExchangeFormat(exchanges, path, Exchange::ExportLevel);
    if (format == nullptr || formats.find(path, Capability::WriteLevel)) {
        return formats.formatLevel(source.project.level, path).map([&](std::string bytes) {
            return PendingFiles{{path, std::move(bytes)}};
        });
    }
    return format->exportLevel({source.project, source.textures, optionsFor(*format, source.options), source.progress},
                               path, diagnostics);
}

Result<Level> bakedFor(const Level& level, const fs::path& path, Diagnostics& diagnostics) {
    if (std::error_code absent; fs::equivalent(level.file, path, absent)) {
        return fail("baking cannot be undone, so it does not replace its source; name another file", {path.string()});
    }
    Level baked = withWadPathsFor(bakeLevel(level, diagnostics), path);
    if (hasErrors(diagnostics)) {
        return fail("not written, since the level has errors", {path.string()});
    }
    return baked;
}

} // namespace trichord
