#pragma once

#include "core/compile/vis/bit_matrix.h"
#include "core/compile/zones/zones.h"

#include <memory>

namespace trichord {

/// Which zones may see which, traced through the level's portals. Each zone is traced when it is first asked about,
/// and the answers do not depend on the order of asking. Safe from any thread.
class ZoneSight {
public:
    /// Both must outlive it.
    ZoneSight(const CompiledLevel& level, const Zones& zones);
    ZoneSight(const ZoneSight&) = delete;
    ZoneSight& operator=(const ZoneSight&) = delete;
    ~ZoneSight();

    /// Symmetric. Zone -1 sees, and is seen by, every zone.
    [[nodiscard]] bool sees(std::int32_t from, std::int32_t to) const;
    /// Every answer.
    [[nodiscard]] BitMatrix table() const;

private:
    struct State;

    [[nodiscard]] std::span<const std::uint64_t> rowOf(std::size_t zone) const;

    const CompiledLevel& m_level;
    const Zones& m_zones;
    std::unique_ptr<State> m_state;
};

} // namespace trichord
