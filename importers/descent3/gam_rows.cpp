#include "importers/descent3/gam_rows.h"

#include "core/base/text.h"
#include "core/model/weapon_rows.h"
#include "importers/descent3/page_links.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace trichord::descent3 {
namespace {

constexpr std::size_t kMostNamesListed = 8;
/// A page's floats hold about seven digits.
constexpr double kFloatTolerance = 1e-6;

/// The indices of the pages that no later one replaces.
std::vector<std::size_t> effectivePages(std::span<const Page> pages) {
    std::set<std::pair<PageType, std::string>> seen;
    std::vector<std::size_t> kept;
    for (std::size_t index = pages.size(); index-- > 0;) {
        if (!pages[index].isRead || seen.emplace(pages[index].type, lowercase(pages[index].name)).second) {
            kept.push_back(index);
        }
    }
    std::ranges::reverse(kept);
    return kept;
}

std::set<std::string> weaponNamesIn(std::span<const Page> pages) {
    std::set<std::string> names;
    for (const Page& page : pages) {
        if (page.isRead && page.type == PageType::Weapon) {
            names.insert(lowercase(page.name));
        }
    }
    return names;
}

std::string listOfNames(std::span<const std::string> names) {
    const std::size_t shown = std::min(names.size(), kMostNamesListed);
    return fmt::format("{}{}", fmt::join(names.first(shown), ", "),
                       shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : "");
}

Result<> addRows(const PageLinks& links, const Page& page, ImportedRows& rows, Diagnostics& diagnostics) {
    for (const LinkedRow& row : links.rows) {
        const Result<> done =
            row.name.empty() ? Result<>() : rows.set(row.table, row.name, row.cells, {page.file}, diagnostics);
        if (!done) {
            return fail(done.error().message, {page.file});
        }
    }
    return {};
}

bool sameButForRounding(const Value& a, const Value& b) {
    if (a.data.index() != b.data.index()) {
        return false;
    }
    if (const auto* number = a.getIf<double>()) {
        return std::abs(*number - b.as<double>()) <= kFloatTolerance * std::abs(*number);
    }
    if (const auto* list = a.getIf<ValueList>()) {
        return std::ranges::equal(*list, b.as<ValueList>(), sameButForRounding);
    }
    if (const auto* record = a.getIf<ValueRecord>()) {
        return std::ranges::equal(*record, b.as<ValueRecord>(), sameButForRounding, &NamedValue::value,
                                  &NamedValue::value);
    }
    return a == b;
}

/// Puts the edits of one page's rows into it.
class PageEditor {
public:
    PageEditor(Page& page, const Tables& tables, const std::set<std::string>& weapons)
        : m_page(page), m_tables(tables), m_weapons(weapons), m_own(*tables.table(tableOf(page))),
          m_row(*m_own.indexOf(page.name)) {}

    /// Gives the cells that the page, once edited, still does not hold.
    Result<std::vector<std::string>> edit() {
        const auto write = [&](const LinkedRow& row, const Table& table, std::size_t index, const Table* read) {
            for (const auto& [path, writer] : row.writers) {
                const Result<Value> wanted = table.get(index, path);
                if (wanted && (read == nullptr || wanted != read->get(*read->indexOf(row.name), path))) {
                    writer(m_page, *wanted);
                }
            }
        };
        std::vector<std::string> left;
        const auto compare = [&](const LinkedRow& row, const Table& table, std::size_t index, const Table* read) {
            const ValueRecord held = read != nullptr ? read->record(*read->indexOf(row.name)) : ValueRecord();
            for (const auto& [field, value] : table.record(index)) {
                const Value* other = findMember(held, field);
                const bool isLink = field == "Name" || field == "impact_damage" || field == "splash_damage";
                if (read != nullptr && !isLink && (other == nullptr || !sameButForRounding(value, *other))) {
                    left.push_back(&table == &m_own ? field
                                                    : fmt::format("{} of {}", field, table.rows()[index]->name));
                }
            }
        };
        return visitRows(m_tables, write).and_then([&] { return visitRows(defaultTables(), compare); }).map([&] {
            return left;
        });
    }

private:
    /// `read` has the row as an import of the page would make it, or is null if that would make no such row.
    using Visitor = FunctionRef<void(const LinkedRow& row, const Table& table, std::size_t index, const Table* read)>;

    Result<> visitRows(const Tables& base, Visitor visit) const {
        const auto hasWeapon = [&](const std::string& name) {
            return m_weapons.contains(lowercase(name)) || m_tables.find<ProjectileRow>(name);
        };
        const auto hitsPlayers = [&](const std::string& name) {
            return m_tables.find<ProjectileRow>(name)->impactDamage.name.ends_with(kPlayerHitSuffix);
        };
        const PageLinks links = linksOf(m_page, {base, hasWeapon, hitsPlayers});
        ImportedRows imported(base);
        Diagnostics ignored;
        return addRows(links, m_page, imported, ignored).map([&] {
            for (const LinkedRow& row : links.rows) {
                const Table& table = *m_tables.table(row.table);
                const auto read = std::ranges::find(imported.tables(), row.table, &Table::name);
                if (const auto index =
                        table.indexOf(row.via.empty() ? row.name : formatValue(*m_own.get(m_row, row.via)))) {
                    visit(row, table, *index, row.name.empty() ? nullptr : &*read);
                }
            }
        });
    }

    Page& m_page;
    const Tables& m_tables;
    const std::set<std::string>& m_weapons;
    const Table& m_own;
    std::size_t m_row;
};

} // namespace

Result<std::vector<Table>> rowsOfPages(std::span<const Page> pages, const Tables& current, const std::string& file,
                                       Diagnostics& diagnostics) {
    const std::vector<std::size_t> effective = effectivePages(pages);
    const std::set<std::string> weapons = weaponNamesIn(pages);
    std::map<PageType, std::set<std::string>> firedBy;
    for (const std::size_t index : effective) {
        for (const PageBattery& battery : pages[index].batteries) {
            firedBy[pages[index].type].insert(lowercase(weaponOf(pages[index], battery)));
        }
    }
    const auto hasWeapon = [&](const std::string& name) {
        return weapons.contains(lowercase(name)) || current.find<ProjectileRow>(name);
    };
    const auto hitsPlayers = [&](const std::string& name) {
        const auto known = current.find<ProjectileRow>(name);
        return !firedBy[PageType::Ship].contains(lowercase(name)) &&
               (firedBy[PageType::Generic].contains(lowercase(name)) ||
                (known && known->impactDamage.name.ends_with(kPlayerHitSuffix)));
    };
    ImportedRows rows(current);
    std::map<std::string, std::vector<std::string>> losses;
    std::map<std::string_view, int> others;
    for (const std::size_t index : effective) {
        const Page& page = pages[index];
        const PageLinks links = linksOf(page, {current, hasWeapon, hitsPlayers});
        if (const Result<> added = addRows(links, page, rows, diagnostics); !added) {
            return fail(added.error());
        }
        if (links.rows.empty()) {
            ++others[pageTypeName(page.type)];
        }
        for (const std::string& loss : std::set(links.losses.begin(), links.losses.end())) {
            losses[loss].push_back(page.name);
        }
    }
    for (const auto& [loss, names] : losses) {
        diagnostics.push_back(
            {Severity::Warning, fmt::format("not carried: {} ({})", loss, listOfNames(names)), {file}});
    }
    std::string skipped;
    for (const auto& [type, count] : others) {
        skipped += fmt::format("{} {} page{}; ", count, type, count == 1 ? "" : "s");
    }
    diagnostics.push_back({Severity::Info,
                           fmt::format("not carried: {}models and their gun points, sounds, lights, animations, drops, "
                                       "firing costs, recoil, blast force, ships' gun masks, and the AI figures that "
                                       "robots have no field for",
                                       skipped),
                           {file}});
    return rows.tables();
}

Result<std::string> formatAddOn(const RowExport& source, std::vector<Page> game, std::vector<Page> addOn,
                                const std::string& file, Diagnostics& diagnostics) {
    const std::size_t firstOwn = game.size();
    std::vector<Page> pages = std::move(game);
    std::ranges::move(addOn, std::back_inserter(pages));
    std::map<std::pair<std::string_view, std::string>, std::size_t> pageOfRow;
    for (const std::size_t index : effectivePages(pages)) {
        pageOfRow[{tableOf(pages[index]), lowercase(pages[index].name)}] = index;
    }
    const std::set<std::string> weapons = weaponNamesIn(pages);
    std::set<std::size_t> edited;
    std::vector<std::string> pageless;
    for (const RowName& name : source.rows) {
        const Table& table = *source.tables.table(name.table);
        if (!source.chosen && isDefaultRow(table, *table.indexOf(name.row))) {
            continue;
        }
        const auto found = pageOfRow.find({name.table, lowercase(trimmed(name.row))});
        if (found == pageOfRow.end()) {
            pageless.push_back(name.row);
            continue;
        }
        Page& page = pages[found->second];
        const std::string before = page.bytes;
        const Result<std::vector<std::string>> left = PageEditor(page, source.tables, weapons).edit();
        if (!left) {
            return fail(left.error());
        }
        if (!left->empty()) {
            diagnostics.push_back(
                {Severity::Warning, fmt::format("{}: not written: {}", name.row, fmt::join(*left, ", ")), {file}});
        }
        if (page.bytes != before) {
            edited.insert(found->second);
        }
    }
    if (!pageless.empty()) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("not written, since no page has the name: {}", listOfNames(pageless)),
                               {file}});
    }
    std::string bytes;
    for (std::size_t index = firstOwn; index < pages.size(); ++index) {
        bytes += pages[index].bytes;
    }
    std::vector<std::string> names;
    for (const std::size_t index : edited) {
        bytes += index < firstOwn ? pages[index].bytes : "";
        names.push_back(pages[index].name);
    }
    if (bytes.empty()) {
        return fail("no row differs from its page, so an add-on table would be empty", {file});
    }
    diagnostics.push_back(
        {Severity::Info, names.empty() ? "no row differs from its page" : "edited: " + listOfNames(names), {file}});
    return bytes;
}

} // namespace trichord::descent3
