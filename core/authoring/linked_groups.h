#pragma once

#include "core/authoring/objects.h"

namespace trichord {

/// Carries what changed inside each linked group to its twins, keeping their `_tb_protected_properties`. A twin that
/// cannot follow, or that the same edit changed in another way, is unlinked. `Document` calls this after every edit.
void updateLinkedGroups(const Level& before, Level& draft);

/// The selected groups stop following their twins.
[[nodiscard]] Result<> unlinkGroups(Level& level, const Selection& selection);

/// A link, spelled as TrenchBroom's are, that no group has. The same level and seed give the same one.
[[nodiscard]] std::string newGroupLink(const Level& level, std::string_view seed);

} // namespace trichord
