#pragma once

#include "core/sim/meshes.h"

#include <string_view>

namespace trichord {

struct NamedShape {
    /// Without "builtin:".
    std::string_view name;
    std::string_view kind;
    Mesh mesh;
};

/// Ships, robots and clutter.
[[nodiscard]] std::vector<NamedShape> bodyShapes();
/// Aircraft, and their wheels.
[[nodiscard]] std::vector<NamedShape> aircraftShapes();
/// Launchers, projectiles and pickups.
[[nodiscard]] std::vector<NamedShape> gearShapes();

} // namespace trichord
