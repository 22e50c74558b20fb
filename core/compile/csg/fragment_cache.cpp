#include "core/compile/csg/fragment_cache.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"

namespace trichord {
namespace {

/// Covers everything that clipping reads.
std::uint64_t contentHash(const Solid& solid) {
    std::uint64_t hash = hashOf(solid.material);
    for (const Side& side : solid.sides) {
        hash = hashWord(hash, (side.drawn ? 1 : 0) | (side.buried ? 2 : 0));
        hash = hashNumber(hashVector(hash, side.plane.normal), side.plane.distance);
        hash = hashWord(hash, hashOf(side.polygon));
    }
    return hash;
}

} // namespace

FragmentCache::Match FragmentCache::match(const SolidSet& solids) const {
    const std::vector<Solid>& all = solids.all();
    Match result{std::vector<std::uint64_t>(all.size()), std::vector<std::optional<std::uint32_t>>(all.size())};
    parallelRuns(all.size(), 512, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            result.hashes[index] = contentHash(all[index]);
        }
    });
    if (m_entries.empty()) {
        return result;
    }

    HashIndex byHash(m_entries.size());
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        byHash.add(m_entries[index].hash, index);
    }
    // Order decides between coplanar faces, so solids match only as far as they keep theirs.
    std::vector<Box> changes;
    std::uint32_t next = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const std::uint64_t hash = result.hashes[index];
        const auto same = [&](std::uint32_t at) { return at >= next && m_entries[at].hash == hash; };
        const auto earlier = next < m_entries.size() && same(next) ? next : byHash.find(hash, same);
        result.earlier[index] = earlier;
        if (!earlier) {
            changes.push_back(all[index].bounds);
            continue;
        }
        for (; next < *earlier; ++next) {
            changes.push_back(m_entries[next].bounds);
        }
        ++next;
    }
    for (; next < m_entries.size(); ++next) {
        changes.push_back(m_entries[next].bounds);
    }
    for (const Box& change : changes) {
        solids.index().forEachOverlapping(change, [&](std::uint32_t index) { result.earlier[index].reset(); });
    }
    return result;
}

void FragmentCache::recall(std::uint32_t earlier, const Solid& solid, Arena& storage,
                           std::vector<Fragment>& out) const {
    for (const Piece& piece : m_entries[earlier].pieces.of(m_pieces)) {
        const Side& side = solid.sides[piece.side];
        out.push_back(
            {piece.corners.count == 0 ? side.polygon : storage.copy(piece.corners.of(m_corners)), &side, &solid});
    }
}

void FragmentCache::remember(const SolidSet& solids, const Match& match, std::span<const Fragment> fragments) {
    m_entries.clear();
    m_pieces.clear();
    m_corners.clear();
    auto fragment = fragments.begin();
    for (const Solid& solid : solids.all()) {
        Entry entry{match.hashes[m_entries.size()], solid.bounds, {static_cast<std::uint32_t>(m_pieces.size()), 0}};
        for (; fragment != fragments.end() && fragment->solid == &solid; ++fragment) {
            // A side that is whole needs no corners of its own.
            const Polygon own =
                fragment->polygon.data() == fragment->side->polygon.data() ? Polygon() : fragment->polygon;
            m_pieces.push_back(
                {static_cast<std::uint32_t>(fragment->side - solid.sides.data()),
                 {static_cast<std::uint32_t>(m_corners.size()), static_cast<std::uint32_t>(own.size())}});
            m_corners.insert(m_corners.end(), own.begin(), own.end());
            ++entry.pieces.count;
        }
        m_entries.push_back(entry);
    }
}

} // namespace trichord
