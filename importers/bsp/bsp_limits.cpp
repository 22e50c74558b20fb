#include "importers/bsp/bsp_limits.h"

#include <cmath>

namespace trichord {

std::vector<LimitUse> bsp29Limits(const CompiledLevel& level) {
    constexpr std::size_t kSigned = 32767;
    constexpr std::size_t kUnsigned = 65535;
    // The top few values of a clip node's children are contents.
    constexpr std::size_t kClipNodes = 65520;

    std::size_t facePlanes = 0;
    for (const CompiledFace& face : level.faces) {
        facePlanes = std::max<std::size_t>(facePlanes, face.plane + 1);
    }
    Box space{Vec3(0), Vec3(0)};
    for (const CompiledModel& model : level.models) {
        space.add(level.nodes[model.rootNode].bounds);
    }
    const Vec3 reach = glm::ceil(glm::max(space.max, -space.min));
    return {
        {"faces", level.faces.size(), kUnsigned},
        {"vertices", level.vertices.size(), kUnsigned},
        {"nodes", level.nodes.size(), kSigned},
        {"leafs", level.leafs.size(), kSigned},
        {"leaf faces", level.leafFaces.size(), kUnsigned},
        {"clipnodes", level.clipNodes.size(), kClipNodes},
        {"face planes", facePlanes, kSigned},
        {"surfaces", level.surfaces.size(), kSigned},
        {"units from the origin", static_cast<std::size_t>(std::max({reach.x, reach.y, reach.z})), kSigned},
    };
}

} // namespace trichord
