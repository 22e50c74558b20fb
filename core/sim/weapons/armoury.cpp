#include "core/sim/weapons/armoury.h"

#include "core/base/text.h"
#include "core/sim/guidance/guidance.h"

namespace trichord {
namespace {

std::string armouryKey(std::string_view name) {
    return lowercase(trimmed(name));
}

template <typename Entry>
const Entry* armouryEntry(const std::unordered_map<std::string, Entry>& entries, std::string_view name) {
    const auto found = name.empty() ? entries.end() : entries.find(armouryKey(name));
    return found != entries.end() ? &found->second : nullptr;
}

template <typename RowType>
auto rowFinder(const Tables& tables) {
    std::unordered_map<std::string, const RowType*> rows;
    for (const Table::RowPointer& row : tables.table(RowType::kTable)->rows()) {
        rows[armouryKey(row->name)] = static_cast<const RowType*>(row.get());
    }
    return [rows = std::move(rows)](const Ref<RowType>& reference) {
        const auto* found = armouryEntry(rows, reference.name);
        return found != nullptr ? *found : nullptr;
    };
}

} // namespace

std::shared_ptr<const ProjectileKit> ProjectileKit::shared() const {
    return {armoury->shared_from_this(), this};
}

Armoury::Armoury(Tables tables, std::shared_ptr<const GuidanceRegistry> guidance)
    : m_tables(std::move(tables)), m_guidance(std::move(guidance)) {
    std::vector<ProjectileKit*> kits;
    for (const Table::RowPointer& row : m_tables.table(ProjectileRow::kTable)->rows()) {
        kits.push_back(&m_projectiles[armouryKey(row->name)]);
        *kits.back() = {this, std::static_pointer_cast<const ProjectileRow>(row)};
    }
    const auto damage = rowFinder<DamageRow>(m_tables);
    const auto spam = rowFinder<SpamRow>(m_tables);
    for (ProjectileKit* kit : kits) {
        const ProjectileRow& row = *kit->row;
        kit->impact = damage(row.impactDamage);
        kit->splash = damage(row.splashDamage);
        kit->deathProj = projectile(row.deathProj.name);
        kit->transit = projectile(row.transit.name);
        kit->spam = spam(row.spam);
        kit->spamProjectile = kit->spam != nullptr ? projectile(kit->spam->projectile.name) : nullptr;
        kit->law = m_guidance->find(row.guidance);
        kit->life = toNanoseconds(row.secondsToLive());
        kit->thrustTime = toNanoseconds(row.thrustTime);
        kit->homingDelay = kit->law != nullptr ? toNanoseconds(kit->law->startDelay()) : 0;
    }
    for (const Table::RowPointer& row : m_tables.table(LauncherRow::kTable)->rows()) {
        LauncherKit& kit = m_launchers[armouryKey(row->name)];
        kit.row = std::static_pointer_cast<const LauncherRow>(row);
        for (const FiringMode& mode : kit.row->modes) {
            kit.projectiles.push_back(projectile(mode.projectile.name));
        }
    }
}

const ProjectileKit* Armoury::projectile(std::string_view name) const {
    return armouryEntry(m_projectiles, name);
}

const LauncherKit* Armoury::launcher(std::string_view name) const {
    return armouryEntry(m_launchers, name);
}

} // namespace trichord
