#include "importers/tables/first_tables.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

struct FirstTable {
    std::string_view name;
    std::vector<std::string_view> rows;
    std::vector<std::string_view> fields;
};

const FirstTable& firstTable(std::string_view name) {
    static const std::vector<FirstTable> kTables{
        {"ships",
         {"Pyro-GL", "Phoenix", "Magnum-AHT", "Black Pyro"},
         {"Name", "mass", "drag", "full_thrust", "rotdrag", "full_rotthrust", "turnroll_ratio", "max_turnroll_rate",
          "size", "shields", "launchers", "color"}},
        {"robots", {"Drone", "Hulk"}, {"Name", "hit_points", "size", "color"}},
        {"launchers", {"Missile Rack"}, {"Name", "modes"}},
        {"projectiles",
         {"Homing", "Concussion"},
         {"Name", "guidance", "homing_fov", "speed", "full_thrust", "full_rotthrust", "rotdrag", "thrust_time",
          "lifetime", "mass", "drag", "size", "inherits_velocity", "impact_damage", "splash_damage", "color"}},
        {"damages", {"MISL", "BLST"}, {"Name", "value", "radius"}}};
    static const FirstTable kNone;
    const auto found = std::ranges::find(kTables, name, &FirstTable::name);
    return found != kTables.end() ? *found : kNone;
}

bool listsName(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::any_of(names, [&](std::string_view each) { return equalsIgnoringCase(each, trimmed(name)); });
}

/// Null unless the first release had the table but not this row, and the row does not ask to inherit.
const Row* laterDefaultNamedBy(const Table& table, const ValueRecord& written) {
    const Value* name = findMember(written, "Name");
    const Value* inherit = findMember(written, kInheritKey);
    if (name == nullptr || table.isGeneric() || !isFirstTable(table.name()) ||
        isFirstRow(table.name(), formatValue(*name)) ||
        (inherit != nullptr && equalsIgnoringCase(formatValue(*inherit), "true"))) {
        return nullptr;
    }
    return defaultTables().findRow(table.name(), formatValue(*name)).get();
}

} // namespace

bool isFirstTable(std::string_view table) {
    return !firstTable(table).name.empty();
}

bool isFirstRow(std::string_view table, std::string_view row) {
    return listsName(firstTable(table).rows, row);
}

bool isFirstField(std::string_view table, std::string_view field) {
    return listsName(firstTable(table).fields, field);
}

bool shadowsLaterDefault(const Table& table, const ValueRecord& written) {
    return laterDefaultNamedBy(table, written) != nullptr &&
           std::ranges::all_of(table.schema().fields, [&](const Field& field) {
               return (findMember(written, field.name) != nullptr) == isFirstField(table.name(), field.name);
           });
}

bool mayShadowLaterDefault(const Table& table, const ValueRecord& written) {
    const Row* later = laterDefaultNamedBy(table, written);
    if (later == nullptr) {
        return false;
    }
    if (later->name.starts_with("Q3") || later->name.starts_with("D3") || later->name.starts_with("FI")) {
        return shadowsLaterDefault(table, written);
    }
    return std::ranges::all_of(table.schema().fields, [&](const Field& field) {
        return findMember(written, field.name) == nullptr || isFirstField(table.name(), field.name);
    });
}

bool replacesLaterDefault(const Table& table, const ValueRecord& written) {
    if (!mayShadowLaterDefault(table, written)) {
        return false;
    }
    const std::string& name = laterDefaultNamedBy(table, written)->name;
    const Table& defaults = *defaultTables().table(table.name());
    const std::optional<std::size_t> index = table.indexOf(name);
    return index && table.record(*index) == defaults.record(defaults.indexOf(name).value());
}

void noteShadowing(const Table& table, const ValueRecord& written, const Place& place, Diagnostics& diagnostics) {
    if (const Row* later = laterDefaultNamedBy(table, written);
        later != nullptr && !shadowsLaterDefault(table, written)) {
        diagnostics.push_back({Severity::Info,
                               fmt::format(R"({}, row "{}": this replaces the default row of that name; to change )"
                                           R"(only the fields given, add "{}": true)",
                                           table.name(), later->name, kInheritKey),
                               place});
    }
}

} // namespace trichord
