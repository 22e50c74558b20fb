#pragma once

#include "core/model/row_fields.h"

namespace trichord {

/// Inserts the fields of `ArmedRow`, before `color` if there is one.
[[nodiscard]] std::vector<Field> withLoadoutFields(std::vector<Field> fields);

/// `describeStruct` for a row that derives from `ArmedRow`.
template <typename RowType>
Schema describeArmedRow(std::string_view name, std::string help, std::vector<Field> fields) {
    return describeStruct<RowType>(name, std::move(help), withLoadoutFields(std::move(fields)));
}

/// For a member of type `GameUnits`.
inline FieldInfo unitsInfo() {
    return {.help = "Whose units its lengths and speeds are in. The rules hold a scale for each.",
            .choices = {"descent", "quake3", "doom"}};
}

inline FieldInfo millisecondsInfo(std::string help) {
    return {.unit = "ms", .range = kAmount, .help = std::move(help)};
}

} // namespace trichord
