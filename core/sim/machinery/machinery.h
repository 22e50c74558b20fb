#pragma once

#include "core/sim/world.h"

// Doors, buttons, lifts, trains, teleporters and triggers, with Quake's meanings.
namespace trichord {

/// Puts every machine of the world's level where it starts. One that was there before an edit keeps its state.
void resetMachinery(World& world);

/// One step: notices bodies in fields, fires what is due, and moves what is moving. It may destroy bodies.
void runMachinery(World& world, double seconds);

/// Tells a door or a button that a body ran into it. Does nothing for a contact with the world.
void touchEntity(World& world, const Actor& body, const Contact& contact);

/// Damages the brush entity that a shot hit, if any. `shot` may also be the body that fired a beam.
void damageEntity(World& world, const Actor& shot, const Contact& contact, double damage);

/// Damages the entities in sight of an explosion, by less with distance.
void splashEntities(World& world, const Actor& shot, const Vec3& centre, double radius, double damage);

/// Whether the model is a door that opens when this body comes up to it.
[[nodiscard]] bool opensFor(const World& world, std::uint32_t model, const Actor& body);

/// Whether nothing that `Mover::Route` passes through is now in the body's way, but doors that open for it.
[[nodiscard]] bool routeIsOpen(const World& world, const Actor& body, const Vec3& from, const Vec3& to);

} // namespace trichord
