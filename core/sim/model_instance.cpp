#include "core/sim/model_instance.h"

namespace trichord {

ModelInstance launcherInCockpit(const Pose& eye, std::shared_ptr<const ModelUse> use, const Vec3& color, double kick,
                                double spin) {
    // We chose these, in level units, to fill the lower right of the view and leave the sight clear.
    constexpr Vec3 kRest{24, 11, -9.5};
    constexpr double kKickBack = 5;
    constexpr double kKickUpTurns = 0.02;
    constexpr double kToeInTurns = 0.008;

    const Orientation& axes = eye.orientation;
    const Vec3 position =
        eye.position + axes.forward * (kRest.x - kKickBack * kick) + axes.right * kRest.y + axes.up * kRest.z;
    return {.use = std::move(use),
            .fallback = "builtin:blaster",
            .pose = {position, axes.turned(-kKickUpTurns * kick, -kToeInTurns, spin)},
            .radius = kLauncherRadius,
            .color = color,
            .inCockpit = true};
}

} // namespace trichord
