#pragma once

#include "core/compile/material.h"

// The first stage: decides which entities and brushes count, and for which model.
namespace trichord {

struct SourceBrush {
    BrushId id;
    const Brush* brush = nullptr;
    Material material;
    bool subtracts = false;
    /// Index into `ExportedLevel::brushKeys`.
    std::uint32_t keys = 0;
};

struct ModelSource {
    EntityId entity;
    Vec3 origin{0};
    /// Rotating models are boxed for every angle.
    bool rotates = false;
    /// In CSG order.
    std::vector<SourceBrush> brushes;
    /// Keeps alive those that are not the level's own.
    std::shared_ptr<const std::vector<Brush>> addedBrushes;
};

/// A point entity, which marks the inside of the level.
struct Occupant {
    EntityId entity;
    Vec3 position{0};
    /// False where the position may be no more than a default.
    bool canLeak = true;
};

/// Points into the level, which must outlive it.
struct ExportedLevel {
    std::vector<std::pair<EntityId, Entity>> entities;
    /// The world is first, and always there.
    std::vector<ModelSource> models;
    std::vector<Occupant> occupants;
    std::vector<Entity> brushKeys;
    bool solidBackground = false;
    /// See `closeWithSky`.
    Box skyBox;
};

[[nodiscard]] ExportedLevel exportLevel(const Level& level, Diagnostics& diagnostics);

[[nodiscard]] Diagnostic aboutEntity(const Level& level, EntityId id, Severity severity, std::string message);
[[nodiscard]] Diagnostic aboutBrush(const Level& level, BrushId id, Severity severity, std::string message);

} // namespace trichord
