#include "core/geometry/polytope.h"

namespace trichord {

using tolerance::kOnPlane;

Polytope::Polytope(const Box& box, Arena& arena, const BoxLabels& labels) {
    // Bit n of a corner's index picks the upper end of axis n. Neighbours list their edges in opposite orders.
    static constexpr std::array<std::array<std::uint32_t, 3>, 2> kAxes{{{0, 1, 2}, {0, 2, 1}}};
    static constexpr std::array<std::size_t, 8> kParity{0, 1, 1, 0, 1, 0, 0, 1};
    const std::span<Corner> corners = arena.allocate<Corner>(8);
    for (std::uint32_t index = 0; index < 8; ++index) {
        Corner& corner = corners[index];
        corner.position = {(index & 1) != 0 ? box.max.x : box.min.x, (index & 2) != 0 ? box.max.y : box.min.y,
                           (index & 4) != 0 ? box.max.z : box.min.z};
        const auto& axes = kAxes[kParity[index]];
        for (std::uint32_t slot = 0; slot < 3; ++slot) {
            const std::uint32_t normalAxis = axes[(slot + 1) % 3];
            corner.twins[slot] = (index ^ (1U << axes[slot])) * 4 + (3 - slot) % 3;
            corner.faces[slot] = labels[2 * normalAxis + (index >> normalAxis & 1)];
        }
    }
    m_corners = corners;
}

Polytope Polytope::enclosedBy(std::span<const Plane> planes, Arena& arena) {
    // Most planes are axial, and those need no cutting.
    Box box{Vec3(-tolerance::kWorldLimit), Vec3(tolerance::kWorldLimit)};
    BoxLabels labels = kBoxLabels;
    for (Label label = 0; label < planes.size(); ++label) {
        const Plane& plane = planes[label];
        if (const int axis = axisOf(plane); axis >= 0) {
            const bool upper = plane.normal[axis] > 0;
            double& limit = upper ? box.max[axis] : box.min[axis];
            if (plane.distance < plane.normal[axis] * limit) {
                limit = plane.normal[axis] * plane.distance;
                labels[2 * axis + (upper ? 1 : 0)] = label;
            }
        }
    }
    if (const Vec3 size = box.size(); std::min({size.x, size.y, size.z}) <= kOnPlane) {
        return {};
    }
    // Each cut copies the corners, so keeping every copy would take memory as the square of the faces.
    constexpr std::size_t kMostCopiesKept = 64;
    std::vector<Corner> latest;
    Polytope shape(box, arena, labels);
    for (Label label = 0; label < planes.size(); ++label) {
        if (axisOf(planes[label]) >= 0) {
            continue;
        }
        if (label < kMostCopiesKept) {
            shape = shape.behind(planes[label], label, arena);
        } else {
            const Arena::Scope scope(arena);
            const Polytope cut = shape.behind(planes[label], label, arena);
            latest = std::vector(cut.m_corners.begin(), cut.m_corners.end());
            shape = Polytope(latest);
        }
    }
    if (!latest.empty()) {
        shape = Polytope(arena.copy(std::span(latest)));
    }
    const bool open = std::ranges::any_of(shape.m_corners, [](const Corner& corner) {
        return std::max({corner.faces[0], corner.faces[1], corner.faces[2]}) == kUnlabelled;
    });
    return open ? Polytope() : shape;
}

PlaneSide Polytope::sideOf(const Plane& plane, double margin) const {
    double low = 0;
    double high = 0;
    for (const Corner& corner : m_corners) {
        const double height = plane.height(corner.position);
        low = std::min(low, height);
        high = std::max(high, height);
    }
    return static_cast<PlaneSide>((high > margin ? 1 : 0) | (low < -margin ? 2 : 0));
}

Box Polytope::bounds() const {
    Box box;
    for (const Corner& corner : m_corners) {
        box.add(corner.position);
    }
    return box;
}

Vec3 Polytope::centre() const {
    Vec3 sum{0};
    for (const Corner& corner : m_corners) {
        sum += corner.position;
    }
    return sum / static_cast<double>(m_corners.size());
}

Polytope Polytope::behind(const Plane& plane, Label label, Arena& arena) const {
    constexpr std::uint32_t kRemoved = ~0U;
    const std::span<double> heights = arena.allocate<double>(m_corners.size());
    const std::span<std::uint32_t> newIndex = arena.allocate<std::uint32_t>(m_corners.size());
    std::uint32_t kept = 0;
    double highest = 0;
    for (std::size_t i = 0; i < m_corners.size(); ++i) {
        heights[i] = plane.height(m_corners[i].position);
        highest = std::max(highest, heights[i]);
        // A corner on the plane goes too, and comes back as a corner of the new face.
        const bool keep = heights[i] < -kOnPlane;
        newIndex[i] = keep ? kept : kRemoved;
        kept += keep ? 1 : 0;
    }
    if (kept == 0) {
        return {};
    }
    if (highest <= kOnPlane) {
        return *this;
    }

    const std::size_t mostCutEdges = 3 * std::min<std::size_t>(kept, m_corners.size() - kept);
    const std::span<Corner> corners = arena.allocate<Corner>(kept + mostCutEdges);
    std::uint32_t count = kept;
    for (std::size_t i = 0; i < m_corners.size(); ++i) {
        if (newIndex[i] == kRemoved) {
            continue;
        }
        Corner& corner = corners[newIndex[i]] = m_corners[i];
        for (std::uint32_t slot = 0; slot < 3; ++slot) {
            const HalfEdge twin = corner.twins[slot];
            const std::size_t far = twin / 4;
            if (newIndex[far] != kRemoved) {
                corner.twins[slot] = newIndex[far] * 4 + twin % 4;
                continue;
            }
            const Vec3& end = m_corners[far].position;
            corners[count] = {
                heights[far] <= kOnPlane ? end : crossing(plane, end, heights[far], corner.position, heights[i]),
                {newIndex[i] * 4 + slot, 0, 0},
                {faceOf(twin), corner.faces[slot], label}};
            corner.twins[slot] = 4 * count++;
        }
    }

    // Walk round each face that was cut, from one new corner to the other, and join the two.
    for (std::uint32_t start = kept; start < count; ++start) {
        HalfEdge twin = corners[start].twins[0];
        while (twin / 4 < kept) {
            const HalfEdge next = after(twin);
            twin = corners[next / 4].twins[next % 4];
        }
        corners[twin / 4].twins[1] = start * 4 + 2;
        corners[start].twins[2] = twin + 1;
    }
    return Polytope(corners.first(count));
}

Polygon Polytope::face(Label label, Arena& arena) const {
    // The newest face's corners come last.
    for (auto index = static_cast<std::uint32_t>(m_corners.size()); index-- > 0;) {
        const auto& faces = m_corners[index].faces;
        const auto slot = static_cast<std::uint32_t>(std::ranges::find(faces, label) - faces.begin());
        if (slot == 3) {
            continue;
        }
        const HalfEdge first = index * 4 + slot;
        const auto next = [&](HalfEdge edge) { return after(m_corners[edge / 4].twins[edge % 4]); };
        std::size_t edges = 1;
        for (HalfEdge edge = next(first); edge != first; edge = next(edge)) {
            ++edges;
        }
        const std::span<Vec3> points = arena.allocate<Vec3>(edges);
        std::size_t count = 0;
        for (HalfEdge edge = first; edges-- > 0; edge = next(edge)) {
            const Vec3& position = m_corners[edge / 4].position;
            if (position != m_corners[next(edge) / 4].position) {
                points[count++] = position;
            }
        }
        return count < 3 ? Polygon() : points.first(count);
    }
    return {};
}

} // namespace trichord
