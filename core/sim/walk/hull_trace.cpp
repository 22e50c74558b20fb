#include "core/sim/walk/hull_trace.h"

#include <algorithm>

namespace trichord {
namespace {

/// In level units, as in Quake.
constexpr double kHullGap = 1.0 / 32;

struct HullEntry {
    double fraction = 0;
    /// The plane by which the line came to this part of the tree; none at its start.
    std::optional<Plane> plane;
};

std::optional<HullEntry> firstSolid(const CompiledLevel& level, std::int32_t node, const Vec3& from, const Vec3& to,
                                    const HullEntry& entry, double leave) {
    if (node < 0) {
        return node == ClipNode::kSolid ? std::optional(entry) : std::nullopt;
    }
    const auto& [planeIndex, children] = level.clipNodes[node];
    const Plane& plane = level.planes[planeIndex];
    const double start = plane.height(from);
    const double slope = plane.height(to) - start;
    const int near = start + slope * entry.fraction >= 0 ? 0 : 1;
    if (near == (start + slope * leave >= 0 ? 0 : 1)) {
        return firstSolid(level, children[near], from, to, entry, leave);
    }
    const double crossing = std::clamp(-start / slope, entry.fraction, leave);
    if (auto found = firstSolid(level, children[near], from, to, entry, crossing)) {
        return found;
    }
    return firstSolid(level, children[1 - near], from, to, {crossing, near == 0 ? plane : plane.flipped()}, leave);
}

} // namespace

HullTrace traceHull(const CompiledLevel& level, std::span<const std::uint32_t> models, const Vec3& from,
                    const Vec3& to) {
    HullTrace trace;
    for (const std::uint32_t index : models) {
        const CompiledModel& model = level.models[index];
        const auto entry = firstSolid(level, model.rootClipNodes[0], from - model.origin, to - model.origin, {}, 1);
        if (!entry) {
            continue;
        }
        if (!entry->plane) {
            return {from, 0, Vec3(0), true};
        }
        const double fraction = std::max(0.0, entry->fraction - kHullGap / glm::dot(from - to, entry->plane->normal));
        if (fraction < trace.fraction) {
            trace = {.fraction = fraction, .normal = entry->plane->normal};
        }
    }
    trace.end = from + (to - from) * trace.fraction;
    return trace;
}

} // namespace trichord
