#pragma once

#include "core/model/project.h"
#include "core/sim/model_instance.h"

namespace trichord {

struct PlacedModel : ModelInstance {
    EntityId entity;
    /// A prop, which stays on show in play. The others stand for actors.
    bool scenery = false;
};

/// The level's props, and its robots, ships, pickups and player starts with the models of their rows. In order of id.
[[nodiscard]] std::vector<PlacedModel> placedModels(const Project& project);

/// A row as it is drawn, at the origin. Nothing if its table has no `model`.
[[nodiscard]] std::optional<ModelInstance> modelOfRow(const Project& project, const Table& table, std::size_t row);

/// A cell or a prop that names a model.
struct ModelReference {
    ModelUse use;
    /// Empty for a prop.
    std::string table;
    std::string row;
    EntityId entity;
    Place place;
};

[[nodiscard]] std::vector<ModelReference> modelReferences(const Project& project);

} // namespace trichord
