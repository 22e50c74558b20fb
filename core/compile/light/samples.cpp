#include "core/compile/light/samples.h"

#include "core/base/parallel.h"
#include "core/compile/light/smoothing.h"

namespace trichord {
namespace {

/// Samples stand this far off their face: just clear of the decals and trim that are built one unit thick.
constexpr float kLift = 1.0625F;
constexpr float kWallGap = 0.5F;
/// A point this far inside a face is taken to be clear of the walls about it.
constexpr float kSafeInset = 2;
constexpr float kBatchSize = 256;
/// Luxels are listed in strips of this width, so that a batch is a square.
constexpr int kStrip = 8;

/// Faces in an order that keeps neighbours which look the same way together.
std::vector<std::uint32_t> orderFaces(const LightScene& scene, const LuxelLayout& layout) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    for (std::uint32_t face = 0; face < scene.faces.size(); ++face) {
        if (layout.grids[face].luxels.count == 0) {
            continue;
        }
        const SceneFace& shape = scene.faces[face];
        const glm::uvec3 cell(glm::ivec3(glm::floor(shape.centre / (kBatchSize / 4))));
        const int axis = dominantAxis(Vec3(shape.normal));
        std::uint64_t key = shape.model << 1 | (scene.traitsOf(face).dirt ? 1 : 0);
        for (int bit = 11; bit >= 0; --bit) {
            key = key << 3 | (cell.x >> bit & 1) << 2 | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1);
            if (bit == 2) {
                key = key << 3 | axis << 1 | (shape.normal[axis] < 0 ? 1 : 0);
            }
        }
        keyed.emplace_back(key, face);
    }
    std::ranges::sort(keyed);
    std::vector<std::uint32_t> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

class Placer {
public:
    Placer(const LightScene& scene, const Smoothing& smoothing, const LuxelLayout& layout, SampleSet& set)
        : m_scene(scene), m_smoothing(smoothing), m_layout(layout), m_set(set) {}

    void placeFace(std::uint32_t face, std::uint32_t sample, const Tracer& tracer) {
        const LuxelGrid& grid = m_layout.grids[face];
        m_rays.clear();
        m_stepping.clear();
        for (int strip = 0; strip < grid.size.x; strip += kStrip) {
            for (int y = 0; y < grid.size.y; ++y) {
                for (int x = strip; x < std::min(strip + kStrip, grid.size.x); ++x) {
                    if (const std::uint32_t luxel = grid.luxelAt(x, y); m_layout.owners[luxel] == luxel) {
                        m_set.sampleOf[luxel] = sample;
                        place({face, grid.pointAt(x, y)}, m_layout.overhangs[luxel] > -kSafeInset, sample++);
                    }
                }
            }
        }
        tracer.findHits(m_rays, {m_scene.faces[face].model, m_scene.traitsOf(face).channels});
        for (std::size_t index = 0; index < m_rays.size(); ++index) {
            m_set.samples[m_stepping[index]].position = endOfStep(m_rays[index]);
        }
    }

private:
    void place(FacePoint at, bool nearEdge, std::uint32_t sample) {
        const bool smooth = m_smoothing.isSmooth(at.face);
        if (smooth && nearEdge) {
            at = m_smoothing.wrap(at);
        }
        const SceneFace& shape = m_scene.faces[at.face];
        const Vec3f nearest = nearEdge ? m_scene.nearestPoint(at.face, at.point) : at.point;
        const Vec3f lift = shape.normal * kLift;
        m_set.samples[sample] = {at.point + lift, smooth ? m_smoothing.normalAt({at.face, nearest}) : shape.normal,
                                 at.face};
        if (nearEdge) {
            const Vec3f inward = shape.centre - nearest;
            const Vec3f anchor = nearest + inward * (2 * kSafeInset / std::max(glm::length(inward), 2 * kSafeInset));
            m_rays.push_back(stepRay(anchor + lift, at.point + lift));
            m_stepping.push_back(sample);
        }
    }

    const LightScene& m_scene;
    const Smoothing& m_smoothing;
    const LuxelLayout& m_layout;
    SampleSet& m_set;
    std::vector<Ray> m_rays;
    /// The sample of each ray.
    std::vector<std::uint32_t> m_stepping;
};

void cutBatches(const LightScene& scene, std::span<const std::uint32_t> order,
                std::span<const std::uint32_t> firstSamples, SampleSet& set, const Progress& progress) {
    set.batchOf.resize(set.samples.size());
    Vec3f low(0);
    Vec3f high(0);
    for (std::size_t index = 0; index < order.size(); ++index) {
        progress.throwIfCancelled();
        const Receiver receiver = scene.receiverOf(order[index]);
        for (std::uint32_t sample = firstSamples[index]; sample < firstSamples[index + 1]; ++sample) {
            const Vec3f& position = set.samples[sample].position;
            low = glm::min(low, position);
            high = glm::max(high, position);
            if (set.batches.empty() || set.batches.back().samples.count == Batch::kMostSamples ||
                set.batches.back().receiver != receiver || brightest(high - low) > kBatchSize + 32) {
                set.batches.push_back({{sample, 0}, receiver});
                low = high = position;
            }
            ++set.batches.back().samples.count;
            set.batchOf[sample] = static_cast<std::uint32_t>(set.batches.size() - 1);
        }
    }
}

} // namespace

Ray stepRay(const Vec3f& from, const Vec3f& to) {
    const float length = glm::distance(from, to);
    return length > 1e-3F ? Ray{from, length + kWallGap, (to - from) / length} : Ray{from, 0, {0, 0, 1}};
}

Vec3f endOfStep(const Ray& ray) {
    return ray.origin + ray.direction * std::max(0.0F, ray.length - kWallGap);
}

SampleSet placeSamples(const LightScene& scene, const Tracer& tracer, LuxelLayout layout, const Progress& progress) {
    const std::vector<std::uint32_t> order = orderFaces(scene, layout);
    std::vector<std::uint32_t> firstSamples{0};
    for (const std::uint32_t face : order) {
        progress.throwIfCancelled();
        const Run luxels = layout.grids[face].luxels;
        std::uint32_t next = firstSamples.back();
        for (std::uint32_t luxel = luxels.first; luxel < luxels.first + luxels.count; ++luxel) {
            next += layout.owners[luxel] == luxel ? 1 : 0;
        }
        firstSamples.push_back(next);
    }
    SampleSet set;
    set.sampleOf.resize(layout.owners.size());
    // In steps, since a huge level's samples take a good part of a second to clear.
    constexpr std::size_t kStep = 1 << 20;
    set.samples.reserve(firstSamples.back());
    while (set.samples.size() < firstSamples.back()) {
        progress.throwIfCancelled();
        set.samples.resize(std::min<std::size_t>(set.samples.size() + kStep, firstSamples.back()));
    }
    const Smoothing smoothing(scene);
    parallelRuns(order.size(), 128, [&](std::size_t begin, std::size_t end) {
        progress.throwIfCancelled();
        Placer placer(scene, smoothing, layout, set);
        for (std::size_t index = begin; index < end; ++index) {
            placer.placeFace(order[index], firstSamples[index], tracer);
        }
    });
    parallelInvoke([&] { cutBatches(scene, order, firstSamples, set, progress); },
                   [&] {
                       for (std::size_t luxel = 0; luxel < layout.owners.size(); ++luxel) {
                           const std::uint32_t owner = layout.owners[luxel];
                           set.sampleOf[luxel] = owner == LuxelLayout::kUnused ? SampleSet::kNone : set.sampleOf[owner];
                       }
                   });
    set.grids = std::move(layout.grids);
    return set;
}

} // namespace trichord
