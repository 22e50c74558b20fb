#pragma once

#include "core/model/model_use.h"
#include "core/sim/pose.h"

#include <memory>
#include <string_view>

namespace trichord {

/// A model to draw. The renderer loads it, so the simulation never sees a file.
struct ModelInstance {
    /// May be null. See `modelOf`.
    std::shared_ptr<const ModelUse> use;
    /// A literal that names a built-in model, for when `use` names none or its file is unreadable or still loading.
    std::string_view fallback = "builtin:crate";
    Pose pose;
    /// A model with no scale of its own is fitted to this sphere.
    double radius = 1;
    /// For the parts of a built-in model that take their row's colour.
    Vec3 color{1};
    /// Multiplies every colour: less for damage, more for a flash.
    double brightness = 1;
    double opacity = 1;
    /// Drawn over the level, so that it never pokes into a wall.
    bool inCockpit = false;
};

/// Shares a row's model, keeping the row alive: `modelOf(actor.row, actor.robotRow().model)`.
template <typename Owner>
[[nodiscard]] std::shared_ptr<const ModelUse> modelOf(const std::shared_ptr<Owner>& owner, const ModelUse& use) {
    return {owner, &use};
}

/// In level units: what a launcher with no scale is fitted to.
inline constexpr double kLauncherRadius = 12;

/// A launcher as its pilot sees it from `eye`. `kick` is 1 as it fires and 0 at rest; `spin` rolls it, in turns.
[[nodiscard]] ModelInstance launcherInCockpit(const Pose& eye, std::shared_ptr<const ModelUse> use, const Vec3& color,
                                              double kick, double spin = 0);

} // namespace trichord
