#include "core/compile/light/bounce_memory.h"

#include "core/base/hash_index.h"

namespace trichord {
namespace {

constexpr std::uint32_t kGone = ~0U;

/// For each of the earlier items, the position of a present one with its key, or `kGone`.
template <typename Item, typename Key>
std::vector<std::uint32_t> positionsNow(const std::vector<Item>& earlier, const std::vector<Item>& now, Key key) {
    HashIndex index(now.size());
    for (std::size_t at = 0; at < now.size(); ++at) {
        index.add(std::invoke(key, now[at]), at);
    }
    std::vector<std::uint32_t> positions(earlier.size());
    std::ranges::transform(earlier, positions.begin(), [&](const Item& item) {
        const std::uint64_t wanted = std::invoke(key, item);
        return index.find(wanted, [&](std::uint32_t at) { return std::invoke(key, now[at]) == wanted; })
            .value_or(kGone);
    });
    return positions;
}

} // namespace

BounceMemory::BounceMemory(BounceRecord& earlier, const LightScene& scene, const Casters& casters, const SampleSet& set,
                           std::vector<FaceReflectors> faces)
    : m_earlier(earlier), m_scene(scene), m_set(set), m_now{.pieces = piecesOf(scene, casters),
                                                            .faces = std::move(faces),
                                                            .reflectorCount = scene.faces.size() + set.samples.size()},
      m_batches(set.batches.size()), m_reflectorNow(earlier.reflectorCount, kGone) {
    for (const FaceReflectors& face : m_now.faces) {
        m_now.pieces.emplace(face.key, face.bounds);
    }
    m_changes = changesBetween(earlier.pieces, m_now.pieces);

    const std::vector<std::uint32_t> faceNow = positionsNow(earlier.faces, m_now.faces, &FaceReflectors::key);
    for (std::size_t face = 0; face < faceNow.size(); ++face) {
        const std::vector<std::uint32_t>& numbers = earlier.faces[face].numbers;
        for (std::size_t at = 0; at < numbers.size() && faceNow[face] != kGone; ++at) {
            m_reflectorNow[numbers[at]] = m_now.faces[faceNow[face]].numbers[at];
        }
    }
}

std::uint64_t BounceMemory::keyOf(std::uint64_t hash, std::uint32_t sample) const {
    const Sample& at = m_set.samples[sample];
    return hashOfSample(hashAll(hash, m_scene.faces[at.face].model, m_scene.world.quality), at);
}

std::optional<std::vector<std::uint32_t>>
BounceMemory::recallPoints(std::size_t batch, std::span<const std::uint32_t> receiving, const Box& reach) {
    const std::uint32_t first = m_set.batches[batch].samples.first;
    BatchMatch& match = m_batches[batch];
    for (const std::uint32_t sample : receiving) {
        match.key = keyOf(hashWord(match.key, sample - first), sample);
    }
    const auto found = m_earlier.batches.find(match.key);
    if (found == m_earlier.batches.end() || touchesAny(reach.grown(kStepMargin), m_changes)) {
        return std::nullopt;
    }
    match.earlier = &found->second;
    std::vector<std::uint32_t> points = match.earlier->lanes;
    for (std::uint32_t& point : points) {
        point += first;
    }
    return points;
}

void BounceMemory::numberPoints(std::span<const std::uint32_t> points) {
    m_now.pointKeys.resize(points.size());
    std::ranges::transform(points, m_now.pointKeys.begin(), [&](std::uint32_t sample) { return keyOf(0, sample); });
    m_pointNow = positionsNow(m_earlier.pointKeys, m_now.pointKeys, std::identity());
    m_earlierViews.assign(points.size(), nullptr);
    for (std::size_t point = 0; point < m_pointNow.size(); ++point) {
        if (m_pointNow[point] != kGone) {
            m_earlierViews[m_pointNow[point]] = &m_earlier.views[point];
        }
    }
}

std::optional<std::vector<GatherPoints::Share>> BounceMemory::recallShares(std::size_t batch,
                                                                           std::span<const std::uint32_t> near) {
    BatchMatch& match = m_batches[batch];
    for (const std::uint32_t point : near) {
        // A sum, since they are found in no fixed order.
        match.neighbours += m_now.pointKeys[point];
    }
    if (match.earlier == nullptr || match.earlier->neighbours != match.neighbours) {
        return std::nullopt;
    }
    std::vector<GatherPoints::Share> shares = match.earlier->shares;
    for (GatherPoints::Share& share : shares) {
        share.point = m_pointNow[share.point];
    }
    return shares;
}

std::optional<GatherView> BounceMemory::recallView(std::size_t point) const {
    const GatherView* earlier = m_earlierViews[point];
    if (earlier == nullptr || touchesAny(earlier->reach.grown(kStepMargin), m_changes)) {
        return std::nullopt;
    }
    GatherView view = *earlier;
    for (Sighting& sighting : view.sightings) {
        sighting.reflector = m_reflectorNow[sighting.reflector];
        if (sighting.reflector == kGone) {
            return std::nullopt;
        }
    }
    return view;
}

void BounceMemory::remember(GatherPoints gather, std::vector<GatherView> views) {
    std::vector<std::vector<std::uint32_t>> lanes(m_batches.size());
    for (const std::uint32_t sample : gather.points) {
        const std::uint32_t batch = m_set.batchOf[sample];
        lanes[batch].push_back(sample - m_set.batches[batch].samples.first);
    }
    m_now.batches.reserve(m_batches.size());
    for (std::size_t batch = 0; batch < m_batches.size(); ++batch) {
        m_now.batches[m_batches[batch].key] = {std::move(lanes[batch]), m_batches[batch].neighbours,
                                               std::move(gather.shares[batch])};
    }
    m_now.views = std::move(views);
    m_earlier = std::move(m_now);
}

} // namespace trichord
