#pragma once

#include "core/sim/play.h"

#include <gtest/gtest.h>

namespace trichord::test {

/// Adds a box to the level's collision brushes, without the compiler.
inline void addBox(CompiledLevel& level, const Box& box, bool clip = false, std::uint32_t model = 0) {
    level.collisionBrushes.push_back({model, clip, box, {static_cast<std::uint32_t>(level.collisionSides.size()), 6}});
    for (const std::vector<Vec3>& polygon : brushPolygons(boxBrush({}, box, ""))) {
        level.collisionSides.push_back({*planeThrough(polygon[2], polygon[1], polygon[0]),
                                        {static_cast<std::uint32_t>(level.collisionCorners.size()), 4}});
        level.collisionCorners.insert(level.collisionCorners.end(), polygon.begin(), polygon.end());
    }
}

/// Turns the brush added last about the z axis.
inline void turnLastBox(CompiledLevel& level, double degrees) {
    const Orientation axes = Orientation::fromAngles(degrees);
    const auto turn = [&](Vec3& point) { point = axes.forward * point.x - axes.right * point.y + axes.up * point.z; };
    for (CollisionSide& side : std::span(level.collisionSides).last(6)) {
        turn(side.plane.normal);
    }
    const std::span<Vec3> corners = std::span(level.collisionCorners).last(24);
    std::ranges::for_each(corners, turn);
    level.collisionBrushes.back().bounds = boundsOf(corners);
}

inline std::shared_ptr<const CollisionLevel> indexed(CompiledLevel level) {
    return std::make_shared<CollisionLevel>(std::make_shared<CompiledLevel>(std::move(level)));
}

inline std::shared_ptr<const CollisionLevel> boxes(const std::vector<Box>& solids) {
    CompiledLevel level;
    for (const Box& box : solids) {
        addBox(level, box);
    }
    return indexed(std::move(level));
}

/// The defaults, with level units equal to Descent's.
inline WorldSetup unscaled(std::shared_ptr<const CollisionLevel> level = nullptr) {
    WorldSetup setup{std::move(level)};
    setup.rules.descentScale = 1;
    return setup;
}

inline void assign(World& world, std::string_view assignment) {
    Tables tables = world.tables();
    const Result<> assigned = tables.assign(assignment);
    ASSERT_TRUE(assigned) << assigned.error().message;
    world.setTables(tables);
}

inline void runFor(World& world, double seconds) {
    world.advanceTo(world.time() + toNanoseconds(seconds) + 2);
}

inline Vec3 polar(double degrees, double distance) {
    return Orientation::fromAngles(degrees).forward * distance;
}

} // namespace trichord::test
