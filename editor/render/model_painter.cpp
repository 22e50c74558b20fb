#include "editor/render/model_painter.h"

#include <cstddef>

namespace trichord {
namespace {

constexpr GLuint kFirstCopyLocation = 4;
constexpr GLuint kCopyLocations = 5;

} // namespace

ModelPainter::ModelPainter() {
    glGenBuffers(1, &m_copies);
}

ModelPainter::~ModelPainter() {
    for (const auto& [asset, model] : m_models) {
        release(model);
    }
    glDeleteBuffers(1, &m_copies);
}

void ModelPainter::release(const UploadedModel& model) {
    for (const auto& [image, texture] : model.textures) {
        glDeleteTextures(1, &texture);
    }
    glDeleteBuffers(1, &model.vertices);
    glDeleteBuffers(1, &model.indices);
    glDeleteVertexArrays(1, &model.array);
}

void ModelPainter::prepare(std::vector<ModelBatch> batches) {
    m_batches = std::move(batches);
    std::erase_if(m_models, [this](const auto& entry) {
        const bool forgotten = entry.first.expired();
        if (forgotten) {
            release(entry.second);
        }
        return forgotten;
    });
    std::vector<ModelBatch::Copy> copies;
    for (const ModelBatch& batch : m_batches) {
        copies.insert(copies.end(), batch.copies.begin(), batch.copies.end());
    }
    if (!copies.empty()) {
        fill(GL_ARRAY_BUFFER, m_copies, copies, GL_STREAM_DRAW);
    }
}

bool ModelPainter::hasCockpit() const {
    return std::ranges::any_of(m_batches, &ModelBatch::inCockpit);
}

const ModelPainter::UploadedModel& ModelPainter::uploaded(const std::shared_ptr<const ModelAsset>& asset) {
    UploadedModel& model = m_models[asset];
    if (model.array != 0) {
        return model;
    }
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
    for (const ModelPart& part : asset->parts) {
        model.parts.push_back(
            {static_cast<std::uint32_t>(indices.size()), static_cast<std::uint32_t>(part.indices.size())});
        for (const std::uint32_t index : part.indices) {
            indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
        }
        vertices.insert(vertices.end(), part.vertices.begin(), part.vertices.end());
        if (part.texture && !model.textures.contains(part.texture.get())) {
            model.textures[part.texture.get()] = uploadTexture(*part.texture);
        }
    }
    glGenVertexArrays(1, &model.array);
    glGenBuffers(1, &model.vertices);
    glGenBuffers(1, &model.indices);
    glBindVertexArray(model.array);
    fill(GL_ARRAY_BUFFER, model.vertices, vertices, GL_STATIC_DRAW);
    fill(GL_ELEMENT_ARRAY_BUFFER, model.indices, indices, GL_STATIC_DRAW);
    pointAttributes(model.vertices, 0, sizeof(ModelVertex),
                    {{3, GL_FLOAT, offsetof(ModelVertex, position)},
                     {3, GL_FLOAT, offsetof(ModelVertex, normal)},
                     {2, GL_FLOAT, offsetof(ModelVertex, uv)},
                     {4, GL_UNSIGNED_BYTE, offsetof(ModelVertex, color)}});
    for (GLuint location = 0; location < kCopyLocations; ++location) {
        glVertexAttribDivisor(kFirstCopyLocation + location, 1);
    }
    return model;
}

void ModelPainter::pointAtCopies(std::size_t first) {
    using Copy = ModelBatch::Copy;
    const std::size_t start = first * sizeof(Copy);
    pointAttributes(m_copies, kFirstCopyLocation, sizeof(Copy),
                    {{4, GL_FLOAT, start},
                     {4, GL_FLOAT, start + sizeof(glm::vec4)},
                     {4, GL_FLOAT, start + 2 * sizeof(glm::vec4)},
                     {3, GL_FLOAT, start + offsetof(Copy, rowColour)},
                     {2, GL_FLOAT, start + offsetof(Copy, shade)}});
}

void ModelPainter::useFor(const Frame& frame, const ModelPart& part, const ModelUse& paints) {
    constexpr std::array<const char*, 3> kMacros{"PLAIN", "TEXTURED", "CUT_OUT"};
    const std::size_t kind = !part.texture ? 0 : part.cutOut ? 2 : 1;
    QOpenGLShaderProgram& program = useProgram("model", {kMacros[kind]}, frame);
    const glm::vec3 colour = colourOfPart(part, paints, Vec3(1));
    program.setUniformValue("partColour", colour.x, colour.y, colour.z, static_cast<float>(part.opacity));
    program.setUniformValue("rowShare", part.takesRowColor && paintedColor(paints, part) == nullptr ? 1.0F : 0.0F);
    program.setUniformValue("glow", part.glows ? 1.0F : 0.0F);
}

void ModelPainter::draw(const Frame& frame, bool inCockpit, bool translucent) {
    std::size_t nextCopy = 0;
    for (const ModelBatch& batch : m_batches) {
        const std::size_t firstCopy = std::exchange(nextCopy, nextCopy + batch.copies.size());
        for (std::size_t index = 0; index < batch.asset->parts.size() && batch.inCockpit == inCockpit; ++index) {
            const ModelPart& part = batch.asset->parts[index];
            if (translucent != (batch.faded || part.opacity < 1)) {
                continue;
            }
            const UploadedModel& model = uploaded(batch.asset);
            glBindVertexArray(model.array);
            pointAtCopies(firstCopy);
            useFor(frame, part, *batch.use);
            if (part.texture) {
                glBindTexture(GL_TEXTURE_2D, model.textures.at(part.texture.get()));
            }
            glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(model.parts[index].count), GL_UNSIGNED_INT,
                                    bufferOffset(model.parts[index].first * sizeof(std::uint32_t)),
                                    static_cast<GLsizei>(batch.copies.size()));
        }
    }
}

} // namespace trichord
