#pragma once

#include "core/model/entity_classes.h"
#include "core/model/model_use.h"

namespace trichord {

/// What the keys of a `prop` entity say. A key that cannot be read takes its default.
struct Prop {
    static constexpr std::string_view kClassname = "prop";

    ModelUse model;
    double size = 32;
    Vec3 color{0.7, 0.55, 0.35};
};

[[nodiscard]] EntityClass propClass(const Field& origin, const Field& angle);
[[nodiscard]] std::optional<Prop> propOf(const Entity& entity);

} // namespace trichord
