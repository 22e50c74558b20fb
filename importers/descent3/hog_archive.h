#pragma once

#include "core/base/function_ref.h"
#include "core/base/result.h"

namespace trichord::descent3 {

inline constexpr std::size_t kMostHogEntries = 200'000;

struct TableFile {
    /// For messages only, such as "d3.hog:Table.gam". An entry's name is never used as a path.
    std::string name;
    std::string bytes;
};

/// Gives bytes that are known to be within the archive.
using ByteRangeReader = FunctionRef<Result<std::string>(std::uint64_t offset, std::size_t size)>;

/// The archive's .gam files in the order in which the game loads them. No other entry is read.
[[nodiscard]] Result<std::vector<TableFile>> tableFilesInHog(std::uint64_t size, ByteRangeReader read,
                                                             const std::string& file, Diagnostics& diagnostics);
[[nodiscard]] Result<std::vector<TableFile>> tableFilesInHog(std::string_view bytes, const std::string& file,
                                                             Diagnostics& diagnostics);
[[nodiscard]] bool isHog(std::string_view start);

} // namespace trichord::descent3
