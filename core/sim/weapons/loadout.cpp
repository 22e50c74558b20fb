#include "core/sim/weapons/loadout.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace trichord {
namespace {

bool isSameRowName(std::string_view a, std::string_view b) {
    return equalsIgnoringCase(trimmed(a), trimmed(b));
}

std::int64_t roundsListed(const std::vector<AmmoAmount>& list, std::string_view ammo) {
    std::int64_t total = 0;
    for (const AmmoAmount& entry : list) {
        total += !ammo.empty() && isSameRowName(entry.ammo.name, ammo) ? entry.amount : 0;
    }
    return total;
}

/// Null if it has enough of every kind.
const AmmoAmount* ammoLacking(const Actor& ship, const ProjectileRow& row) {
    const auto found = std::ranges::find_if(row.cost, [&](const AmmoAmount& price) {
        return ammoOf(ship, price.ammo.name) < roundsListed(row.cost, price.ammo.name);
    });
    return found != row.cost.end() ? &*found : nullptr;
}

} // namespace

void refreshLoadout(const World& world, Actor& body) {
    const std::vector<HeldLauncher> before = std::exchange(body.arms.launchers, {});
    std::vector<HeldLauncher>& launchers = body.arms.launchers;
    for (const Ref<LauncherRow>& reference : body.armedRow().launchers) {
        const auto old = std::ranges::find(before, reference.name, &HeldLauncher::name);
        launchers.push_back({reference.name, nullptr, old != before.end() ? old->lastShot : std::nullopt});
    }
    std::ranges::copy_if(before, std::back_inserter(launchers), &HeldLauncher::pickedUp);
    for (HeldLauncher& held : launchers) {
        held.kit = world.armoury().launcher(held.name);
    }
}

const LauncherKit* selectedLauncher(const Actor& body) {
    return body.arms.selected < body.arms.launchers.size() ? body.arms.launchers[body.arms.selected].kit : nullptr;
}

bool hasAttribute(const Actor& body, LauncherAttribute attribute) {
    const LauncherKit* kit = selectedLauncher(body);
    return kit != nullptr && listed(kit->row->attributes, attribute);
}

bool hasView(const Actor& body, LauncherView view) {
    const LauncherKit* kit = selectedLauncher(body);
    return kit != nullptr && listed(kit->row->view, view);
}

const ProjectileKit* projectileAt(const Actor& body, std::size_t launcher, std::size_t mode) {
    const LauncherKit* kit = launcher < body.arms.launchers.size() ? body.arms.launchers[launcher].kit : nullptr;
    return kit != nullptr && mode < kit->projectiles.size() ? kit->projectiles[mode] : nullptr;
}

double armourOf(const Actor& body) {
    return body.kind == ActorKind::Shot ? 0 : std::max(0.0, body.armedRow().armour + body.vitals.armourChange);
}

std::int64_t ammoOf(const Actor& body, std::string_view ammo) {
    std::int64_t rounds = roundsListed(body.armedRow().ammo, ammo);
    for (const auto& [name, change] : body.arms.ammoChanges) {
        rounds += isSameRowName(name, ammo) ? change : 0;
    }
    return std::max<std::int64_t>(rounds, 0);
}

void addAmmo(Actor& body, std::string_view ammo, std::int64_t amount) {
    for (auto& [name, change] : body.arms.ammoChanges) {
        if (isSameRowName(name, ammo)) {
            change += amount;
            return;
        }
    }
    body.arms.ammoChanges.emplace_back(ammo, amount);
}

bool canAfford(const Actor& ship, const ProjectileRow& row) {
    return (row.energyCost <= 0 || ship.ship.energy >= row.energyCost) && ammoLacking(ship, row) == nullptr;
}

std::string describeShortage(const Actor& ship, const ProjectileRow& row) {
    if (const AmmoAmount* price = ammoLacking(ship, row)) {
        const std::string& ammo = price->ammo.name;
        return fmt::format("needs {} {} and has {}", roundsListed(row.cost, ammo), ammo, ammoOf(ship, ammo));
    }
    return fmt::format("needs {:g} energy and has {:.3g}", row.energyCost, ship.ship.energy);
}

void payFor(Actor& ship, const ProjectileRow& row) {
    ship.ship.energy -= row.energyCost;
    for (const AmmoAmount& price : row.cost) {
        addAmmo(ship, price.ammo.name, -price.amount);
    }
}

} // namespace trichord
