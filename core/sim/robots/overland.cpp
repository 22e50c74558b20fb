#include "core/sim/robots/overland.h"

#include "core/base/math.h"
#include "core/sim/navigation/paths.h"
#include "core/terrain/terrain.h"

namespace trichord {
namespace {

constexpr double kMostSamples = 96;
/// Each doubles the clearance.
constexpr int kMostAttempts = 8;
constexpr int kRefugesTried = 8;
/// In turns, to either side of straight away from the threat.
constexpr double kRefugeSpread = 1.0 / 6;

double topOf(const CollisionLevel& level) {
    double top = std::max(level.terrain()->groundHeight(), level.compiled().skyBox.max.z);
    for (const TerrainPatch& patch : level.terrain()->patches()) {
        top = std::max(top, patch.bounds().max.z);
    }
    return top;
}

/// Where a sphere comes to rest if it is dropped there from above everything.
Vec3 perchAt(const CollisionLevel& level, const Vec2& position, double radius) {
    const Vec3 start{position, topOf(level) + 2 * radius};
    const Vec3 drop{0, 0, level.terrain()->groundHeight() - start.z};
    const auto contact = level.sweep(start, drop, radius, Mover::Body);
    return start + drop * (contact ? contact->fraction : 1);
}

bool isUnderRoof(const CollisionLevel& level, const Vec3& point) {
    return level.ray(point, {0, 0, std::max(0.0, topOf(level) - point.z)}, Mover::Body).has_value();
}

/// The corners of a string pulled tight over the ground between two points, starting straight above the first.
std::vector<Vec3> tautLine(const CollisionLevel& level, const Vec3& from, const Vec3& to, double clearance) {
    const double length = glm::distance(Vec2(from), Vec2(to));
    const int last = static_cast<int>(std::clamp(length / clearance, 1.0, kMostSamples));
    std::vector<Vec3> corners;
    const auto along = [&](const Vec3& point) { return glm::distance(Vec2(point), Vec2(from)); };
    for (int sample = 0; sample <= last; ++sample) {
        Vec3 point = glm::mix(from, to, static_cast<double>(sample) / last);
        point.z = std::max(point.z, perchAt(level, point, clearance).z);
        while (corners.size() >= 2) {
            const Vec3& first = corners[corners.size() - 2];
            const Vec3& middle = corners.back();
            if ((middle.z - first.z) * (along(point) - along(first)) >
                (point.z - first.z) * (along(middle) - along(first))) {
                break;
            }
            corners.pop_back();
        }
        corners.push_back(point);
    }
    return corners;
}

std::vector<Vec3> overTheTop(const NavSpace& space, const Vec3& from, const Vec3& to) {
    double clearance = 1.5 * space.radius();
    for (int attempt = 0; attempt < kMostAttempts; ++attempt, clearance *= 2) {
        std::vector<Vec3> points = tautLine(space.level(), from, to, clearance);
        const auto blocked = [&](const Vec3& a, const Vec3& b) { return !space.isClear(a, b); };
        if (std::ranges::adjacent_find(points, blocked) == points.end()) {
            points.push_back(to);
            return points;
        }
    }
    return {};
}

} // namespace

std::vector<Vec3> findOverlandPath(const NavGraph& graph, const Vec3& from, const Vec3& to, std::size_t mostRegions) {
    const CollisionLevel& level = graph.space().level();
    const bool startsCovered = isUnderRoof(level, from);
    const bool endsCovered = isUnderRoof(level, to);
    if ((startsCovered || endsCovered) && !level.isInOpenCountry(from) && !level.isInOpenCountry(to)) {
        if (NavPath direct = findPath(graph, from, to, mostRegions); direct.arrives) {
            return std::move(direct.points);
        }
    }
    // A roof is both on the graph and under the sky.
    const double clearance = 1.5 * graph.space().radius();
    const Vec3 takeOff = startsCovered ? perchAt(level, from, clearance) : from;
    const Vec3 landing = endsCovered ? perchAt(level, to, clearance) : to;
    NavPath out = startsCovered ? findPath(graph, from, takeOff, mostRegions) : NavPath{.arrives = true};
    const NavPath in = endsCovered ? findPath(graph, landing, to, mostRegions) : NavPath{.arrives = true};
    const std::vector<Vec3> across = overTheTop(graph.space(), takeOff, landing);
    if (!out.arrives || !in.arrives || across.empty()) {
        return {};
    }
    out.points.insert(out.points.end(), across.begin(), across.end());
    out.points.insert(out.points.end(), in.points.begin(), in.points.end());
    return std::move(out.points);
}

Vec3 findOverlandRefuge(const NavSpace& space, const Vec3& from, double distance, const std::optional<Vec3>& threat,
                        Random& random) {
    const CollisionLevel& level = space.level();
    const double height = from.z - level.terrain()->heightAt(from);
    const double away =
        threat ? math::atan2(from.y - threat->y, from.x - threat->x) / (2 * math::kPi) : random.uniform();
    Vec3 place = from;
    for (int tried = 0; tried < kRefugesTried; ++tried) {
        const math::SinCos heading = math::sinCosTurns(away + random.uniform(-kRefugeSpread, kRefugeSpread));
        place = perchAt(level, Vec2(from) + Vec2(heading.cos, heading.sin) * distance, 1.5 * space.radius());
        place.z = std::max(place.z, level.terrain()->heightAt(place) + height);
        if (!threat || !level.lineIsClear(*threat, place)) {
            break;
        }
    }
    return place;
}

} // namespace trichord
