#pragma once

#include "editor/render/gl_painter.h"
#include "editor/render/model_batches.h"

#include <map>

namespace trichord {

/// Keeps models and their textures in OpenGL, from their first frame on screen until nothing else holds them.
class ModelPainter : GlPainter {
public:
    ModelPainter();
    ~ModelPainter() override;

    void prepare(std::vector<ModelBatch> batches);
    [[nodiscard]] bool hasCockpit() const;
    /// The caller sets blending and depth.
    void draw(const Frame& frame, bool inCockpit, bool translucent);

private:
    struct UploadedModel {
        GLuint array = 0;
        GLuint vertices = 0;
        GLuint indices = 0;
        /// Where each part's indices are.
        std::vector<Run> parts;
        std::map<const RgbaImage*, GLuint> textures;
    };

    const UploadedModel& uploaded(const std::shared_ptr<const ModelAsset>& asset);
    void release(const UploadedModel& model);
    void pointAtCopies(std::size_t first);
    void useFor(const Frame& frame, const ModelPart& part, const ModelUse& paints);

    GLuint m_copies = 0;
    std::vector<ModelBatch> m_batches;
    std::map<std::weak_ptr<const ModelAsset>, UploadedModel, std::owner_less<>> m_models;
};

} // namespace trichord
