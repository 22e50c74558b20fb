#pragma once

#include "core/model/tables.h"
#include "importers/descent3/gam_pages.h"
#include "importers/exchange/imported_rows.h"

#include <functional>

// Which cell each field of a page is. Importing and exporting both go by this one description.
namespace trichord::descent3 {

struct LinkedRow {
    std::string table;
    std::string name;
    /// The field of the page's own row that names this one, if an edit may have made it name another.
    std::string via;
    std::vector<ImportedCell> cells;
    /// By the cell's path: how to put a value of it into the page.
    std::vector<std::pair<std::string, std::function<void(Page&, const Value&)>>> writers;
};

struct PageLinks {
    /// The page's own row is first. Empty if the page becomes no row.
    std::vector<LinkedRow> rows;
    /// What the page has that matters to its behaviour, and that no cell holds.
    std::vector<std::string> losses;
};

struct LinkContext {
    const Tables& tables;
    /// Whether a projectile of that name exists, or is about to.
    FunctionRef<bool(const std::string& weapon)> hasWeapon;
    /// A weapon has a damage for players and one for all else. This says whether a row takes the first.
    FunctionRef<bool(const std::string& weapon)> hitsPlayers;
};

/// Ends the name of a damage row that holds what a weapon does to players.
inline constexpr std::string_view kPlayerHitSuffix = " Player Hit";

/// Empty if the page becomes no row.
[[nodiscard]] std::string_view tableOf(const Page& page);
/// The weapon at the first gun point that the battery fires from, or empty if it never fires.
[[nodiscard]] std::string weaponOf(const Page& page, const PageBattery& battery);
[[nodiscard]] PageLinks linksOf(const Page& page, const LinkContext& context);

} // namespace trichord::descent3
