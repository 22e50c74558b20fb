#pragma once

#include "core/model/project.h"
#include "core/sim/world.h"

namespace trichord {

/// A cell that holds an angle, as the cone that it makes.
struct RangeCone {
    enum class Kind : std::uint8_t { Homing, Spread, Spam, DoomWedge };

    Kind kind = Kind::Homing;
    std::string table;
    std::string row;
    std::string path;
    Vec3 apex{0};
    Vec3 axis{1, 0, 0};
    /// From the axis to the rim.
    double degrees = 0;
    /// How far the rule looks, in level units. 0 if it has no such limit.
    double reach = 0;

    /// A point of the rim, were it at that angle. `turns` goes round it, from 0 on its left.
    [[nodiscard]] Vec3 rim(double length, double rimDegrees, double turns) const;
    [[nodiscard]] double mostDegrees() const;
    [[nodiscard]] bool isSameCell(const RangeCone& other) const {
        return table == other.table && row == other.row && path == other.path;
    }
};

/// The cones of a shot where it now is.
[[nodiscard]] std::vector<RangeCone> conesOfShot(const World& world, const Actor& shot);

/// Sets the cell, in its own unit, to put the rim at that angle from the axis.
[[nodiscard]] Result<> setConeAngle(Project& project, const RangeCone& cone, double degrees);

} // namespace trichord
