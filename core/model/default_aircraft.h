#pragma once

#include "core/base/function_ref.h"
#include "core/schema/value.h"

namespace trichord {

/// Hands over, with its table's name, each default aircraft and each row of their weapons.
void addDefaultAircraft(FunctionRef<void(std::string_view table, const ValueRecord& row)> add);

} // namespace trichord
