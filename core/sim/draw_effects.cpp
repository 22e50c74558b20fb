#include "core/sim/draw_effects.h"

#include "core/base/math.h"

namespace trichord {
namespace {

// We chose every figure here. Lengths are in level units, and times in seconds.
constexpr Vec3 kSparkColor{1, 0.85, 0.25};
constexpr Vec3 kSmokeColor{0.6, 0.6, 0.62};
constexpr Vec3 kAlarmColor{1, 0.2, 0.15};
constexpr int kRingSegments = 48;
constexpr double kBlastSeconds = 0.55;
constexpr double kLingerSeconds = 1.2;
constexpr double kMostStreakPieces = 256;

Vec3 randomOffset(Random& random) {
    return {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
}

Vec3 aroundAxis(const Orientation& axes, double turns) {
    const math::SinCos angle = math::sinCosTurns(turns);
    return axes.right * angle.cos + axes.up * angle.sin;
}

void drawBall(DrawList& list, const Vec3& centre, double radius, const Vec3& color, double alpha) {
    for (const MeshTriangle& triangle : ballMesh()) {
        for (const Vec3& corner : triangle.corners) {
            addDrawVertex(list.translucentTriangles, centre + corner * radius, color, alpha);
        }
    }
}

/// An octahedron, since there are many.
void drawPuff(DrawList& list, const Vec3& centre, double radius, const Vec3& color, double alpha) {
    for (unsigned face = 0; face < 8; ++face) {
        for (unsigned axis = 0; axis < 3; ++axis) {
            Vec3 corner = centre;
            corner[static_cast<int>(axis)] += (face >> axis & 1U) != 0 ? radius : -radius;
            addDrawVertex(list.translucentTriangles, corner, color, alpha);
        }
    }
}

/// Pieces fly from `from` to `to` times the reach, mostly along `bias`.
void drawSpray(DrawList& list, const Explosion& effect, int count, const Vec3& bias, Vec2 span, const Vec3& color,
               double alpha) {
    Random random = effect.random;
    for (int piece = 0; piece < count; ++piece) {
        const Vec3 flight = randomOffset(random) + bias;
        addDrawLine(list.lines, effect.position + flight * span.x, effect.position + flight * span.y, color, alpha);
    }
}

/// A rail's spiral or a lightning bolt's zigzag, about one straight leg.
void drawWinding(DrawList& list, const TrailPath& path, const Vec3& from, const Vec3& to, double alpha) {
    const bool rail = path.style == TrailStyle::Rail;
    const double length = glm::distance(from, to);
    const double spacing = rail ? 6 : 20;
    const auto pieces = static_cast<int>(std::min(length / spacing, kMostStreakPieces));
    if (pieces == 0) {
        return;
    }
    const Orientation axes = Orientation().turnedTowards((to - from) / length, 1);
    Random random{static_cast<std::uint64_t>(alpha * 1e6 + length)};
    Vec3 last = from;
    for (int piece = 1; piece <= pieces; ++piece) {
        const Vec3 offset = rail ? aroundAxis(axes, piece / 8.0) * (8 - 5 * alpha) : randomOffset(random) * 5.0;
        const Vec3 point = from + axes.forward * (piece * spacing) + offset;
        addDrawLine(list.lines, std::exchange(last, point), point, path.color, alpha);
    }
}

void drawSmokeTrail(DrawList& list, const TrailPath& path, double alpha) {
    constexpr int kPuffs = 12;
    constexpr double kSpacing = 16;
    int puff = 0;
    double next = kSpacing;
    Vec3 from = path.head;
    for (std::size_t bend = path.bends.size() + 1; bend-- > 0 && puff < kPuffs;) {
        const Vec3 to = bend > 0 ? path.bends[bend - 1] : path.origin;
        const double length = glm::distance(from, to);
        for (; next < length && puff < kPuffs; next += kSpacing, ++puff) {
            drawPuff(list, glm::mix(from, to, next / length), 3 + 0.6 * puff, kSmokeColor,
                     alpha * 0.3 * (kPuffs - puff) / kPuffs);
        }
        next -= length;
        from = to;
    }
}

double trailAlpha(TrailStyle style, double age) {
    // By style. A beam outlasts the wait between its shots.
    constexpr std::array kSeconds{toSeconds(Explosion::kKept), 0.0, 0.15, 1.0, 0.12, 1.0};
    const double lasts = kSeconds[static_cast<std::size_t>(style)];
    return age < lasts ? std::min(1.0, (style == TrailStyle::Line ? 2 : 1) * (1 - age / lasts)) : 0;
}

void drawBriefEffect(DrawList& list, const Explosion& effect, double left) {
    const double grown = 1 - 0.85 * left * left;
    const double radius = effect.radius * grown;
    if (effect.visual == Visual::Explosion) {
        for (const double shell : {0.4, 0.7, 1.0}) {
            drawBall(list, effect.position, radius * shell, glm::mix(Vec3(1), effect.color, shell),
                     left * (0.75 - 0.55 * shell));
        }
        drawSpray(list, effect, 20, Vec3(0), Vec2(1.1, 1.5) * radius, kSparkColor, left);
    } else if (effect.visual == Visual::Blood) {
        drawPuff(list, effect.position, 8 * grown, {0.7, 0.05, 0.05}, left * 0.6);
        drawSpray(list, effect, 10, effect.normal - Vec3(0, 0, grown), Vec2(10, 14) * grown, {0.8, 0.05, 0.05}, left);
    } else if (effect.visual == Visual::Sparks) {
        drawSpray(list, effect, 12, effect.normal, Vec2(10, 16) * grown, glm::mix(Vec3(1), effect.color, 0.6), left);
    } else if (effect.visual == Visual::Ricochet) {
        drawRing(list.lines, effect.position + effect.normal * 0.5, effect.normal, 2, kSmokeColor, left);
        drawSpray(list, effect, 3, effect.normal * 1.5, Vec2(8, 16) * grown, kSparkColor, left);
    } else if (effect.visual == Visual::Ripple) {
        drawRing(list.lines, effect.position, effect.normal, radius, effect.color, left);
        drawRing(list.lines, effect.position, effect.normal, radius * 0.6, effect.color, left);
    }
}

} // namespace

void addDrawVertex(std::vector<DrawVertex>& vertices, const Vec3& point, const Vec3& color, double alpha) {
    const glm::vec3 at(point);
    const glm::vec3 rgb(color);
    vertices.push_back({{at.x, at.y, at.z}, {rgb.x, rgb.y, rgb.z, static_cast<float>(alpha)}});
}

void addDrawLine(std::vector<DrawVertex>& lines, const Vec3& from, const Vec3& to, const Vec3& color, double alpha) {
    addDrawVertex(lines, from, color, alpha);
    addDrawVertex(lines, to, color, alpha);
}

void drawRing(std::vector<DrawVertex>& lines, const Vec3& centre, const Vec3& normal, double radius, const Vec3& color,
              double alpha) {
    const Orientation axes = Orientation().turnedTowards(normal, 1);
    Vec3 last = centre + axes.right * radius;
    for (int segment = 1; segment <= kRingSegments; ++segment) {
        const Vec3 point = centre + aroundAxis(axes, static_cast<double>(segment) / kRingSegments) * radius;
        addDrawLine(lines, std::exchange(last, point), point, color, alpha);
    }
}

void drawTrail(DrawList& list, const TrailPath& path, double age) {
    const double alpha = trailAlpha(path.style, age);
    if (alpha <= 0) {
        return;
    }
    if (path.style == TrailStyle::Smoke) {
        drawSmokeTrail(list, path, alpha);
        return;
    }
    const bool winds = path.style == TrailStyle::Rail || path.style == TrailStyle::Lightning;
    const auto legs = static_cast<double>(path.bends.size() + 1);
    Vec3 from = path.origin;
    for (std::size_t leg = 0; leg <= path.bends.size(); ++leg) {
        const Vec3 to = leg < path.bends.size() ? path.bends[leg] : path.head;
        const double faintest = path.style == TrailStyle::Tracer ? 0 : 0.5;
        const Vec3 color = winds ? glm::mix(Vec3(1), path.color, 0.3) : path.color;
        addDrawVertex(list.lines, from, color, alpha * glm::mix(faintest, 1.0, static_cast<double>(leg) / legs));
        addDrawVertex(list.lines, to, color, alpha * glm::mix(faintest, 1.0, static_cast<double>(leg + 1) / legs));
        if (winds) {
            drawWinding(list, path, from, to, alpha);
        }
        from = to;
    }
}

void drawEffect(DrawList& list, const Explosion& effect, double age, const DrawOptions& options) {
    if (options.trails) {
        drawTrail(list, {effect.origin, effect.trail, effect.position, effect.style, effect.color}, age);
    }
    const double left = 1 - age / kLingerSeconds;
    if (options.splash && left > 0 && effect.splashRadius > 0) {
        drawSplashRings(list, effect.position, effect.splashRadius, left);
    }
    if (!options.explosions || left <= 0) {
        return;
    }
    if (effect.visual == Visual::Smoke) {
        drawPuff(list, effect.position + Vec3(0, 0, 12 * age), std::min(effect.radius, 12.0) * (1 - left / 2),
                 kSmokeColor, 0.35 * left);
    } else if (effect.visual == Visual::Alarm) {
        drawPuff(list, effect.position, 10, kAlarmColor, left);
        for (const double ring : {0.5, 0.75, 1.0}) {
            drawRing(list.overlayLines, effect.position, {0, 0, 1}, effect.radius * ring * (1 - left), kAlarmColor,
                     left);
        }
    } else if (age < kBlastSeconds) {
        drawBriefEffect(list, effect, 1 - age / kBlastSeconds);
    }
}

void drawFlames(DrawList& list, const Vec3& centre, double radius, double seconds) {
    Random random;
    for (int flame = 0; flame < 12; ++flame) {
        const double risen = glm::fract(seconds * 2 + random.uniform());
        drawPuff(list, centre + (randomOffset(random) * 0.7 + Vec3(0, 0, risen)) * radius,
                 radius * 0.4 * (1 - risen / 2), glm::mix(kSparkColor, kAlarmColor, risen), 0.6 * (1 - risen));
    }
}

void drawSplashRings(DrawList& list, const Vec3& centre, double radius, double alpha) {
    for (const Vec3& normal : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        drawRing(list.lines, centre, normal, radius, {1, 0.5, 0.2}, alpha);
    }
}

void drawSpread(DrawList& list, const ProjectileRow& row, const Pose& muzzle, double length) {
    constexpr Vec3 kColor{0.5, 0.8, 1};
    if (row.spread <= 0) {
        return;
    }
    const Orientation& axes = muzzle.orientation;
    const math::SinCos limit = math::sinCosDegrees(row.spread);
    const Vec3 centre = muzzle.position + axes.forward * (length * limit.cos);
    const bool square = row.spreadShape == SpreadShape::Square;
    const auto corner = [&](int index) {
        return centre + aroundAxis(axes, (index + 0.5) / 4) * (length * limit.sin * (square ? std::numbers::sqrt2 : 1));
    };
    for (int index = 0; index < 4; ++index) {
        addDrawLine(list.lines, muzzle.position, corner(index), kColor, 0.35);
        if (square) {
            addDrawLine(list.overlayLines, corner(index), corner(index + 1), kColor, 0.8);
        }
    }
    if (!square) {
        drawRing(list.overlayLines, centre, axes.forward, length * limit.sin, kColor, 0.8);
    }
}

void drawHealthBar(DrawList& list, const Pose& pose, double radius, double share) {
    const double full = std::clamp(share, 0.0, 1.0);
    const Orientation& axes = pose.orientation;
    for (int line = 0; line < 6; ++line) {
        const Vec3 left = pose.position + (axes.up * (1.3 + 0.03 * line) - axes.right) * radius;
        const Vec3 split = left + axes.right * (2 * radius * full);
        addDrawLine(list.overlayLines, left, split, glm::mix(kAlarmColor, Vec3(0.3, 1, 0.45), full));
        addDrawLine(list.overlayLines, split, left + axes.right * (2 * radius), Vec3(0.25), 0.7);
    }
}

} // namespace trichord
