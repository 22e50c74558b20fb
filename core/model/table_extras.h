#pragma once

#include "core/model/tables.h"

#include <functional>

namespace trichord {

struct Rules;

/// A figure that follows from a row. The editor shows it beside the fields; no file holds it.
struct ComputedColumn {
    std::string name;
    /// Unit and help, and a hint if it is a distance or a speed.
    FieldInfo info;
    /// Null where the figure does not apply. The row is of the table's type.
    std::function<Value(const Row& row, const Tables& tables, const Rules& rules)> compute;
};

/// What a row type offers beyond its fields, through `static const TableExtras& extras()`.
struct TableExtras {
    std::vector<ComputedColumn> computed;
    /// `validate` runs each once. They must bear references that dangle.
    std::vector<std::function<std::vector<TableProblem>(const Tables& tables)>> validators;
    /// Decides for fields whose units are `UnitSystem::PerRow`.
    std::function<UnitSystem(const Row& row)> unitsOf;
};

} // namespace trichord
