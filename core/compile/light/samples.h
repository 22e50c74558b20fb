#pragma once

#include "core/compile/light/luxel_layout.h"
#include "core/compile/light/tracer.h"

namespace trichord {

/// A point at which light is measured, just off a face.
struct Sample {
    Vec3f position{0};
    Vec3f normal{0};
    std::uint32_t face = 0;
};

/// Samples that lie close together and are lit together.
struct Batch {
    static constexpr std::uint32_t kMostSamples = 64;

    Run samples;
    Receiver receiver;
};

struct SampleSet {
    static constexpr std::uint32_t kNone = LuxelLayout::kUnused;

    std::vector<LuxelGrid> grids;
    /// For each luxel: its sample, or `kNone`.
    std::vector<std::uint32_t> sampleOf;
    std::vector<Sample> samples;
    /// For each sample.
    std::vector<std::uint32_t> batchOf;
    std::vector<Batch> batches;
};

/// A luxel beyond its face's edge is measured where it lies, unless a wall is in the way: then just before the wall.
[[nodiscard]] SampleSet placeSamples(const LightScene& scene, const Tracer& tracer, LuxelLayout layout,
                                     const Progress& progress);

/// A ray that looks for walls between two points, and a little further.
[[nodiscard]] Ray stepRay(const Vec3f& from, const Vec3f& to);
/// Where such a ray, once traced, allows a sample to stand.
[[nodiscard]] Vec3f endOfStep(const Ray& ray);

} // namespace trichord
