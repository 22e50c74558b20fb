#include "core/check/leak_exit.h"

#include <cmath>
#include <numbers>

namespace trichord {
namespace {

constexpr int kOpennessRays = 96;
constexpr double kOpennessStep = 8;
constexpr double kMostOpennessSamples = 4000;
/// Openness is compared this many samples before and after a place.
constexpr std::size_t kOpennessReach = 4;

bool segmentIsSealed(const CompiledLevel& level, std::int32_t node, const Vec3& from, const Vec3& to) {
    if (node < 0) {
        return level.leafs[~node].contents >= Contents::Sky;
    }
    const CompiledNode& split = level.nodes[node];
    const Plane& plane = level.planes[split.plane];
    const double start = plane.height(from);
    const double end = plane.height(to);
    const std::size_t nearSide = start < 0 ? 1 : 0;
    if ((start < 0) == (end < 0)) {
        return segmentIsSealed(level, split.children[nearSide], from, to);
    }
    const Vec3 middle = crossing(plane, from, start, to, end);
    return segmentIsSealed(level, split.children[nearSide], from, middle) ||
           segmentIsSealed(level, split.children[1 - nearSide], middle, to);
}

/// Spread evenly over the sphere, on a golden-angle spiral.
std::vector<Vec3> opennessDirections() {
    std::vector<Vec3> directions;
    for (int ray = 0; ray < kOpennessRays; ++ray) {
        const double z = 1 - (2.0 * ray + 1) / kOpennessRays;
        const double turn = ray * std::numbers::pi * (3 - std::sqrt(5.0));
        directions.emplace_back(std::sqrt(1 - z * z) * Vec2(std::cos(turn), std::sin(turn)), z);
    }
    return directions;
}

/// The share of directions in which nothing stands between the point and the void.
double opennessAt(const CompiledLevel& level, const Vec3& point, std::span<const Vec3> directions) {
    const CompiledModel& world = level.models.front();
    const double reach = glm::length(world.bounds.size()) + glm::distance(world.bounds.centre(), point);
    const auto open = std::ranges::count_if(directions, [&](const Vec3& direction) {
        return !segmentIsSealed(level, world.rootNode, point, point + direction * reach);
    });
    return static_cast<double>(open) / static_cast<double>(directions.size());
}

} // namespace

double trailLength(std::span<const Vec3> trail) {
    double length = 0;
    for (std::size_t point = 1; point < trail.size(); ++point) {
        length += glm::distance(trail[point - 1], trail[point]);
    }
    return length;
}

Vec3 pointAlongTrail(std::span<const Vec3> trail, double distance) {
    distance = std::max(distance, 0.0);
    for (std::size_t point = 1; point < trail.size(); ++point) {
        const double leg = glm::distance(trail[point - 1], trail[point]);
        if (distance < leg) {
            return trail[point - 1] + (trail[point] - trail[point - 1]) * (distance / leg);
        }
        distance -= leg;
    }
    return trail.back();
}

std::optional<double> leakExitDistance(const CompiledLevel& level) {
    if (level.leakTrail.empty() || level.models.empty() || level.models.front().bounds.empty()) {
        return std::nullopt;
    }
    const std::vector<Vec3> directions = opennessDirections();
    const double length = trailLength(level.leakTrail);
    const double step = std::max(kOpennessStep, length / kMostOpennessSamples);
    std::vector<double> openness(static_cast<std::size_t>(length / step) + 2);
    for (std::size_t sample = 0; sample < openness.size(); ++sample) {
        const Vec3 point = pointAlongTrail(level.leakTrail, static_cast<double>(sample) * step);
        openness[sample] = opennessAt(level, point, directions);
    }
    if (openness.front() >= 0.45) {
        return 0;
    }
    std::vector<double> rises(openness.size());
    for (std::size_t sample = 0; sample < rises.size(); ++sample) {
        rises[sample] = openness[std::min(sample + kOpennessReach, rises.size() - 1)] -
                        openness[sample - std::min(sample, kOpennessReach)];
    }
    // The hole may open into a recess, so a later corner can show more of the void than it does.
    const double enough = std::min(std::ranges::max(rises), std::max(0.3 * std::ranges::max(rises), 0.06));
    const auto first = std::ranges::find_if(rises, [&](double rise) { return rise >= enough; });
    const auto last = std::find_if(first, rises.end(), [&](double rise) { return rise < enough; });
    const double peak = *std::max_element(first, last);
    double sum = 0;
    double count = 0;
    for (auto rise = first; rise != last; ++rise) {
        if (*rise >= 0.8 * peak) {
            sum += static_cast<double>(rise - rises.begin());
            ++count;
        }
    }
    return count > 0 ? std::clamp(sum / count * step, std::min(step, length), length) : length;
}

} // namespace trichord
