#pragma once

#include "core/base/files.h"
#include "core/model/weapon_rows.h"
#include "importers/doom/doom_formats.h"
#include "importers/doom/missile_rows.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <fmt/format.h>

namespace trichord::test {

inline constexpr auto kDeh = doom::PatchSyntax::Dehacked;
inline constexpr auto kDh = doom::PatchSyntax::Decohack;

/// A file's rows, laid over the default tables.
struct Imported {
    Tables tables = defaultTables();
    std::vector<RowName> rows;
    Diagnostics diagnostics;

    void take(const std::vector<Table>& read) {
        for (const Table& table : read) {
            for (std::size_t row = 0; row < table.size(); ++row) {
                must(tables.table(table.name())->merge(table.record(row)));
                if (table.name() != "damages" && table.name() != "launchers") {
                    rows.push_back({table.name(), table.rows()[row]->name});
                }
            }
        }
    }
    template <typename RowType = ProjectileRow>
    [[nodiscard]] const RowType& row(const std::string& name) const {
        const auto found = tables.find<RowType>(name);
        return found ? *found : throw std::runtime_error(describeMissingRow(tables, RowType::kTable, name));
    }
    void assign(const std::string& assignment) { must(tables.assign(assignment)); }
    [[nodiscard]] std::string notes() const {
        std::string text;
        for (const Diagnostic& each : diagnostics) {
            text += describe(each) + '\n';
        }
        return text;
    }
    /// Its rows, written into `existing` or into a new patch.
    std::string exported(doom::PatchSyntax syntax, std::optional<std::string> existing = {},
                         const std::string& file = "out") {
        diagnostics.clear();
        return must(doom::formatPatch({tables, rows, true, std::move(existing)}, syntax, file, diagnostics));
    }
};

inline Imported importPatch(const std::string& bytes, doom::PatchSyntax syntax, const std::string& file = "in") {
    Imported imported;
    const doom::Patch patch = must(doom::parsePatch(bytes, syntax, file, imported.diagnostics));
    imported.take(must(doom::missileRowsOf(patch, imported.tables, file, imported.diagnostics)));
    return imported;
}

inline std::string patchError(const std::string& bytes, doom::PatchSyntax syntax, const std::string& file = "in") {
    Diagnostics ignored;
    return errorOf(doom::parsePatch(bytes, syntax, file, ignored).and_then([&](const doom::Patch& patch) {
        return doom::missileRowsOf(patch, defaultTables(), file, ignored);
    }));
}

/// Such as "2 seek(0,552960); 0 jump(0)>1 next 0": all that decides how a row flies.
inline std::string flightOf(const ProjectileRow& row) {
    std::string text;
    for (const DoomFrame& frame : row.doom.frames) {
        const std::array<std::string, 6> actions = {
            "",        fmt::format(" seek({},{})", frame.threshold, frame.maxTurn),
            " tracer", fmt::format(" find({},{})", frame.fov, frame.blocks),
            " clear",  fmt::format(" jump({})>{}", frame.fov, frame.jump)};
        text += fmt::format("{}{}{}{}{}", text.empty() ? "" : "; ", frame.duration,
                            actions.at(static_cast<std::size_t>(frame.action)),
                            frame.next >= 0 ? fmt::format(" next {}", frame.next) : "", frame.stop ? " stop" : "");
    }
    return text;
}

inline std::string withReplaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace trichord::test
