#include "core/compile/light/smoothing.h"

#include "core/base/math.h"
#include "core/base/parallel.h"

namespace trichord {

Smoothing::Smoothing(const LightScene& scene) : m_scene(scene) {
    std::vector<std::uint32_t> smooth;
    for (std::uint32_t face = 0; face < scene.faces.size(); ++face) {
        if (isSmooth(face)) {
            smooth.push_back(face);
        }
    }
    m_normals.resize(smooth.empty() ? 0 : scene.level.faceVertices.size());
    parallelRuns(smooth.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (const std::uint32_t face : std::span(smooth).subspan(begin, end - begin)) {
            const Run corners = scene.level.faces[face].corners;
            for (std::uint32_t corner = corners.first; corner < corners.first + corners.count; ++corner) {
                m_normals[corner] = cornerNormal(face, scene.level.faceVertices[corner]);
            }
        }
    });
}

bool Smoothing::joins(std::uint32_t face, std::uint32_t other) const {
    const SceneFace& a = m_scene.faces[face];
    const SceneFace& b = m_scene.faces[other];
    const BrushTraits& ours = m_scene.traitsOf(face);
    const BrushTraits& theirs = m_scene.traitsOf(other);
    if (!isSmooth(other) || a.model != b.model || ours.smoothGroup != theirs.smoothGroup ||
        m_scene.surfaceOf(other).unlit) {
        return false;
    }
    const bool concave = glm::dot(b.centre - a.centre, a.normal) > 0.1F;
    const float limit = concave ? std::min(ours.concaveSmoothAngle, theirs.concaveSmoothAngle)
                                : std::min(ours.smoothAngle, theirs.smoothAngle);
    return glm::dot(a.normal, b.normal) >= math::sinCosDegrees(limit).cos - 1e-5;
}

Vec3f Smoothing::positionOf(std::uint32_t face, std::uint32_t vertex) const {
    return {m_scene.level.vertices[vertex] + m_scene.level.models[m_scene.faces[face].model].origin};
}

Vec3f Smoothing::cornerNormal(std::uint32_t face, std::uint32_t vertex) const {
    const CompiledLevel& level = m_scene.level;
    Vec3f sum(0);
    for (const LightScene::Corner& corner : m_scene.cornersAt(vertex)) {
        if (!joins(face, corner.face)) {
            continue;
        }
        // Weighted by angle, the result does not depend on how the compiler cut the faces.
        const auto corners = level.faces[corner.face].corners.of(level.faceVertices);
        const auto at = static_cast<std::size_t>(std::ranges::find(corners, vertex) - corners.begin());
        const Vec3 back = level.vertices[corner.previous] - level.vertices[vertex];
        const Vec3 ahead = level.vertices[corners[(at + 1) % corners.size()]] - level.vertices[vertex];
        const double angle = math::atan2(glm::length(glm::cross(back, ahead)), glm::dot(back, ahead));
        sum += m_scene.faces[corner.face].normal * static_cast<float>(angle);
    }
    return lengthSquared(sum) > 1e-8F ? glm::normalize(sum) : m_scene.faces[face].normal;
}

std::optional<FacePoint> Smoothing::foldOnce(const FacePoint& at) const {
    const auto corners = m_scene.level.faces[at.face].corners.of(m_scene.level.faceVertices);
    const Vec3f& normal = m_scene.faces[at.face].normal;
    std::optional<std::array<std::uint32_t, 2>> crossed;
    float nearest = std::numeric_limits<float>::infinity();
    std::uint32_t from = corners.back();
    for (const std::uint32_t to : corners) {
        const Vec3f a = positionOf(at.face, from);
        const Vec3f b = positionOf(at.face, to);
        const float distance = lengthSquared(nearestOnSegment(a, b, at.point) - at.point);
        if (glm::dot(glm::cross(b - a, at.point - a), normal) < -0.01F * glm::distance(a, b) && distance < nearest) {
            nearest = distance;
            crossed = {from, to};
        }
        from = to;
    }
    if (!crossed) {
        return std::nullopt;
    }
    for (const LightScene::Corner& corner : m_scene.cornersAt(crossed->front())) {
        if (corner.previous == crossed->back() && joins(at.face, corner.face)) {
            const Vec3f hinge = positionOf(at.face, crossed->front());
            const Vec3f along = glm::normalize(positionOf(at.face, crossed->back()) - hinge);
            const float beyond = glm::dot(at.point - hinge, glm::cross(along, normal));
            return FacePoint{corner.face, hinge + along * glm::dot(at.point - hinge, along) +
                                              glm::cross(along, m_scene.faces[corner.face].normal) * beyond};
        }
    }
    return std::nullopt;
}

FacePoint Smoothing::wrap(FacePoint at) const {
    constexpr int kMostFolds = 4;
    for (int fold = 0; fold < kMostFolds; ++fold) {
        const std::optional<FacePoint> folded = foldOnce(at);
        if (!folded) {
            break;
        }
        at = *folded;
    }
    return at;
}

Vec3f Smoothing::normalAt(const FacePoint& at) const {
    // Mean value coordinates, which are linear along each edge and so agree with the face beyond it.
    const Run corners = m_scene.level.faces[at.face].corners;
    const auto toCorner = [&](std::uint32_t corner) {
        return Vec3(positionOf(at.face, m_scene.level.faceVertices[corner])) - Vec3(at.point);
    };
    Vec3 sum(0);
    std::uint32_t from = corners.first + corners.count - 1;
    for (std::uint32_t to = corners.first; to < corners.first + corners.count; from = to++) {
        const Vec3 a = toCorner(from);
        const Vec3 b = toCorner(to);
        const double lengthA = glm::length(a);
        const double lengthB = glm::length(b);
        if (std::min(lengthA, lengthB) < 1e-3) {
            return m_normals[lengthA < lengthB ? from : to];
        }
        const double tanHalfAngle =
            glm::length(a / lengthA - b / lengthB) / std::max(glm::length(a / lengthA + b / lengthB), 1e-9);
        sum += (Vec3(m_normals[from]) / lengthA + Vec3(m_normals[to]) / lengthB) * tanHalfAngle;
    }
    return glm::length(sum) > 1e-12 ? Vec3f(glm::normalize(sum)) : m_scene.faces[at.face].normal;
}

} // namespace trichord
