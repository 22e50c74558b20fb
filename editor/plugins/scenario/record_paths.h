#pragma once

#include "core/schema/value.h"

// Reads and changes what a JSON file holds. A path is keys, in any case, and list indices, joined by dots.
namespace trichord {

/// Null if it is absent or null.
[[nodiscard]] const Value* valueAtPath(const ValueRecord& root, std::string_view path);
/// 0 unless a list is there.
[[nodiscard]] std::size_t lengthAtPath(const ValueRecord& root, std::string_view path);

/// Makes the objects that lead to it. A list's element must exist already.
void setAtPath(ValueRecord& root, std::string_view path, Value value);
void eraseAtPath(ValueRecord& root, std::string_view path);
/// The list there, which is made if it is missing.
[[nodiscard]] ValueList& listAtPath(ValueRecord& root, std::string_view path);

} // namespace trichord
