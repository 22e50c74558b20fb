#include "editor/render/model_batches.h"

#include "core/base/math.h"
#include "core/sim/built_in_models.h"
#include "editor/render/environment.h"

#include <map>

namespace trichord {
namespace {

/// A model whose whole reach is under this many pixels is a speck.
constexpr double kSpeckPixels = 4;

const ModelUse kNoModelUse;

/// What all instances of one row share.
struct RowLook {
    std::shared_ptr<const ModelAsset> asset;
    const ModelUse* use = nullptr;
    /// For a radius of 1, unless the row has a scale.
    ModelFit fit;
    /// From the instance's position, on the same terms.
    double reach = 0;
    const ModelPart* largest = nullptr;
    /// For each of plain, faded, in the cockpit, and both.
    std::array<std::optional<std::size_t>, 4> batches;
};

RowLook lookOf(const ModelInstance& instance, const Frame& frame) {
    RowLook look{.use = instance.use ? instance.use.get() : &kNoModelUse};
    if (const std::string& file = look.use->file; isBuiltInName(file)) {
        look.asset = findBuiltInModel(file).value_or(nullptr);
    } else if (!file.empty() && frame.findModel) {
        look.asset = frame.findModel(file);
    }
    if (!look.asset) {
        // A scale or an axis that was meant for a file would not suit its stand-in.
        look.use = look.use->file.empty() ? look.use : &kNoModelUse;
        look.asset = findBuiltInModel(instance.fallback).value_or(builtInModels().front().asset);
    }
    look.fit = fitModel(*look.asset, *look.use, 1);
    look.reach =
        glm::length(look.fit.apply(look.asset->bounds.centre())) + look.asset->reach * glm::length(look.fit.linear[0]);
    look.largest = &*std::ranges::max_element(look.asset->parts, {}, [](const ModelPart& part) {
        return part.takesRowColor && part.color.x == 1 ? SIZE_MAX : part.indices.size();
    });
    return look;
}

void addSpeck(Scene& specks, const Camera& camera, const Vec3& at, double radius, const Vec3& colour) {
    const glm::vec<3, std::uint8_t> bytes(glm::clamp(colour, 0.0, 1.0) * 255.0);
    const Rgba rgba{bytes.x, bytes.y, bytes.z};
    const Vec3 across = camera.right() * radius;
    const Vec3 up = camera.up * radius;
    for (const Vec3& offset : {across, up, -across, across, -across, -up}) {
        specks.solids.push_back({at + offset, rgba});
    }
}

ModelBatch::Copy copyOf(const ModelInstance& instance, const ModelFit& fit, double size) {
    const Orientation& axes = instance.pose.orientation;
    const glm::dmat3 turn = glm::dmat3(axes.forward, -axes.right, axes.up) * size;
    const glm::dmat3 linear = turn * fit.linear;
    const Vec3 offset = turn * fit.offset + instance.pose.position;
    ModelBatch::Copy copy{.rowColour = instance.color, .shade = Vec2(instance.brightness, instance.opacity)};
    for (int row = 0; row < 3; ++row) {
        copy.rows[row] = glm::dvec4(linear[0][row], linear[1][row], linear[2][row], offset[row]);
    }
    return copy;
}

} // namespace

Vec3 colourOfPart(const ModelPart& part, const ModelUse& use, const Vec3& rowColour) {
    const Vec3* painted = paintedColor(use, part);
    return painted != nullptr ? *painted : part.color * (part.takesRowColor ? rowColour : Vec3(1));
}

ModelBatches batchModels(std::span<const ModelInstance> instances, const Frame& frame) {
    const Camera& camera = frame.camera;
    const Frustum frustum = camera.frustum(frame.size);
    const double pixelAtUnitDepth =
        2 * std::tan(math::radians(camera.fieldOfView / 2)) / (frame.size.y * frame.pixelRatio);
    std::map<std::pair<const ModelUse*, std::string_view>, RowLook> looks;
    const Daylight* day = frame.atmosphere && frame.atmosphere->daylight ? &*frame.atmosphere->daylight : nullptr;
    const Vec3 speckLight = day != nullptr ? day->ambient + day->lightColour * 0.5 : Vec3(0.8);
    ModelBatches result;
    for (const ModelInstance& instance : instances) {
        const auto [found, isNew] = looks.try_emplace({instance.use.get(), instance.fallback});
        RowLook& look = found->second;
        if (isNew) {
            look = lookOf(instance, frame);
        }
        const double size = look.use->scale > 0 ? 1 : instance.radius;
        const double reach = look.reach * size;
        const Vec3& at = instance.pose.position;
        if (instance.opacity <= 0 || !frustum.touches(Box{at, at}.grown(reach))) {
            continue;
        }
        const bool faded = instance.opacity < 1;
        const double pixel = glm::dot(at - camera.position, camera.forward) * pixelAtUnitDepth;
        if (reach < kSpeckPixels * pixel && !faded) {
            addSpeck(result.specks, camera, at, std::max(reach / 2, pixel),
                     colourOfPart(*look.largest, *look.use, instance.color) * speckLight * instance.brightness);
            continue;
        }
        std::optional<std::size_t>& batch = look.batches[(faded ? 1 : 0) + (instance.inCockpit ? 2 : 0)];
        if (!batch) {
            batch = result.batches.size();
            result.batches.push_back({look.asset, look.use, instance.inCockpit, faded});
        }
        result.batches[*batch].copies.push_back(copyOf(instance, look.fit, size));
    }
    return result;
}

} // namespace trichord
