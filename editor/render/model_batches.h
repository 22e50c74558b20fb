#pragma once

#include "core/model/model_asset.h"
#include "editor/render/frame.h"

namespace trichord {

/// The copies of one model that are drawn together.
struct ModelBatch {
    struct Copy {
        /// The rows of the matrix from the model's coordinates to the level's.
        std::array<glm::vec4, 3> rows;
        glm::vec3 rowColour;
        /// Brightness and opacity.
        glm::vec2 shade;
    };

    std::shared_ptr<const ModelAsset> asset;
    /// Never null, and valid while the instances are.
    const ModelUse* use = nullptr;
    bool inCockpit = false;
    bool faded = false;
    std::vector<Copy> copies;
};

struct ModelBatches {
    std::vector<ModelBatch> batches;
    /// Stands for the models that would cover only a few pixels.
    Scene specks;
};

/// Leaves out what the camera cannot see. There is a batch for each row that is in view, however many its actors.
[[nodiscard]] ModelBatches batchModels(std::span<const ModelInstance> instances, const Frame& frame);

/// The colour that a part has on an instance, before light and texture.
[[nodiscard]] Vec3 colourOfPart(const ModelPart& part, const ModelUse& use, const Vec3& rowColour);

} // namespace trichord
