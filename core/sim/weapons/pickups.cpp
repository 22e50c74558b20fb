#include "core/sim/weapons/pickups.h"

#include "core/base/text.h"
#include "core/sim/collision/convex.h"
#include "core/sim/weapons/loadout.h"

#include <fmt/format.h>

namespace trichord {
namespace {

std::int64_t takeRounds(const World& world, Actor& ship, const PickupRow& row) {
    const auto ammo = world.tables().find<AmmoRow>(row.ammo.name);
    const std::int64_t rounds =
        ammo ? std::min(static_cast<std::int64_t>(row.amount), ammo->capacity - ammoOf(ship, ammo->name)) : 0;
    if (rounds > 0) {
        addAmmo(ship, row.ammo.name, rounds);
    }
    return std::max<std::int64_t>(rounds, 0);
}

bool takeLauncher(const World& world, Actor& ship, const PickupRow& row) {
    const LauncherKit* kit = world.armoury().launcher(row.launcher.name);
    std::vector<HeldLauncher>& held = ship.arms.launchers;
    if (kit == nullptr || std::ranges::find(held, kit, &HeldLauncher::kit) != held.end()) {
        return false;
    }
    held.push_back({.name = kit->row->name, .kit = kit, .pickedUp = true});
    return true;
}

/// Returns how much the ship gained, which is 0 if it had no use for the pickup.
double takePickup(const World& world, Actor& ship, const PickupRow& row) {
    const auto room = [&](double has) { return std::clamp(row.limit - has, 0.0, row.amount); };
    double gain = 0;
    switch (row.kind) {
    case PickupKind::Shields:
        gain = room(ship.shields());
        ship.damageTaken -= gain;
        break;
    case PickupKind::Energy:
        gain = std::min(room(ship.ship.energy), std::max(0.0, ShipState::kMostEnergy - ship.ship.energy));
        ship.ship.energy += gain;
        break;
    case PickupKind::Armour:
        gain = room(armourOf(ship));
        ship.vitals.armourChange += gain;
        break;
    case PickupKind::Cloak:
        gain = ship.vitals.cloakedUntil > world.time() ? 0 : row.amount;
        ship.vitals.cloakedUntil = std::max(ship.vitals.cloakedUntil, world.time() + toNanoseconds(gain));
        break;
    case PickupKind::Afterburner:
        gain = ship.shipRow().afterburnerItem || std::exchange(ship.ship.afterburnerItem, true) ? 0 : 1;
        break;
    case PickupKind::Ammo:
        gain = static_cast<double>(takeRounds(world, ship, row));
        break;
    case PickupKind::Launcher:
        gain = takeLauncher(world, ship, row) ? 1 : 0;
        gain = std::max(gain, static_cast<double>(takeRounds(world, ship, row)));
        break;
    }
    return gain;
}

} // namespace

Result<> placePickup(World& world, std::string_view row, const Vec3& position, EntityId entity) {
    const Table& table = *world.tables().table(PickupRow::kTable);
    const std::optional<std::size_t> index = row.empty() && table.size() > 0 ? 0 : table.indexOf(row);
    if (!index) {
        return fail(describeMissingRow(world.tables(), PickupRow::kTable, row));
    }
    world.battlefield().pickups.push_back(
        {std::static_pointer_cast<const PickupRow>(table.rows()[*index]), position, entity});
    return {};
}

void refreshPickups(World& world) {
    std::vector<Pickup>& pickups = world.battlefield().pickups;
    const std::vector<Pickup> before = std::exchange(pickups, {});
    for (const auto& [id, entity] : world.level().compiled().entities) {
        // One with no such row is left out; validation names it.
        if (equalsIgnoringCase(entity.classname(), "pickup") &&
            placePickup(world, entity.get("pickup"), entity.vector("origin").value_or(Vec3(0)), id)) {
            const auto old = std::ranges::find(before, id, &Pickup::entity);
            pickups.back().backAt = old != before.end() ? old->backAt : 0;
        }
    }
    for (Pickup pickup : before) {
        if (pickup.entity == EntityId()) {
            const auto row = world.tables().find<PickupRow>(pickup.row->name);
            pickup.row = row ? row : pickup.row;
            pickups.push_back(std::move(pickup));
        }
    }
}

void collectPickups(World& world, Actor& ship) {
    for (Pickup& pickup : world.battlefield().pickups) {
        const PickupRow& row = *pickup.row;
        const Vec3 nearest = nearestOnSegment(pickup.position, ship.previous.position, ship.position);
        if (pickup.backAt > world.time() ||
            glm::distance(nearest, pickup.position) > ship.radius + world.scaled(row.size) ||
            !world.level().lineIsClear(nearest, pickup.position)) {
            continue;
        }
        if (const double gain = takePickup(world, ship, row); gain > 0) {
            pickup.backAt = row.respawnTime > 0 ? world.time() + toNanoseconds(row.respawnTime) : kEndOfTime;
            world.report(EventKind::PickedUp, ship, "picked up " + row.name).numbers = {{"amount", gain}};
            world.addExplosion({.position = pickup.position,
                                .radius = 2 * world.scaled(row.size),
                                .color = row.color,
                                .visual = Visual::Ripple});
        }
    }
}

} // namespace trichord
