#pragma once

#include "core/schema/schema.h"

#include <span>

// Descriptors for the parts of a scenario file that no struct describes.
namespace trichord {

/// `at`, and then every control.
[[nodiscard]] std::span<const Field> cueFields();
/// The keys that this form of expectation takes.
[[nodiscard]] std::vector<const Field*> expectationFields(const ValueRecord& expectation);
/// Whether one of those takes a number or a range.
[[nodiscard]] bool takesBounds(const Field& field);
[[nodiscard]] const Field& botSwitchField();

/// "3", "1 to 2", "at least 1" or "at most 2"; anything else as JSON on one line.
[[nodiscard]] std::string formatBounds(const Value& value);
[[nodiscard]] Result<Value> parseBounds(const std::string& text);

} // namespace trichord
