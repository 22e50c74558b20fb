#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace trichord {

using Vec2 = glm::dvec2;
/// Level space is right-handed, with Z up.
using Vec3 = glm::dvec3;

} // namespace trichord
