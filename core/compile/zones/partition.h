#pragma once

#include "core/compile/compiled_level.h"

#include <numeric>

// The two ways of grouping clusters into zones.
namespace trichord {

/// Disjoint sets of clusters.
class Partition {
public:
    explicit Partition(std::size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    /// The cluster that stands for its set.
    [[nodiscard]] std::int32_t find(std::int32_t cluster) {
        while (m_parents[cluster] != cluster) {
            cluster = m_parents[cluster] = m_parents[m_parents[cluster]];
        }
        return cluster;
    }
    /// What stood for `kept` stands for both.
    void join(std::int32_t kept, std::int32_t added) { m_parents[find(added)] = find(kept); }

private:
    std::vector<std::int32_t> m_parents;
};

/// `bounds` has a box for each cluster. Warns of each zone portal that separates nothing.
[[nodiscard]] Partition cutAtZonePortals(const CompiledLevel& level, std::span<const Box> bounds,
                                         Diagnostics& warnings);

[[nodiscard]] Partition cutAtConstrictions(const CompiledLevel& level, std::span<const Box> bounds);

} // namespace trichord
