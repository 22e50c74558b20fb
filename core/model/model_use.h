#pragma once

#include "core/schema/schema.h"

namespace trichord {

enum class UpAxis : std::uint8_t { Auto, X, Y, Z };

struct PartColor {
    static const Schema& schema();

    std::string part;
    Vec3 color{1};
    ValueRecord unknown;
};

/// A model file, and how a row shows it. It has no effect on the simulation.
struct ModelUse {
    static const Schema& schema();

    std::string file;
    double scale = 0;
    UpAxis upAxis = UpAxis::Auto;
    double yaw = 0;
    std::vector<PartColor> parts;
    ValueRecord unknown;
};

} // namespace trichord
