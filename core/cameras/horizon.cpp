#include "core/cameras/horizon.h"

#include "core/base/math.h"

namespace trichord {

ArtificialHorizon horizonOf(const Orientation& orientation) {
    const Vec2 zenith(orientation.right.z, -orientation.up.z);
    const double length = glm::length(zenith);
    return {length > 1e-9 ? zenith / length : Vec2(0, -1), math::degrees(math::atan2(orientation.forward.z, length))};
}

} // namespace trichord
