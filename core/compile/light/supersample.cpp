#include "core/compile/light/supersample.h"

#include <numeric>

namespace trichord {
namespace {

/// Cells of a four-by-four grid. The first four share no row or column.
constexpr std::array<int, 16> kCells{1, 7, 8, 14, 0, 2, 3, 4, 5, 6, 9, 10, 11, 12, 13, 15};
constexpr std::size_t kFirstRound = 4;

class Supersampler {
public:
    Supersampler(const DirectLight& direct, const Tracer& tracer, std::span<const LuxelGrid> grids,
                 const Subject& subject)
        : m_direct(direct), m_tracer(tracer), m_grids(grids), m_subject(subject), m_lanes(subject.samples.size()),
          m_sum(m_lanes.size()), m_counts(m_lanes.size()),
          m_darkest(m_lanes.size(), std::numeric_limits<float>::infinity()), m_lightest(m_lanes.size()) {
        std::iota(m_lanes.begin(), m_lanes.end(), 0);
    }

    void run(Layers& layers) {
        for (std::size_t round = 0; round < kCells.size(); ++round) {
            if (round == kFirstRound) {
                std::erase_if(m_lanes, [&](std::size_t lane) {
                    return m_lightest[lane] - m_darkest[lane] < 4 + 0.1F * m_lightest[lane];
                });
            }
            if (!m_lanes.empty()) {
                measure(kCells[round]);
            }
        }
        for (const Layers::Layer& layer : m_sum.all()) {
            const std::span<Colour> into = layers.at(layer.style, layer.blend);
            for (std::size_t lane = 0; lane < into.size(); ++lane) {
                const Colour mean = layer.light[lane] / m_counts[lane];
                into[lane] = layer.blend == Blend::Floor ? glm::max(into[lane], mean) : into[lane] + mean;
            }
        }
    }

private:
    void measure(int cell) {
        const glm::vec2 offset = (glm::vec2(cell % 4, cell / 4) - 1.5F) / 4.0F; // NOLINT(bugprone-integer-division)
        m_rays.clear();
        m_samples.clear();
        m_occlusion.clear();
        for (const std::size_t lane : m_lanes) {
            const Sample& sample = m_samples.emplace_back(m_subject.samples[lane]);
            const LuxelGrid& grid = m_grids[sample.face];
            m_rays.push_back(stepRay(sample.position, sample.position + grid.across * offset.x + grid.down * offset.y));
            if (!m_subject.occlusion.empty()) {
                m_occlusion.push_back(m_subject.occlusion[lane]);
            }
        }
        m_tracer.findHits(m_rays, {m_subject.receiver.model, m_subject.receiver.channels});
        for (std::size_t index = 0; index < m_lanes.size(); ++index) {
            m_samples[index].position = endOfStep(m_rays[index]);
        }
        Layers found(m_lanes.size());
        m_direct.shine({m_samples, m_occlusion, m_subject.receiver}, Shadows::Sharp, found);
        for (const Layers::Layer& layer : found.all()) {
            const std::span<Colour> into = m_sum.at(layer.style, layer.blend);
            for (std::size_t index = 0; index < m_lanes.size(); ++index) {
                into[m_lanes[index]] += layer.light[index];
            }
        }
        for (std::size_t index = 0; index < m_lanes.size(); ++index) {
            const std::size_t lane = m_lanes[index];
            m_counts[lane] += 1;
            m_darkest[lane] = std::min(m_darkest[lane], found.amountAt(index));
            m_lightest[lane] = std::max(m_lightest[lane], found.amountAt(index));
        }
    }

    const DirectLight& m_direct;
    const Tracer& m_tracer;
    std::span<const LuxelGrid> m_grids;
    const Subject& m_subject;
    /// Those still being measured.
    std::vector<std::size_t> m_lanes;
    Layers m_sum;
    std::vector<float> m_counts;
    std::vector<float> m_darkest;
    std::vector<float> m_lightest;
    std::vector<Ray> m_rays;
    std::vector<Sample> m_samples;
    std::vector<float> m_occlusion;
};

} // namespace

void supersample(const DirectLight& direct, const Tracer& tracer, std::span<const LuxelGrid> grids,
                 const Subject& subject, Layers& layers) {
    Supersampler(direct, tracer, grids, subject).run(layers);
}

} // namespace trichord
