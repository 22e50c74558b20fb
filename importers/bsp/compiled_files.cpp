#include "importers/bsp/compiled_files.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "importers/bsp/bsp_limits.h"
#include "importers/bsp/portal_file.h"

#include <fmt/format.h>

namespace trichord {
namespace {

namespace fs = std::filesystem;

BspFormat formatFor(const CompiledLevel& level, const fs::path& path, Diagnostics& diagnostics) {
    for (const LimitUse& use : bsp29Limits(level)) {
        if (use.used > use.limit) {
            diagnostics.push_back({Severity::Info,
                                   fmt::format("written as BSP2, which needs a modern engine: the level has {} {} and "
                                               "BSP29 allows {}",
                                               use.used, use.what, use.limit),
                                   {path.string()}});
            return BspFormat::Bsp2;
        }
    }
    return BspFormat::Bsp29;
}

/// With no bytes, removes the file.
Result<> writeCompanion(fs::path path, const char* extension, const std::string& bytes) {
    path.replace_extension(extension);
    if (!bytes.empty()) {
        return writeDerivedFile(path, bytes);
    }
    std::error_code error;
    fs::remove(path, error);
    if (error) {
        return fail("cannot remove this outdated file: " + error.message(), {path.string()});
    }
    return {};
}

} // namespace

Result<BspFormat> writeCompiledFiles(const fs::path& bspPath, const CompiledLevel& level, const TextureSet& textures,
                                     const BspOptions& options, Diagnostics& diagnostics) {
    const BspFormat format = options.forceBsp2 ? BspFormat::Bsp2 : formatFor(level, bspPath, diagnostics);
    Result<> written;
    std::string portals;
    parallelInvoke([&] { written = writeDerivedFile(bspPath, formatBsp(level, textures, format, options)); },
                   [&] { portals = level.verdict == Verdict::Sealed ? formatPortalFile(level) : ""; });
    const bool coloured = options.lighting != nullptr && options.lighting->coloured;
    return written
        .and_then([&] { return writeCompanion(bspPath, ".lit", coloured ? formatLitFile(*options.lighting) : ""); })
        .and_then([&] { return writeCompanion(bspPath, ".prt", portals); })
        .and_then([&] { return writeCompanion(bspPath, ".pts", formatPointFile(level.leakTrail)); })
        .map([&] { return format; });
}

} // namespace trichord
