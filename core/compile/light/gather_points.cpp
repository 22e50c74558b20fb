#include "core/compile/light/gather_points.h"

#include "core/compile/light/bounce_memory.h"
#include "core/geometry/box_index.h"

namespace trichord {
namespace {

/// How far a point's light is spread along its surface, and off it.
constexpr float kRadius = 112;
constexpr float kDepth = 40;
/// Each sample has a point that is at least this like it.
constexpr float kCovering = 0.4F;

/// 1 for the same place and direction, falling smoothly to 0.
float likeness(const Sample& a, const Sample& b) {
    constexpr float kWidestCosine = 0.6F;
    const float turn = (glm::dot(a.normal, b.normal) - kWidestCosine) / (1 - kWidestCosine);
    const Vec3f apart = b.position - a.position;
    const float near = 1 - lengthSquared(apart) / (kRadius * kRadius);
    if (turn <= 0 || near <= 0) {
        return 0;
    }
    return turn * near * near * std::max(0.0F, 1 - std::abs(glm::dot(apart, a.normal + b.normal)) / (2 * kDepth));
}

/// The samples of a batch that take bounced light.
std::vector<std::uint32_t> receiving(const Batch& batch, const Exposure& exposure) {
    std::vector<std::uint32_t> samples;
    for (std::uint32_t lane = 0; lane < batch.samples.count && (batch.receiver.channels & 1) != 0; ++lane) {
        if (exposure.buried[batch.samples.first + lane] == 0) {
            samples.push_back(batch.samples.first + lane);
        }
    }
    return samples;
}

/// Holds every gather point that can have a share in these samples.
Box reachOf(std::span<const std::uint32_t> samples, const SampleSet& set) {
    Box bounds;
    for (const std::uint32_t sample : samples) {
        bounds.add(Vec3(set.samples[sample].position));
    }
    return bounds.grown(kRadius);
}

class Chooser {
public:
    Chooser(const Tracer& tracer, const SampleSet& set, const Batch& batch)
        : m_tracer(tracer), m_samples(set.samples), m_batch(batch) {}

    std::vector<std::uint32_t> cover(std::vector<std::uint32_t> uncovered) {
        std::vector<std::uint32_t> points;
        while (!uncovered.empty()) {
            points.push_back(middleOfFirstPatch(uncovered));
            visitSeen(points.back(), uncovered, kCovering,
                      [](std::uint32_t& sample, float) { sample = SampleSet::kNone; });
            std::erase_if(uncovered, [&](std::uint32_t at) { return at == SampleSet::kNone || at == points.back(); });
        }
        return points;
    }

    std::vector<GatherPoints::Share> blend(std::vector<std::uint32_t> samples, std::span<const std::uint32_t> points,
                                           std::span<const std::uint32_t> near) {
        std::vector<GatherPoints::Share> shares;
        std::vector<float> weights;
        std::array<float, Batch::kMostSamples> totals{};
        for (const std::uint32_t point : near) {
            visitSeen(points[point], samples, 0.02F, [&](std::uint32_t sample, float weight) {
                shares.push_back({point, static_cast<std::uint16_t>(sample - m_batch.samples.first)});
                weights.push_back(weight);
                totals[shares.back().lane] += weight;
            });
        }
        for (std::size_t at = 0; at < shares.size(); ++at) {
            shares[at].weight =
                static_cast<std::uint16_t>(weights[at] / totals[shares[at].lane] * GatherPoints::kWhole);
        }
        shares.shrink_to_fit();
        return shares;
    }

private:
    /// Not the first sample itself, which tends to lie in a corner.
    [[nodiscard]] std::uint32_t middleOfFirstPatch(std::span<const std::uint32_t> samples) const {
        Vec3f sum(0);
        float count = 0;
        for (const std::uint32_t sample : samples) {
            if (likeness(m_samples[samples.front()], m_samples[sample]) > 0) {
                sum += m_samples[sample].position;
                ++count;
            }
        }
        const Sample middle{sum / count, m_samples[samples.front()].normal};
        return std::ranges::max(samples, {}, [&](std::uint32_t sample) { return likeness(middle, m_samples[sample]); });
    }

    /// Calls `visit(sample, likeness)` for those of the samples that are like the point and can see it.
    template <typename Visit>
    void visitSeen(std::uint32_t point, std::span<std::uint32_t> samples, float least, const Visit& visit) {
        const Sample& from = m_samples[point];
        std::size_t count = 0;
        for (std::uint32_t& sample : samples) {
            if (const float weight = likeness(from, m_samples[sample]); weight > least) {
                m_rays[count] = {from.position, 1, m_samples[sample].position - from.position};
                m_candidates[count++] = {&sample, weight};
            }
        }
        m_tracer.findBlocked(std::span(m_rays).first(count), {m_batch.receiver.model});
        for (std::size_t at = 0; at < count; ++at) {
            if (m_rays[at].hit == Ray::kClear || *m_candidates[at].first == point) {
                visit(*m_candidates[at].first, m_candidates[at].second);
            }
        }
    }

    const Tracer& m_tracer;
    std::span<const Sample> m_samples;
    const Batch& m_batch;
    std::array<Ray, Batch::kMostSamples> m_rays;
    std::array<std::pair<std::uint32_t*, float>, Batch::kMostSamples> m_candidates{};
};

} // namespace

GatherPoints chooseGatherPoints(const Tracer& tracer, const SampleSet& set, const Exposure& exposure,
                                BounceMemory* memory, const Phase& phase) {
    std::vector<std::vector<std::uint32_t>> chosen(set.batches.size());
    phase.part(0, 0.2).forEach(set.batches.size(), [&](std::size_t batch) {
        std::vector<std::uint32_t> samples = receiving(set.batches[batch], exposure);
        auto earlier = memory != nullptr ? memory->recallPoints(batch, samples, reachOf(samples, set)) : std::nullopt;
        chosen[batch] =
            earlier ? std::move(*earlier) : Chooser(tracer, set, set.batches[batch]).cover(std::move(samples));
    });
    GatherPoints gather;
    std::vector<Box> boxes;
    for (const std::vector<std::uint32_t>& points : chosen) {
        for (const std::uint32_t point : points) {
            gather.points.push_back(point);
            boxes.push_back({Vec3(set.samples[point].position), Vec3(set.samples[point].position)});
        }
    }
    if (memory != nullptr) {
        memory->numberPoints(gather.points);
    }
    const BoxIndex index(boxes);
    gather.shares.resize(set.batches.size());
    phase.part(0.2, 1).forEach(set.batches.size(), [&](std::size_t batch) {
        std::vector<std::uint32_t> samples = receiving(set.batches[batch], exposure);
        std::vector<std::uint32_t> near;
        index.forEachOverlapping(reachOf(samples, set), [&](std::uint32_t point) { near.push_back(point); });
        auto earlier = memory != nullptr ? memory->recallShares(batch, near) : std::nullopt;
        gather.shares[batch] =
            earlier ? std::move(*earlier)
                    : Chooser(tracer, set, set.batches[batch]).blend(std::move(samples), gather.points, near);
    });
    return gather;
}

} // namespace trichord
