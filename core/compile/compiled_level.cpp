#include "core/compile/compiled_level.h"

namespace trichord {
namespace {

template <typename Node>
std::int32_t leafBelow(std::int32_t at, const std::vector<Node>& nodes, const std::vector<Plane>& planes,
                       const Vec3& point) {
    while (at >= 0) {
        at = nodes[at].children[planes[nodes[at].plane].height(point) >= 0 ? 0 : 1];
    }
    return at;
}

} // namespace

std::string_view verdictName(Verdict verdict) {
    switch (verdict) {
    case Verdict::Sealed:
        return "sealed";
    case Verdict::Leak:
        return "leak";
    case Verdict::NoEntities:
        return "no-entities";
    case Verdict::NoBrushes:
        break;
    }
    return "no-brushes";
}

const CompiledLeaf& CompiledLevel::leafAt(const Vec3& point) const {
    return leafs[~leafBelow(models.front().rootNode, nodes, planes, point)];
}

bool CompiledLevel::hullIsSolidAt(int hull, const Vec3& point) const {
    return leafBelow(models.front().rootClipNodes[hull - 1], clipNodes, planes, point) == ClipNode::kSolid;
}

Plane CompiledLevel::planeOf(const CompiledFace& face) const {
    return face.flipped ? planes[face.plane].flipped() : planes[face.plane];
}

} // namespace trichord
