#include "core/compile/tree/split_choice.h"

#include <cmath>

// A plane's cost is the number of nodes expected on its two sides. That grows a little faster than the number of
// planes left there, so few cuts matter most, and balance breaks the ties.
namespace trichord {
namespace {

/// Scoring is in single precision, and need not agree with the exact split about near misses.
constexpr float kMargin = 0.01F;

struct Effort {
    /// How many planes, largest first, are scored.
    std::size_t candidates;
    /// From this many splitters on, planes through their middle are scored too, which keeps the tree shallow.
    std::size_t halveFrom;
};

constexpr Effort kQuick{3, 48};
constexpr Effort kCareful{24, 128};

struct Candidate {
    const Splitter* splitter;
    float promise;
};

float expectedNodes(float weight) {
    // The power 17/16, from square roots because those round alike everywhere.
    return weight * std::sqrt(std::sqrt(std::sqrt(std::sqrt(weight))));
}

/// The splitters' boxes and weights, four to a vector.
class Scorer {
public:
    Scorer(std::span<const Splitter> splitters, Arena& scratch)
        : m_splitters(splitters), m_packs(scratch.allocate<Pack>((splitters.size() + kLanes - 1) / kLanes)) {
        m_packs.back() = Pack();
        for (std::size_t i = 0; i < splitters.size(); ++i) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                m_packs[i / kLanes].min[axis][i % kLanes] = splitters[i].min[axis];
                m_packs[i / kLanes].max[axis][i % kLanes] = splitters[i].max[axis];
            }
        }
    }

    /// Coplanar splitters often share a node, so each counts for less.
    void weighCoplanar(std::size_t begin, std::size_t end) {
        const float weight = 1 / std::sqrt(static_cast<float>(end - begin));
        for (std::size_t i = begin; i < end; ++i) {
            m_packs[i / kLanes].weight[i % kLanes] = weight;
        }
    }

    /// The weight in front, then behind, for a plane that faces up its axis.
    [[nodiscard]] std::array<float, 2> weighSides(const Plane& plane) const {
        const int axis = axisOf(plane);
        const auto distance = static_cast<float>(plane.distance);
        const glm::vec3 normal(plane.normal);
        Lanes front{};
        Lanes back{};
        for (std::size_t index = 0; index < m_packs.size(); ++index) {
            const Pack& pack = m_packs[index];
            if (axis >= 0) {
                front += pack.max[axis] > distance + kMargin ? pack.weight : 0;
                back += pack.min[axis] < distance - kMargin ? pack.weight : 0;
                continue;
            }
            Lanes high = Lanes{} - distance;
            Lanes low = high;
            for (int each = 0; each < 3; ++each) {
                high += normal[each] * (normal[each] > 0 ? pack.max : pack.min)[each];
                low += normal[each] * (normal[each] > 0 ? pack.min : pack.max)[each];
            }
            auto inFront = high > kMargin;
            auto behind = low < -kMargin;
            const auto unsure = inFront & behind & (pack.weight > 0);
            for (std::size_t lane = 0; lane < kLanes; ++lane) {
                if (unsure[lane] != 0) {
                    const PlaneSide exact = sideOf(m_splitters[index * kLanes + lane].polygon(), plane, kMargin);
                    inFront[lane] = static_cast<int>(exact) & static_cast<int>(PlaneSide::Front);
                    behind[lane] = static_cast<int>(exact) & static_cast<int>(PlaneSide::Back);
                }
            }
            front += inFront != 0 ? pack.weight : 0;
            back += behind != 0 ? pack.weight : 0;
        }
        return {front[0] + front[1] + front[2] + front[3], back[0] + back[1] + back[2] + back[3]};
    }

private:
    static constexpr std::size_t kLanes = 4;
    using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
    struct Pack {
        Lanes min[3]; // NOLINT(modernize-avoid-c-arrays): a template argument would lose the attribute.
        Lanes max[3]; // NOLINT(modernize-avoid-c-arrays)
        Lanes weight;
    };

    std::span<const Splitter> m_splitters;
    std::span<Pack> m_packs;
};

/// Structural planes also bound the clusters, and less is seen from a compact cluster than from a sprawling one.
class ClusterShaping {
public:
    ClusterShaping(std::span<const Splitter> splitters, float totalWeight) : m_stake(std::sqrt(totalWeight)) {
        for (int axis = 0; axis < 3; ++axis) {
            float low = splitters.front().min[axis];
            float high = low;
            for (const Splitter& splitter : splitters) {
                low = std::min(low, splitter.min[axis]);
                high = std::max(high, splitter.max[axis]);
            }
            m_size[axis] = high - low;
        }
        m_size /= std::max({m_size.x, m_size.y, m_size.z, kMargin});
    }

    /// In nodes. Favours a plane that is axial, upright, across the longest way, and even in what it leaves.
    [[nodiscard]] float penalty(const Plane& plane, float front, float back) const {
        const int axis = axisOf(plane);
        const float tilt = axis < 0 ? 1.0F : (axis == 2 ? 0.5F : 0.0F);
        return m_stake * (tilt + 1 - m_size[dominantAxis(plane.normal)]) + std::abs(front - back) / m_stake;
    }

private:
    float m_stake;
    glm::vec3 m_size{0};
};

SplitChoice planeOf(const Splitter& splitter) {
    return {facesUpAxis(*splitter.plane) ? *splitter.plane : splitter.plane->flipped(), splitter.planeNumber};
}

/// A splitter's plane near the middle if there is one, else a plane of no splitter.
SplitChoice middlePlane(std::span<const Splitter> splitters, std::span<const Candidate> planes, int axis) {
    constexpr double kNear = 64;
    double sum = 0;
    for (const Splitter& splitter : splitters) {
        sum += splitter.min[axis] + splitter.max[axis];
    }
    const double middle = std::round(sum / 2 / static_cast<double>(splitters.size()) / 16) * 16;
    SplitChoice choice{axialPlane(axis, 1, middle)};
    float most = 0;
    for (const auto& [splitter, promise] : planes) {
        if (promise > most && std::abs(splitter->min[axis] - middle) <= kNear && axisOf(*splitter->plane) == axis) {
            most = promise;
            choice = planeOf(*splitter);
        }
    }
    return choice;
}

} // namespace

SplitChoice chooseSplit(std::span<const Splitter> splitters, TreeEffort treeEffort, Arena& scratch) {
    if (splitters.front().planeNumber == splitters.back().planeNumber) {
        return planeOf(splitters.front());
    }
    const Arena::Scope scope(scratch);
    Scorer scorer(splitters, scratch);
    std::span<Candidate> planes = scratch.allocate<Candidate>(splitters.size());
    std::size_t planeCount = 0;
    float totalWeight = 0;
    float mostPromise = std::numeric_limits<float>::min();
    for (std::size_t begin = 0, end = 0; begin < splitters.size(); begin = end) {
        float area = 0;
        for (; end < splitters.size() && splitters[end].planeNumber == splitters[begin].planeNumber; ++end) {
            area += splitters[end].area;
        }
        scorer.weighCoplanar(begin, end);
        totalWeight += std::sqrt(static_cast<float>(end - begin));
        // Axial planes leave boxy cells, which later planes cut more cleanly.
        const float promise = axisOf(*splitters[begin].plane) >= 0 ? 4 * area : area;
        planes[planeCount++] = {&splitters[begin], promise};
        mostPromise = std::max(mostPromise, promise);
    }
    planes = planes.first(planeCount);

    std::optional<ClusterShaping> shaping;
    if (treeEffort == TreeEffort::Careful && splitters.front().structural) {
        shaping.emplace(splitters, totalWeight);
    }
    SplitChoice best;
    float lowest = std::numeric_limits<float>::infinity();
    const auto consider = [&](const SplitChoice& choice, float bonus) {
        const auto [front, back] = scorer.weighSides(choice.plane);
        const float cost = expectedNodes(front) + expectedNodes(back) - bonus +
                           (shaping ? shaping->penalty(choice.plane, front, back) : 0);
        // A plane of no splitter must make real progress, or the tree might never end.
        if (cost < lowest && (choice.planeNumber || std::min(front, back) > std::max(front, back) / 4)) {
            lowest = cost;
            best = choice;
        }
    };
    const Effort effort = treeEffort == TreeEffort::Quick ? kQuick : kCareful;
    for (int axis = 0; axis < 3 && splitters.size() >= effort.halveFrom; ++axis) {
        consider(middlePlane(splitters, planes, axis), 0);
    }
    if (planes.size() > effort.candidates) {
        std::ranges::nth_element(planes, planes.begin() + static_cast<std::ptrdiff_t>(effort.candidates),
                                 std::greater(), &Candidate::promise);
        planes = planes.first(effort.candidates);
    }
    for (const auto& [splitter, promise] : planes) {
        consider(planeOf(*splitter), promise / mostPromise / 2);
    }
    return best;
}

} // namespace trichord
