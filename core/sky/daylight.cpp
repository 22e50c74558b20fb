#include "core/sky/daylight.h"

#include "core/base/math.h"

#include <algorithm>
#include <array>

namespace trichord {
namespace {

// We chose every figure here.
/// Degrees by which each path leans south of the zenith.
constexpr double kSunLean = 32;
constexpr double kMoonLean = 40;
constexpr double kFirstMoonrise = 18.5;
constexpr Vec3 kMoonlight{0.2, 0.29, 0.48};
/// The sine of the sun's elevation at which its light has gone.
constexpr double kLastLight = -0.04;

struct Palette {
    /// The sine of the sun's elevation.
    double height;
    Vec3 zenith;
    Vec3 horizon;
    Vec3 glow;
    Vec3 sunlight;
    Vec3 ambient;
    Vec3 cloud;
};

// clang-format off
constexpr std::array<Palette, 6> kPalettes{{
    {-0.3,  {0.02, 0.035, 0.1},  {0.08, 0.12, 0.22} , {0, 0, 0},          {0, 0, 0},          {0.12, 0.17, 0.32},  {0.14, 0.18, 0.28}},
    {-0.13, {0.04, 0.07, 0.2},   {0.2, 0.18, 0.32},   {0.42, 0.14, 0.02}, {0, 0, 0},          {0.19, 0.21, 0.38},  {0.26, 0.18, 0.3}},
    {kLastLight, {0.1, 0.16, 0.37}, {0.52, 0.35, 0.42}, {0.62, 0.22, -0.1}, {0, 0, 0},        {0.32, 0.28, 0.42},  {0.78, 0.38, 0.4}},
    {0.05,  {0.16, 0.27, 0.52},  {0.76, 0.53, 0.47},  {0.46, 0.24, -0.1}, {1.05, 0.58, 0.28}, {0.38, 0.35, 0.48},  {1, 0.62, 0.46}},
    {0.22,  {0.17, 0.36, 0.7},   {0.8, 0.75, 0.73},   {0.3, 0.2, 0.02},   {0.98, 0.76, 0.5},  {0.4, 0.43, 0.55},   {1, 0.9, 0.8}},
    {0.5,   {0.16, 0.39, 0.78},  {0.72, 0.81, 0.9},   {0.16, 0.14, 0.08}, {0.76, 0.7, 0.58},  {0.42, 0.46, 0.56},  {1, 1, 1}},
}};
// clang-format on

Palette paletteAt(double height) {
    const auto* above =
        std::ranges::upper_bound(kPalettes.begin() + 1, kPalettes.end() - 1, height, {}, &Palette::height);
    const Palette& below = *(above - 1);
    const double share = std::clamp((height - below.height) / (above->height - below.height), 0.0, 1.0);
    const auto mixed = [&](Vec3 Palette::*colour) { return glm::mix(below.*colour, above->*colour, share); };
    return {height,
            mixed(&Palette::zenith),
            mixed(&Palette::horizon),
            mixed(&Palette::glow),
            mixed(&Palette::sunlight),
            mixed(&Palette::ambient),
            mixed(&Palette::cloud)};
}

Vec3 onPath(double hoursSinceRising, double lean) {
    const math::SinCos along = math::sinCosTurns(hoursSinceRising / 24);
    const math::SinCos tilt = math::sinCosDegrees(lean);
    return {along.cos, -along.sin * tilt.sin, along.sin * tilt.cos};
}

} // namespace

Daylight daylightAt(double hour) {
    Daylight day{onPath(hour - 6, kSunLean), onPath((hour - kFirstMoonrise) * kMoonRate, kMoonLean)};
    const Palette palette = paletteAt(day.sun.z);
    day.darkness = glm::smoothstep(0.0, 0.22, kLastLight - day.sun.z);
    const bool byDay = day.sun.z > kLastLight;
    day.light = byDay ? day.sun : day.moon;
    day.lightColour = byDay ? palette.sunlight : kMoonlight * (day.darkness * glm::smoothstep(-0.02, 0.15, day.moon.z));
    day.ambient = palette.ambient;
    day.zenith = palette.zenith;
    // The evening's dust makes it redder than the morning.
    const double low = 1 - glm::smoothstep(0.08, 0.3, std::abs(day.sun.z));
    const Vec3 tint = Vec3(1) + Vec3(-0.04, 0.06, 0.09) * (low * day.sun.x);
    day.horizon = palette.horizon * tint;
    day.glow = palette.glow;
    day.cloudColour = palette.cloud * tint;
    day.sunColour = glm::mix(Vec3(1, 0.62, 0.3), Vec3(1, 0.96, 0.84), glm::smoothstep(0.0, 0.35, day.sun.z));
    day.fogColour = glm::mix(day.horizon, Vec3(glm::dot(day.horizon, Vec3(0.3, 0.55, 0.15))), 0.5);
    return day;
}

} // namespace trichord
