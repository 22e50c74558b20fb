#pragma once

#include "core/compile/vis/visibility.h"

namespace trichord {

struct VisibilityLump {
    /// Rows with a bit for each of the world's leafs from leaf 1 on. A zero byte is followed by how many there are.
    std::string bytes;
    /// For each cluster, where its row starts. Equal rows are stored once.
    std::vector<std::int32_t> offsets;
};

[[nodiscard]] VisibilityLump packVisibility(const CompiledLevel& level, const Visibility& visibility);

} // namespace trichord
