#include "core/authoring/builders.h"

#include "core/authoring/brush_shape.h"
#include "core/document/level_edits.h"
#include "core/geometry/affine.h"

#include <fmt/core.h>

#include <cmath>

namespace trichord {
namespace {

Result<ValueRecord> completeParameters(const BrushBuilder& builder, const ValueRecord& given) {
    for (const NamedValue& parameter : given) {
        if (builder.find(parameter.name) == nullptr) {
            return fail(fmt::format("the {} builder has no parameter \"{}\"", builder.name, parameter.name));
        }
    }
    ValueRecord parameters;
    for (const Field& field : builder.fields) {
        const Value* value = findMember(given, field.name);
        Result<Value> conforming = conform(field, value != nullptr ? *value : field.defaultValue);
        if (!conforming) {
            return fail(conforming.error());
        }
        parameters.push_back({field.name, std::move(*conforming)});
    }
    return parameters;
}

Result<std::vector<Brush>> hullsOfClouds(std::vector<PointCloud> clouds, const Affine& frame, const BrushFace& model,
                                         bool rounded) {
    std::vector<Brush> brushes;
    for (PointCloud& cloud : clouds) {
        for (Vec3& point : cloud) {
            point = denoised(frame.point(point));
            point = rounded ? glm::round(point) : point;
        }
        Result<Brush> brush = hullBrush(cloud, {&model, 1});
        if (!brush) {
            return fail(brush.error().message + "; make the shape larger or simpler");
        }
        brushes.push_back(std::move(*brush));
    }
    return brushes;
}

} // namespace

Result<std::vector<Brush>> buildShape(const BrushBuilder& builder, const ShapeRequest& request) {
    const Vec3 size = request.box.size();
    if (!(std::min({size.x, size.y, size.z}) > 0) || !std::isfinite(glm::length(size))) {
        return fail("the box must have a length, a width and a height");
    }
    if (request.axis < 0 || request.axis > 2) {
        return fail("the axis must be 0, 1 or 2");
    }
    Affine frame;
    std::ranges::rotate(frame.columns, frame.columns.begin() + (request.axis + 1) % 3);
    frame = Affine::rotation(Vec3(0), frame.columns[2], 90.0 * request.quarterTurns).after(frame);
    const Vec3 localSize = glm::abs(frame.inverse().direction(size));
    frame.shift = request.box.centre() - frame.direction(localSize / 2.0);

    constexpr double kSmallestRounded = 8;
    const bool rounds = request.wholeUnits && std::min({size.x, size.y, size.z}) >= kSmallestRounded &&
                        glm::round(request.box.min) == request.box.min && glm::round(size) == size;
    const BrushFace model{.texture = request.texture};
    return checkTextureName(request.texture)
        .and_then([&] { return completeParameters(builder, request.parameters); })
        .and_then([&](const ValueRecord& parameters) { return builder.build(localSize, parameters); })
        .and_then([&](const std::vector<PointCloud>& clouds) {
            Result<std::vector<Brush>> brushes = hullsOfClouds(clouds, frame, model, rounds);
            return brushes || !rounds ? brushes : hullsOfClouds(clouds, frame, model, false);
        });
}

} // namespace trichord
