#include "core/model/weapon_cloning.h"

#include "core/base/text.h"
#include "core/model/weapon_rows.h"

#include <fmt/format.h>

#include <deque>
#include <map>

namespace trichord {
namespace {

/// A damage's copy keeps to four letters: the start of its name, then a number.
std::string freeCloneName(const Table& table, const std::string& original) {
    for (int number = 2;; ++number) {
        const std::string digits = std::to_string(number);
        std::string stem = original + ' ';
        if (table.name() == DamageRow::kTable) {
            stem = original;
            std::erase_if(stem, [](char letter) { return letter <= ' ' || letter > '~'; });
            stem.resize(4 - std::min<std::size_t>(digits.size(), 4), 'X');
        }
        if (!table.indexOf(stem + digits)) {
            return stem + digits;
        }
    }
}

} // namespace

Result<std::string> cloneWeapon(Tables& tables, std::string_view launcher, std::string_view newName) {
    const Table& launchers = *tables.table(LauncherRow::kTable);
    const auto first = launchers.indexOf(launcher);
    if (!first) {
        return fail(describeMissingRow(tables, LauncherRow::kTable, launcher));
    }
    const std::string name = trimmed(newName).empty() ? freeCloneName(launchers, launchers.rows()[*first]->name)
                                                      : std::string(trimmed(newName));

    Tables draft = tables;
    Result<> result;
    using Original = std::pair<std::string, std::size_t>;
    std::map<Original, std::string> copies;
    std::deque<Original> unfilled;
    // A copy takes its name at once, so that rows which refer to each other find it.
    const auto reserve = [&](const Original& original, const std::string& copyName) {
        result = result ? draft.table(original.first)->add({{"Name", copyName}}) : result;
        copies[original] = copyName;
        unfilled.push_back(original);
    };
    reserve({launchers.name(), *first}, name);
    for (; result && !unfilled.empty(); unfilled.pop_front()) {
        const Original original = unfilled.front();
        const Table& table = *tables.table(original.first);
        ValueRecord record = table.record(original.second);
        record.front().value = copies[original];
        visitReferences(table.schema(), record, [&](const std::string&, const std::string& into, std::string& row) {
            const auto index = into != AmmoRow::kTable ? tables.table(into)->indexOf(row) : std::nullopt;
            if (index && !copies.contains({into, *index})) {
                reserve({into, *index}, freeCloneName(*draft.table(into), tables.table(into)->rows()[*index]->name));
            }
            row = index ? copies[{into, *index}] : row;
        });
        result = result ? draft.table(original.first)->merge(record) : result;
    }
    if (!result) {
        return fail(result.error());
    }
    tables = std::move(draft);
    return name;
}

} // namespace trichord
