#pragma once

#include "core/sim/draw_list.h"
#include "core/sim/weapons/battlefield.h"

#include <span>

// The shapes of trails, beams, hits, misses and weapon overlays.
namespace trichord {

void addDrawVertex(std::vector<DrawVertex>& vertices, const Vec3& point, const Vec3& color, double alpha = 1);
void addDrawLine(std::vector<DrawVertex>& lines, const Vec3& from, const Vec3& to, const Vec3& color, double alpha = 1);
void drawRing(std::vector<DrawVertex>& lines, const Vec3& centre, const Vec3& normal, double radius, const Vec3& color,
              double alpha);

struct TrailPath {
    Vec3 origin{0};
    std::span<const Vec3> bends;
    Vec3 head{0};
    TrailStyle style = TrailStyle::Line;
    Vec3 color{1};
};

/// `age` is the seconds since its shot ended.
void drawTrail(DrawList& list, const TrailPath& path, double age);
void drawEffect(DrawList& list, const Explosion& effect, double age, const DrawOptions& options);
void drawFlames(DrawList& list, const Vec3& centre, double radius, double seconds);

void drawSplashRings(DrawList& list, const Vec3& centre, double radius, double alpha);
/// The furthest that the row's spread can throw a shot, so far ahead of the muzzle.
void drawSpread(DrawList& list, const ProjectileRow& row, const Pose& muzzle, double length);
/// Above a body at the pose's position, seen with the pose's orientation.
void drawHealthBar(DrawList& list, const Pose& pose, double radius, double share);

} // namespace trichord
