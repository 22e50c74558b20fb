#pragma once

#include "core/schema/schema.h"

namespace trichord {

/// The schema's section of the manual, in Markdown: a heading and a table of its fields, nested ones included.
[[nodiscard]] std::string formatFieldReference(const Schema& schema);

} // namespace trichord
