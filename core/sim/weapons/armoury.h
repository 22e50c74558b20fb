#pragma once

#include "core/model/tables.h"
#include "core/model/weapon_rows.h"
#include "core/sim/clock.h"

#include <unordered_map>

namespace trichord {

class Armoury;
class GuidanceLaw;
class GuidanceRegistry;

/// A projectile's row with its references looked up. Each is null if empty or dangling.
struct ProjectileKit {
    const Armoury* armoury = nullptr;
    std::shared_ptr<const ProjectileRow> row;
    const DamageRow* impact = nullptr;
    const DamageRow* splash = nullptr;
    const ProjectileKit* deathProj = nullptr;
    const ProjectileKit* transit = nullptr;
    const SpamRow* spam = nullptr;
    const ProjectileKit* spamProjectile = nullptr;
    const GuidanceLaw* law = nullptr;
    Nanoseconds life = 0;
    Nanoseconds thrustTime = 0;
    Nanoseconds homingDelay = 0;

    /// A pointer that keeps all of this alive after the tables change.
    [[nodiscard]] std::shared_ptr<const ProjectileKit> shared() const;
};

struct LauncherKit {
    std::shared_ptr<const LauncherRow> row;
    /// One for each mode.
    std::vector<const ProjectileKit*> projectiles;
};

/// The weapon tables, linked once for each edit so that no step looks a row up by name. Make it with `make_shared`.
class Armoury : public std::enable_shared_from_this<Armoury> {
public:
    Armoury(Tables tables, std::shared_ptr<const GuidanceRegistry> guidance);
    Armoury(const Armoury&) = delete;
    Armoury& operator=(const Armoury&) = delete;

    // Null when there is no such row.
    [[nodiscard]] const ProjectileKit* projectile(std::string_view name) const;
    [[nodiscard]] const LauncherKit* launcher(std::string_view name) const;

private:
    Tables m_tables;
    std::shared_ptr<const GuidanceRegistry> m_guidance;
    // By name in lower case. They are never iterated.
    std::unordered_map<std::string, ProjectileKit> m_projectiles;
    std::unordered_map<std::string, LauncherKit> m_launchers;
};

} // namespace trichord
