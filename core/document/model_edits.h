#pragma once

#include "core/document/level_edits.h"
#include "core/model/project.h"

// Each operation changes a draft. One that fails may have changed part of it, so run them in `Document::edit`.
namespace trichord {

[[nodiscard]] Result<EntityId> addProp(Level& level, std::string_view model, const Vec3& origin);

/// Gives one part of a row's model a colour, in place of any that it had.
[[nodiscard]] Result<> paintModelPart(Project& project, std::string_view table, std::string_view row,
                                      const std::string& part, const Vec3& color);

} // namespace trichord
