#pragma once

#include "core/sky/fog_mode.h"

#include <string>
#include <string_view>
#include <vector>

namespace trichord {

struct Field;
struct Level;

struct Fog {
    /// Densities are for this distance, in level units.
    static constexpr double kDensityDistance = 100000;
    static constexpr double kThinnest = 0.05;
    static constexpr double kThickest = 1000;

    FogMode mode = FogMode::Off;
    double density = 2;

    /// The share of a surface's own colour that is left at that distance from the eye.
    [[nodiscard]] double clarityAt(double distance) const;
    bool operator==(const Fog&) const = default;
};

[[nodiscard]] std::string_view nameOf(FogMode mode);

/// What a level's worldspawn says about its sky.
struct Weather {
    /// From midnight. Past 24 it is a later day, with the moon somewhere else.
    double hour = 10;
    bool dayRuns = false;
    /// Real seconds for 24 hours.
    double dayLength = 240;
    Fog fog;

    bool operator==(const Weather&) const = default;
};

/// The worldspawn keys that `weatherOf` reads.
[[nodiscard]] std::vector<Field> weatherFields();
/// A key that cannot be read has its default.
[[nodiscard]] Weather weatherOf(const Level& level);

} // namespace trichord
