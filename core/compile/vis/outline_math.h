#pragma once

#include "core/compile/vis/lanes.h"
#include "core/compile/vis/outline_tables.h"
#include "core/compile/vis/portal_graph.h"

namespace trichord::TRICHORD_LANES {

inline unsigned cornerBits(const Outline& outline) {
    return (1U << outline.count) - 1;
}

inline Lanes heightsOver(const SightPlane& plane, const Outline& outline) {
    return dot(lanesOf(plane.normal), lanesOf(outline.axes)) - lanesOf(plane.distance);
}

/// For each edge, a vector as long as it that points into the outline.
inline Lanes3 inwardNormals(const Outline& outline, const SightPlane& plane) {
    const Lanes3 corners = lanesOf(outline.axes);
    return cross(lanesOf(plane.normal), reordered(corners, outline_tables::kNextCorners[outline.count]) - corners);
}

/// Keeps the part with positive heights, or all of it if that would take too many corners.
/// Returns false if nothing rises above the margin.
inline bool cut(Outline& outline, Lanes heights, float margin) {
    const unsigned kept = whereLess(lanesOf(margin), heights) & cornerBits(outline);
    if (kept == 0) {
        return false;
    }
    const outline_tables::Change& change = outline_tables::kCuts[outline_tables::keyOf(kept, outline.count)];
    if (whereLess(heights, lanesOf(-margin)) == 0 || change.count == 0) {
        return true;
    }
    const Lanes3 corners = lanesOf(outline.axes);
    const Lanes3 from = reordered(corners, change.from);
    const Lanes height = reordered(heights, change.from);
    const Lanes share = height / greater(height - reordered(heights, change.to), height);
    store(from + (reordered(corners, change.to) - from) * share, outline.axes);
    outline.count = change.count;
    return true;
}

/// Whether `inner`, which lies in the same plane, is within the margin of `outer`.
inline bool covers(const Outline& outer, const Outline& inner, const SightPlane& plane, float margin) {
    const Lanes3 corners = lanesOf(outer.axes);
    const Lanes3 inward = inwardNormals(outer, plane);
    Lanes least = lanesOf(0.0F);
    for (unsigned corner = 0; corner < inner.count; ++corner) {
        least = lesser(least, dot(inward, spread(inner.axes, corner) - corners));
    }
    return (whereLess(dot(inward, inward) * lanesOf(margin * margin), least * least) & cornerBits(outer)) == 0;
}

/// Grows `hull` to the convex hull of both. Returns false, part of the way there, if that takes too many corners.
inline bool enclose(Outline& hull, const Outline& other, const SightPlane& plane, float margin) {
    Lanes3 inward = inwardNormals(hull, plane);
    Lanes slack = squareRoot(dot(inward, inward)) * lanesOf(margin);
    for (unsigned corner = 0; corner < other.count; ++corner) {
        const Lanes3 corners = lanesOf(hull.axes);
        const Lanes depth = dot(inward, spread(other.axes, corner) - corners);
        if ((whereLess(depth + slack, lanesOf(0.0F)) & cornerBits(hull)) == 0) {
            continue;
        }
        // Edges in line with the new corner go too.
        const unsigned replaced = whereLess(depth, slack * lanesOf(0.25F)) & cornerBits(hull);
        const outline_tables::Change& change = outline_tables::kGrowths[outline_tables::keyOf(replaced, hull.count)];
        if (change.count == 0) {
            return false;
        }
        const Lanes3 kept = reordered(corners, change.from);
        store({withFirst(kept.x, other.axes[0][corner]), withFirst(kept.y, other.axes[1][corner]),
               withFirst(kept.z, other.axes[2][corner])},
              hull.axes);
        hull.count = change.count;
        inward = inwardNormals(hull, plane);
        slack = squareRoot(dot(inward, inward)) * lanesOf(margin);
    }
    return true;
}

inline float areaOf(const Outline& outline, const SightPlane& plane) {
    LaneValues doubled;
    store(dot(inwardNormals(outline, plane), spread(outline.axes, 0) - lanesOf(outline.axes)), doubled);
    float sum = 0;
    for (unsigned edge = 0; edge < outline.count; ++edge) {
        sum += doubled[edge];
    }
    return sum / 2;
}

/// Up to eight planes that bound where lines through two outlines can go. They face that space.
class Separators {
public:
    /// One plane through each edge of `hinge`, turned until it touches `other`, which lies on the `otherSide` (1 for
    /// the front, -1 for the back) of the hinge's plane. `facing` is 1 for lines that go on beyond `other`, and -1
    /// for those that go on beyond `hinge`.
    Separators(const Outline& hinge, const SightPlane& plane, const Outline& other, float otherSide, float facing,
               float margin) {
        constexpr float kTiny = 1e-4F;
        const Lanes3 edgeNormals = inwardNormals(hinge, plane);
        const Lanes length = squareRoot(dot(edgeNormals, edgeNormals));
        m_used = whereLess(lanesOf(kTiny), length) & cornerBits(hinge);
        const Lanes3 inward = edgeNormals * (lanesOf(1.0F) / greater(length, lanesOf(kTiny)));

        // Rounding may turn a short edge, so each is moved out until the whole outline is inside it.
        Lanes edge = dot(inward, spread(hinge.axes, 0));
        for (unsigned corner = 1; corner < hinge.count; ++corner) {
            edge = lesser(edge, dot(inward, spread(hinge.axes, corner)));
        }
        edge = edge + lanesOf(margin / 2);

        LaneValues nearness;
        store(lanesOf(1.0F) / greater(heightsOver(plane, other) * lanesOf(otherSide), lanesOf(kTiny)), nearness);
        Lanes slope = (dot(inward, spread(other.axes, 0)) - edge) * lanesOf(nearness[0]);
        for (unsigned corner = 1; corner < other.count; ++corner) {
            slope = greater(slope, (dot(inward, spread(other.axes, corner)) - edge) * lanesOf(nearness[corner]));
        }
        const Lanes scale = lanesOf(facing) / squareRoot(slope * slope + lanesOf(1.0F));
        const Lanes rise = slope * lanesOf(otherSide);
        store((lanesOf(plane.normal) * rise - inward) * scale, m_normals);
        store((lanesOf(plane.distance) * rise - edge) * scale, m_distances);
    }

    struct Overlap {
        /// A bit for each plane that has all of the outline outside it, and for each that has some.
        unsigned excluding;
        unsigned cutting;
    };

    [[nodiscard]] Overlap overlap(const Outline& outline, float margin) const {
        const Lanes3 normals = lanesOf(m_normals);
        Lanes low = dot(normals, spread(outline.axes, 0));
        Lanes high = low;
        for (unsigned corner = 1; corner < outline.count; ++corner) {
            const Lanes height = dot(normals, spread(outline.axes, corner));
            low = lesser(low, height);
            high = greater(high, height);
        }
        const Lanes distances = lanesOf(m_distances);
        return {whereLess(high, distances + lanesOf(margin)) & m_used,
                whereLess(low, distances - lanesOf(margin)) & m_used};
    }

    /// Cuts by the planes with those bits. Returns whether anything is left.
    bool trim(Outline& outline, unsigned planes, float margin) const {
        for (; planes != 0; planes &= planes - 1) {
            const auto lane = static_cast<unsigned>(std::countr_zero(planes));
            if (!cut(outline, dot(spread(m_normals, lane), lanesOf(outline.axes)) - lanesOf(m_distances[lane]),
                     margin)) {
                return false;
            }
        }
        return true;
    }

private:
    std::array<LaneValues, 3> m_normals;
    LaneValues m_distances;
    unsigned m_used;
};

/// The space that lines through a first outline and then a second can reach.
class Penumbra {
public:
    /// `direction` is 1 if the lines go the way that both planes face, and -1 if they go against it.
    Penumbra(const Outline& first, const SightPlane& firstPlane, const Outline& second, const SightPlane& secondPlane,
             float direction, float margin)
        : m_fromFirst(first, firstPlane, second, direction, 1, margin),
          m_fromSecond(second, secondPlane, first, -direction, -1, margin), m_margin(margin) {}

    /// Sets `part` to what the lines reach of the outline. Returns whether that is anything.
    bool reach(const Outline& outline, Outline& part) const {
        const Separators::Overlap second = m_fromSecond.overlap(outline, m_margin);
        if (second.excluding != 0) {
            return false;
        }
        const Separators::Overlap first = m_fromFirst.overlap(outline, m_margin);
        part = outline;
        return first.excluding == 0 && m_fromSecond.trim(part, second.cutting, m_margin) &&
               m_fromFirst.trim(part, first.cutting, m_margin);
    }

private:
    Separators m_fromFirst;
    Separators m_fromSecond;
    float m_margin;
};

} // namespace trichord::TRICHORD_LANES
