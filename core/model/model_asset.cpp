#include "core/model/model_asset.h"

#include "core/base/math.h"
#include "core/base/text.h"

namespace trichord {
namespace {

/// Each argument is where that axis goes.
glm::dmat3 axesTo(const Vec3& x, const Vec3& y, const Vec3& z) {
    return {x, y, z};
}

glm::dmat3 standing(UpAxis up) {
    switch (up) {
    case UpAxis::X:
        return axesTo({0, 0, 1}, {0, 1, 0}, {-1, 0, 0});
    case UpAxis::Y:
        return axesTo({1, 0, 0}, {0, 0, 1}, {0, -1, 0});
    default:
        return glm::dmat3(1);
    }
}

} // namespace

void ModelAsset::measure() {
    bounds = {};
    reach = 0;
    for (const ModelPart& part : parts) {
        for (const ModelVertex& vertex : part.vertices) {
            bounds.add(Vec3(vertex.position));
        }
    }
    for (const ModelPart& part : parts) {
        for (const ModelVertex& vertex : part.vertices) {
            reach = std::max(reach, glm::distance(Vec3(vertex.position), bounds.centre()));
        }
    }
}

std::size_t ModelAsset::vertexCount() const {
    std::size_t count = 0;
    for (const ModelPart& part : parts) {
        count += part.vertices.size();
    }
    return count;
}

std::size_t ModelAsset::triangleCount() const {
    std::size_t count = 0;
    for (const ModelPart& part : parts) {
        count += part.indices.size() / 3;
    }
    return count;
}

ModelFit fitModel(const ModelAsset& asset, const ModelUse& use, double radius) {
    const math::SinCos yaw = math::sinCosDegrees(use.yaw + asset.axes.noseYaw);
    const glm::dmat3 turn = axesTo({yaw.cos, yaw.sin, 0}, {-yaw.sin, yaw.cos, 0}, {0, 0, 1}) *
                            standing(use.upAxis == UpAxis::Auto ? asset.axes.up : use.upAxis) *
                            standing(asset.axes.heldYUp ? UpAxis::Y : UpAxis::Z);
    if (use.scale > 0) {
        return {turn * use.scale};
    }
    if (asset.builtIn || asset.reach <= 0) {
        return {turn * radius};
    }
    const glm::dmat3 linear = turn * (radius / asset.reach);
    return {linear, -(linear * asset.bounds.centre())};
}

bool namesPart(std::string_view name, const ModelPart& part) {
    name = trimmed(name);
    return !name.empty() && (equalsIgnoringCase(name, part.name) || equalsIgnoringCase(name, part.material));
}

const Vec3* paintedColor(const ModelUse& use, const ModelPart& part) {
    const Vec3* color = nullptr;
    for (const PartColor& paint : use.parts) {
        if (namesPart(paint.part, part)) {
            color = &paint.color;
        }
    }
    return color;
}

} // namespace trichord
