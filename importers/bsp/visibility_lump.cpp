#include "importers/bsp/visibility_lump.h"

#include "core/base/parallel.h"

#include <unordered_map>

namespace trichord {
namespace {

std::string withZerosCounted(std::span<const std::uint8_t> row) {
    std::string packed;
    for (std::size_t at = 0; at < row.size();) {
        packed += static_cast<char>(row[at]);
        const std::size_t start = at++;
        if (row[start] == 0) {
            while (at < row.size() && row[at] == 0 && at - start < 255) {
                ++at;
            }
            packed += static_cast<char>(at - start);
        }
    }
    return packed;
}

} // namespace

VisibilityLump packVisibility(const CompiledLevel& level, const Visibility& visibility) {
    if (visibility.empty()) {
        return {};
    }
    const std::span<const CompiledLeaf> leafs = level.models.front().leafs.of(level.leafs);
    std::vector<std::vector<std::uint32_t>> leafsOf(visibility.clusters.size());
    for (std::uint32_t leaf = 0; leaf < leafs.size(); ++leaf) {
        leafsOf[leafs[leaf].cluster].push_back(leaf);
    }
    std::vector<std::string> rows(leafsOf.size());
    parallelFor(rows.size(), [&](std::size_t cluster) {
        std::vector<std::uint8_t> row((leafs.size() + 7) / 8);
        forEachBit(visibility.clusters.row(cluster), [&](std::size_t other) {
            for (const std::uint32_t leaf : leafsOf[other]) {
                row[leaf / 8] |= static_cast<std::uint8_t>(1U << leaf % 8);
            }
        });
        rows[cluster] = withZerosCounted(row);
    });

    VisibilityLump lump;
    std::unordered_map<std::string_view, std::int32_t> stored;
    for (const std::string& row : rows) {
        const auto [at, added] = stored.emplace(row, static_cast<std::int32_t>(lump.bytes.size()));
        if (added) {
            lump.bytes += row;
        }
        lump.offsets.push_back(at->second);
    }
    return lump;
}

} // namespace trichord
