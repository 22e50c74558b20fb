#pragma once

#include "core/sim/flight/slide.h"

// Forsaken's rays. Lengths are in level units.
namespace trichord {

struct Feeler {
    Vec3 from{0};
    Vec3 delta{0};
};

/// What a set of rays can hit.
enum class Felt : std::uint8_t { Walls, Objects, WallsAndObjects, Bodies };

/// What holds a move back.
struct FeltPlane {
    Obstacle obstacle;
    /// Where the feeler hit. The ship's centre may come within its radius of the plane through here.
    Vec3 point{0};
    /// How far the ship may go.
    double allowed = 0;
};

/// One Forsaken ship's rays.
class Feelers {
public:
    Feelers(const World& world, const Actor& ship);

    /// How far in front of a wall a ray's end is put.
    [[nodiscard]] double fudge() const { return m_fudge; }
    /// Forsaken's 0.1 units.
    [[nodiscard]] double tolerance() const { return m_tolerance; }

    /// The nine for a move, which must not be zero. Those that start at the ship's sides start short of any wall there.
    [[nodiscard]] std::array<Feeler, 9> along(const Vec3& position, const Vec3& move) const;
    [[nodiscard]] std::optional<Obstacle> cast(const Feeler& feeler, Felt what) const;
    /// The plane that allows the least travel, if that is less than the move.
    [[nodiscard]] std::optional<FeltPlane> feel(const Vec3& position, const Vec3& move, Felt what) const;
    /// The part of a move that leaves its end the fudge in front of the wall that it hits, or nothing of it if the
    /// start is nearer.
    [[nodiscard]] Vec3 retreat(const Vec3& move, const Contact& contact) const;

private:
    const World& m_world;
    const Actor& m_ship;
    double m_radius;
    double m_fudge;
    double m_tolerance;
};

} // namespace trichord
