#pragma once

#include "core/compile/light/changes.h"
#include "core/compile/light/gather_points.h"

namespace trichord {

/// How much of a gather point's view a reflector fills.
struct Sighting {
    /// A face; or, counting on from the faces, one sample of a face that a wall parts.
    std::uint32_t reflector = 0;
    float share = 0;
};

struct GatherView {
    std::vector<Sighting> sightings;
    /// Holds every ray from end to end.
    Box reach;
};

/// The reflectors of one face, and the hash of all that decides whether a ray counts them.
struct FaceReflectors {
    std::uint64_t key = 0;
    Box bounds;
    std::vector<std::uint32_t> numbers;
};

/// What one run's bounce leaves for the next, in that run's numbering.
struct BounceRecord {
    struct BatchRecord {
        /// Those of its samples that are gather points.
        std::vector<std::uint32_t> lanes;
        /// Stands for the gather points within reach.
        std::uint64_t neighbours = 0;
        std::vector<GatherPoints::Share> shares;
    };

    Pieces pieces;
    std::vector<FaceReflectors> faces;
    std::size_t reflectorCount = 0;
    std::unordered_map<std::uint64_t, BatchRecord> batches;
    /// These two are parallel.
    std::vector<std::uint64_t> pointKeys;
    std::vector<GatherView> views;
};

/// Finds the rays of bounced light that an edit cannot have turned. They depend on the level's shape alone, so moving
/// a light retraces none. Call the functions in this order; each `recall` is safe from any thread, and gives nothing
/// for what must be traced.
class BounceMemory {
public:
    BounceMemory(BounceRecord& earlier, const LightScene& scene, const Casters& casters, const SampleSet& set,
                 std::vector<FaceReflectors> faces);

    /// The gather points among the batch's samples that receive light. Call it for every batch.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>>
    recallPoints(std::size_t batch, std::span<const std::uint32_t> receiving, const Box& reach);
    void numberPoints(std::span<const std::uint32_t> points);
    /// `near` lists the gather points within the batch's reach. Call it for every batch.
    [[nodiscard]] std::optional<std::vector<GatherPoints::Share>> recallShares(std::size_t batch,
                                                                               std::span<const std::uint32_t> near);
    [[nodiscard]] std::optional<GatherView> recallView(std::size_t point) const;
    /// Replaces what is remembered.
    void remember(GatherPoints gather, std::vector<GatherView> views);

private:
    struct BatchMatch {
        std::uint64_t key = 0;
        std::uint64_t neighbours = 0;
        const BounceRecord::BatchRecord* earlier = nullptr;
    };

    [[nodiscard]] std::uint64_t keyOf(std::uint64_t hash, std::uint32_t sample) const;

    BounceRecord& m_earlier;
    const LightScene& m_scene;
    const SampleSet& m_set;
    BounceRecord m_now;
    std::vector<Box> m_changes;
    std::vector<BatchMatch> m_batches;
    /// The present numbers of the earlier reflectors and gather points, where they still exist.
    std::vector<std::uint32_t> m_reflectorNow;
    std::vector<std::uint32_t> m_pointNow;
    /// For each gather point, or null.
    std::vector<const GatherView*> m_earlierViews;
};

} // namespace trichord
