#include "editor/render/culling.h"

namespace trichord {
namespace {

bool reachesIntoPvs(const CompiledLevel& level, const Visibility& visibility, std::int32_t cluster, const Box& box) {
    std::vector<std::int32_t> pending{level.models.front().rootNode};
    while (!pending.empty()) {
        const std::int32_t at = pending.back();
        pending.pop_back();
        if (at < 0) {
            if (visibility.sees(cluster, level.leafs[~at].cluster)) {
                return true;
            }
            continue;
        }
        const Plane& plane = level.planes[level.nodes[at].plane];
        const double height = plane.height(box.centre());
        const double reach = glm::dot(glm::abs(plane.normal), box.size()) / 2;
        for (const std::size_t side : {0, 1}) {
            if ((side == 0 ? height : -height) + reach >= 0) {
                pending.push_back(level.nodes[at].children[side]);
            }
        }
    }
    return false;
}

} // namespace

FaceSet facesInPvs(const CompiledLevel& level, const Visibility& visibility, const Vec3& eye) {
    const std::int32_t cluster = visibility.empty() ? -1 : level.leafAt(eye).cluster;
    FaceSet faces(level.faces.size(), static_cast<std::uint8_t>(cluster < 0));
    if (cluster < 0) {
        return faces;
    }
    for (const std::uint32_t face : facesDrawnFrom(level, visibility, eye)) {
        faces[face] = 1;
    }
    for (const CompiledModel& model : std::span(level.models).subspan(1)) {
        const Box placed{model.bounds.min + model.origin, model.bounds.max + model.origin};
        if (model.faces.count > 0 && reachesIntoPvs(level, visibility, cluster, placed.grown(1))) {
            std::fill_n(faces.begin() + model.faces.first, model.faces.count, 1);
        }
    }
    return faces;
}

FaceSet facesInFrustum(const LevelMesh& mesh, FaceSet faces, const Frustum& frustum) {
    for (std::size_t face = 0; face < faces.size(); ++face) {
        faces[face] = faces[face] != 0 && frustum.touches(mesh.faces[face].bounds) ? 1 : 0;
    }
    return faces;
}

} // namespace trichord
