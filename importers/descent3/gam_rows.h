#pragma once

#include "importers/descent3/gam_pages.h"
#include "importers/exchange/exchange_format.h"

// Pages come in the order in which the game loads them: a later one replaces an earlier one of its type and name.
namespace trichord::descent3 {

/// The ships, weapons and robots, each starting from its namesake in `current`, with their launchers and damages.
[[nodiscard]] Result<std::vector<Table>> rowsOfPages(std::span<const Page> pages, const Tables& current,
                                                     const std::string& file, Diagnostics& diagnostics);

/// The bytes of `addOn`, with the rows' edits made in its pages, followed by each page of `game` that had to be edited.
[[nodiscard]] Result<std::string> formatAddOn(const RowExport& source, std::vector<Page> game, std::vector<Page> addOn,
                                              const std::string& file, Diagnostics& diagnostics);

} // namespace trichord::descent3
