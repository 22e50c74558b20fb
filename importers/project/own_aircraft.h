#pragma once

#include "core/model/tables.h"

#include <filesystem>

// Before there were aircraft, a project could have a generic table of that name. It stays generic, under another.
namespace trichord {

class FormatRegistry;

inline constexpr std::string_view kOwnAircraftTable = "own_aircraft";

/// Whether a project's aircraft file is such a table: most of its columns are no aircraft's fields, or it holds what
/// they cannot. If so, a diagnostic says why.
[[nodiscard]] bool holdsOwnAircraft(const std::filesystem::path& path, const Table& aircraft,
                                    const FormatRegistry& formats, Diagnostics& diagnostics);

} // namespace trichord
