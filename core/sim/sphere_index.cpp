#include "core/sim/sphere_index.h"

#include <algorithm>
#include <array>
#include <bit>

namespace trichord {
namespace {

constexpr std::size_t kIndexSlabs = 64;
constexpr std::size_t kSpheresPerWord = 64;
/// Fewer are quicker to search than to index.
constexpr std::size_t kFewestIndexed = 8;
/// After these sets comes one for each team.
constexpr std::size_t kSlabSets = 6 * kIndexSlabs;

/// The set must not be empty.
std::size_t firstSphereIn(const std::uint64_t* set) {
    std::size_t word = 0;
    while (set[word] == 0) {
        ++word;
    }
    return word * kSpheresPerWord + static_cast<std::size_t>(std::countr_zero(set[word]));
}

/// Where the team's set starts, or else where the sets end. A team's set is known by its first member.
std::size_t setOfTeam(std::int64_t team, const auto& spheres, const std::vector<std::uint64_t>& sets,
                      std::size_t words) {
    std::size_t set = kSlabSets * words;
    while (set < sets.size() && spheres[firstSphereIn(&sets[set])].team != team) {
        set += words;
    }
    return set;
}

} // namespace

void SphereIndex::clear() {
    m_spheres.clear();
    m_built = m_words = 0;
}

std::size_t SphereIndex::slabOf(int axis, double coordinate) const {
    const double slab = (coordinate - m_low[axis]) * m_slabsPerUnit[axis];
    return slab > 0 ? static_cast<std::size_t>(static_cast<int>(std::min(slab, kIndexSlabs - 1.0))) : 0;
}

std::size_t SphereIndex::setAt(int axis, bool ending, std::size_t slab) const {
    return ((static_cast<std::size_t>(axis) * 2 + (ending ? 1 : 0)) * kIndexSlabs + slab) * m_words;
}

void SphereIndex::build() {
    if (m_spheres.size() < kFewestIndexed) {
        return;
    }
    m_built = m_spheres.size();
    m_words = (m_built + kSpheresPerWord - 1) / kSpheresPerWord;
    Vec3 high = m_low = m_spheres[0].centre;
    for (const Sphere& sphere : m_spheres) {
        m_low = glm::min(m_low, sphere.centre);
        high = glm::max(high, sphere.centre);
    }
    m_slabsPerUnit = Vec3(kIndexSlabs) / (high - m_low + 1.0);
    m_sets.assign(kSlabSets * m_words, 0);
    for (std::size_t at = 0; at < m_built; ++at) {
        const std::size_t set = setOfTeam(m_spheres[at].team, m_spheres, m_sets, m_words);
        m_sets.resize(std::max(m_sets.size(), set + m_words));
        m_sets[set + at / kSpheresPerWord] |= std::uint64_t{1} << (at % kSpheresPerWord);
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t at = 0; at < m_built; ++at) {
            const Sphere& sphere = m_spheres[at];
            const std::uint64_t bit = std::uint64_t{1} << (at % kSpheresPerWord);
            m_sets[setAt(axis, false, slabOf(axis, sphere.centre[axis] - sphere.radius)) + at / kSpheresPerWord] |= bit;
            m_sets[setAt(axis, true, slabOf(axis, sphere.centre[axis] + sphere.radius)) + at / kSpheresPerWord] |= bit;
        }
        const std::size_t starts = setAt(axis, false, 0);
        const std::size_t lastEnd = setAt(axis, true, kIndexSlabs) - 1;
        for (std::size_t word = m_words; word < kIndexSlabs * m_words; ++word) {
            m_sets[starts + word] |= m_sets[starts + word - m_words];
            m_sets[lastEnd - word] |= m_sets[lastEnd - word + m_words];
        }
    }
}

void SphereIndex::along(const Vec3& from, const Vec3& delta, double radius, FunctionRef<void(ActorId)> visit,
                        std::optional<std::int64_t> exceptTeam) const {
    const double squaredLength = glm::dot(delta, delta);
    const auto test = [&](std::size_t at) {
        const Sphere& sphere = m_spheres[at];
        if (sphere.team == exceptTeam) {
            return;
        }
        Vec3 apart = sphere.centre - from;
        if (const double ahead = glm::dot(apart, delta); ahead > 0) {
            apart -= ahead < squaredLength ? delta * (ahead / squaredLength) : delta;
        }
        if (glm::dot(apart, apart) <= (radius + sphere.radius) * (radius + sphere.radius)) {
            visit(sphere.id);
        }
    };
    if (m_built > 0) {
        std::array<std::size_t, 6> sets{};
        for (int axis = 0; axis < 3; ++axis) {
            const double to = from[axis] + delta[axis];
            sets[axis] = setAt(axis, false, slabOf(axis, std::max(from[axis], to) + radius));
            sets[axis + 3] = setAt(axis, true, slabOf(axis, std::min(from[axis], to) - radius));
        }
        const std::size_t excepted = exceptTeam ? setOfTeam(*exceptTeam, m_spheres, m_sets, m_words) : m_sets.size();
        for (std::size_t word = 0; word < m_words; ++word) {
            const std::uint64_t* at = &m_sets[word];
            std::uint64_t bits = at[sets[0]] & at[sets[1]] & at[sets[2]] & at[sets[3]] & at[sets[4]] & at[sets[5]];
            bits &= excepted < m_sets.size() ? ~at[excepted] : bits;
            for (; bits != 0; bits &= bits - 1) {
                test(word * kSpheresPerWord + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
    }
    for (std::size_t at = m_built, end = m_spheres.size(); at < end; ++at) {
        test(at);
    }
}

} // namespace trichord
