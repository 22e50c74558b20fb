#include "core/sky/weather.h"

#include "core/base/math.h"
#include "core/model/entity_classes.h"
#include "core/schema/describe.h"

namespace trichord {
namespace {

constexpr std::array<std::string_view, 4> kFogNames{"off", "exponential", "exponential_squared", "linear"};

} // namespace

double Fog::clarityAt(double distance) const {
    const double depth = density * distance / kDensityDistance;
    switch (mode) {
    case FogMode::Exponential:
        return math::exp(-depth);
    case FogMode::ExponentialSquared:
        return math::exp(-depth * depth);
    case FogMode::Linear:
        return std::max(0.0, 1 - depth / 2);
    default:
        return 1;
    }
}

std::string_view nameOf(FogMode mode) {
    return kFogNames[static_cast<std::size_t>(mode)];
}

std::vector<Field> weatherFields() {
    const Weather usual;
    return {
        looseField<double>("_time_of_day",
                           {.unit = "hours",
                            .range = {0, 24},
                            .help = "Over terrain: the sun rises at 6 in the east (+x) and sets at 18."},
                           usual.hour),
        looseField<bool>("_day_runs", {.help = "Over terrain: the sun and moon move during play."}),
        looseField<double>("_day_length",
                           {.unit = "seconds", .range = {1, 86400}, .help = "How long 24 hours take while they run."},
                           usual.dayLength),
        looseField<FogMode>("_fog_mode",
                            {.help = "How fog grows with distance.", .choices = {kFogNames.begin(), kFogNames.end()}}),
        looseField<double>("_fog_density",
                           {.range = {Fog::kThinnest, Fog::kThickest},
                            .help = "At 1, exponential fog leaves 37% of what is 100,000 units away."},
                           usual.fog.density),
    };
}

Weather weatherOf(const Level& level) {
    static const std::vector<Field> kFields = weatherFields();
    const Entity* world = level.entities.find(level.worldspawn());
    if (world == nullptr) {
        return {};
    }
    const auto read = [&](std::string_view key) {
        const Field& field = *std::ranges::find(kFields, key, &Field::name);
        return entityValue(*world, field).value_or(field.defaultValue);
    };
    const auto mode = std::ranges::find(kFogNames, formatValue(read("_fog_mode"))) - kFogNames.begin();
    return {*read("_time_of_day").getIf<double>(),
            *read("_day_runs").getIf<bool>(),
            *read("_day_length").getIf<double>(),
            {static_cast<FogMode>(mode % std::ssize(kFogNames)), *read("_fog_density").getIf<double>()}};
}

} // namespace trichord
