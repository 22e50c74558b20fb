#include "core/sim/navigation/nav_space.h"

#include "core/sim/machinery/plan.h"

#include <cmath>

namespace trichord {
namespace {

/// In level units. Radii are rounded up to this, so that similar bodies share a graph.
constexpr double kRadiusStep = 0.25;
constexpr int kMostSlides = 8;
/// In radii: enough to get off the rim of an opening.
constexpr double kShortestSlide = 0.6;
/// Marks the second entry that a raised lift has among the barriers, so that its graph is kept apart.
constexpr std::uint32_t kRaisedLift = 1U << 31U;

} // namespace

NavSpace::NavSpace(CollisionLevel level, double radius, std::vector<std::uint32_t> barriers)
    : m_level(std::move(level)), m_radius((std::floor(radius / kRadiusStep + 0.5) + 1) * kRadiusStep),
      m_barriers(std::move(barriers)) {
    for (const Machine& machine : m_level.machines().all) {
        if (machine.model == 0) {
            continue;
        }
        const bool bars = std::ranges::find(m_barriers, machine.model) != m_barriers.end();
        // A lift with a name waits at the top until it is used.
        if (bars && machine.kind == MachineKind::Plat && machine.named &&
            m_level.offsetOf(machine.model) == machine.stops.back().offset) {
            m_barriers.push_back(machine.model | kRaisedLift);
        } else {
            m_level.place(machine.model, machine.stops.empty() ? Vec3(0) : machine.stops.front().offset, bars);
        }
    }
}

std::optional<Vec3> NavSpace::settle(const Vec3& point) const {
    const CompiledLevel& compiled = m_level.compiled();
    if ((!compiled.nodes.empty() && !isOpen(compiled.leafAt(point).contents)) ||
        m_level.ray(point, Vec3(0), Mover::Body)) {
        return std::nullopt;
    }
    const auto place = m_level.pushedClear(point, m_radius, Mover::Body);
    return place && (*place == point || !m_level.ray(point, *place - point, Mover::Body)) ? place : std::nullopt;
}

bool NavSpace::isClear(const Vec3& from, const Vec3& to) const {
    return !m_level.sweep(from, to - from, m_radius, Mover::Body);
}

bool NavSpace::slidesTo(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) const {
    if (isClear(from, to)) {
        return true;
    }
    if (m_level.ray(from, to - from, Mover::Body)) {
        return false;
    }
    if (slide(from, to, corners)) {
        return true;
    }
    // Sliding out of a tight opening is easier than sliding in.
    const auto given = static_cast<std::ptrdiff_t>(corners.size());
    const bool backwards = slide(to, from, corners);
    std::reverse(corners.begin() + given, corners.end());
    return backwards;
}

bool NavSpace::slide(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) const {
    const std::size_t given = corners.size();
    Vec3 at = from;
    for (int pass = 0;; ++pass) {
        const auto contact = m_level.sweep(at, to - at, m_radius, Mover::Body);
        if (!contact) {
            return true;
        }
        if (pass == kMostSlides) {
            break;
        }
        at += (to - at) * contact->fraction;
        corners.push_back(at);
        const Vec3 along = (to - at) - contact->normal * glm::dot(to - at, contact->normal);
        const double length = glm::length(along);
        if (length < 1e-6) {
            break;
        }
        // Leaning out a little keeps the slide from catching on the wall that it follows.
        const Vec3 move = (along / length + contact->normal * 1e-3) * std::max(length, kShortestSlide * m_radius);
        const auto next = m_level.sweep(at, move, m_radius, Mover::Body);
        at += move * (next ? next->fraction : 1);
        corners.push_back(at);
    }
    corners.resize(given);
    return false;
}

} // namespace trichord
