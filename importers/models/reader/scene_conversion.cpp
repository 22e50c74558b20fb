#include "importers/models/reader/scene_conversion.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <cmath>
#include <span>

namespace trichord {
namespace {

bool isGltf(std::string_view extension) {
    return extension == ".gltf" || extension == ".glb";
}

ModelAxes axesOfFormat(const aiScene& scene, std::string_view extension) {
    if (extension == ".3ds" || extension == ".mdl" || extension == ".md2" || extension == ".md3") {
        return {.up = UpAxis::Z, .heldYUp = true};
    }
    std::int32_t up = 1;
    if (extension == ".fbx" && scene.mMetaData != nullptr) {
        scene.mMetaData->Get("UpAxis", up);
    }
    return {.up = up == 0 ? UpAxis::X : up == 2 ? UpAxis::Z : UpAxis::Y, .noseYaw = extension == ".obj" ? 0.0 : 90.0};
}

double metresPerUnitOf(const aiScene& scene, std::string_view extension) {
    float centimetres = 100;
    if (extension == ".fbx" && scene.mMetaData != nullptr) {
        // Assimp's versions differ in which type they give.
        double precise = 0;
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
        centimetres = scene.mMetaData->Get("UnitScaleFactor", precise) ? static_cast<float>(precise) : centimetres;
    }
    return std::isnormal(centimetres) && centimetres > 0 ? centimetres / 100.0 : 1;
}

/// Returns the set of texture coordinates that the material uses.
unsigned applyMaterial(const aiScene& scene, const aiMaterial& material, std::string_view extension, ModelPart& part) {
    aiString text;
    if (material.Get(AI_MATKEY_NAME, text) == aiReturn_SUCCESS) {
        part.material = text.C_Str();
    }
    // Assimp names an MD3's material "MD3_[skin][surface]".
    if (const std::size_t split = part.material.find("]["); extension == ".md3" && split != std::string::npos) {
        part.name = part.material.substr(split + 2, part.material.size() - split - 3);
        part.material.clear();
    }
    unsigned uvSet = 0;
    for (const aiTextureType type : {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}) {
        if (material.GetTexture(type, 0, &text, nullptr, &uvSet) == aiReturn_SUCCESS) {
            part.textureName = text.C_Str();
        }
    }
    if (const int embedded = scene.GetEmbeddedTextureAndIndex(part.textureName.c_str()).second;
        !part.textureName.empty() && embedded >= 0) {
        part.textureName = "*" + std::to_string(embedded);
    }
    aiColor4D diffuse(0.7F, 0.7F, 0.7F, 1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    part.color = glm::clamp(Vec3(diffuse.r, diffuse.g, diffuse.b), 0.0, 1.0);
    float opacity = 1;
    material.Get(AI_MATKEY_OPACITY, opacity);
    // Exporters disagree on which way opacity runs, and nobody means a part to be invisible.
    part.opacity = opacity > 0 && opacity < 1 ? opacity : 1;
    part.cutOut = true;
    if (isGltf(extension) && material.Get(AI_MATKEY_GLTF_ALPHAMODE, text) == aiReturn_SUCCESS) {
        part.cutOut = text != aiString("OPAQUE");
        part.opacity = text == aiString("BLEND") ? part.opacity : 1;
    }
    int shading = 0;
    part.glows = material.Get(AI_MATKEY_SHADING_MODEL, shading) == aiReturn_SUCCESS && isGltf(extension) &&
                 shading == aiShadingMode_Unlit;
    return uvSet;
}

std::uint8_t colorByte(float value) {
    return value > 0 ? static_cast<std::uint8_t>(std::min(value, 1.0F) * 255) : 0;
}

void copyVertices(const aiMesh& mesh, const aiMatrix4x4& transform, unsigned uvSet, ModelPart& part) {
    aiMatrix3x3 forNormals(transform);
    forNormals.Inverse().Transpose();
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        const aiVector3D at = transform * mesh.mVertices[index];
        ModelVertex vertex{.position = {at.x, at.y, at.z}, .normal = {0, 0, 1}};
        if (mesh.HasNormals()) {
            const aiVector3D normal = forNormals * mesh.mNormals[index];
            if (std::isnormal(normal.Length())) {
                vertex.normal = glm::vec3(normal.x, normal.y, normal.z) / normal.Length();
            }
        }
        if (mesh.HasTextureCoords(uvSet)) {
            const aiVector3D& uv = mesh.mTextureCoords[uvSet][index];
            vertex.uv = std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0);
        }
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& color = mesh.mColors[0][index];
            vertex.color = {colorByte(color.r), colorByte(color.g), colorByte(color.b), 255};
        }
        part.vertices.push_back(vertex);
    }
}

/// Not a point or a line, however it is written.
bool isTriangle(const aiMesh& mesh, const aiFace& face) {
    const auto corner = [&](int index) { return mesh.mVertices[face.mIndices[index]]; };
    return face.mNumIndices == 3 && corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0);
}

void addNodeParts(const aiScene& scene, const aiNode& node, const aiMatrix4x4& above, std::string_view extension,
                  RawModel& model) {
    const aiMatrix4x4 transform = above * node.mTransformation;
    const bool mirrors = transform.Determinant() < 0;
    for (const unsigned meshIndex : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[meshIndex];
        // A 3DS mesh's name is a mere number, and its node has the name that the artist gave.
        const bool byNode = mesh.mName.length == 0 || extension == ".3ds";
        ModelPart part{.name = (byNode ? node.mName : mesh.mName).C_Str()};
        const unsigned uvSet = applyMaterial(scene, *scene.mMaterials[mesh.mMaterialIndex], extension, part);
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (isTriangle(mesh, face)) {
                part.indices.insert(part.indices.end(), face.mIndices, face.mIndices + 3);
            }
        }
        // A mirror would otherwise turn the surface inside out.
        for (std::size_t first = 0; mirrors && first < part.indices.size(); first += 3) {
            std::swap(part.indices[first + 1], part.indices[first + 2]);
        }
        if (!part.indices.empty()) {
            copyVertices(mesh, transform, mesh.HasTextureCoords(uvSet) ? uvSet : 0, part);
            model.asset.parts.push_back(std::move(part));
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        addNodeParts(scene, *child, transform, extension, model);
    }
}

EmbeddedTexture copyEmbedded(const aiTexture& texture, std::size_t index) {
    EmbeddedTexture copy{.name = "*" + std::to_string(index)};
    if (texture.mHeight == 0) {
        copy.bytes.assign(reinterpret_cast<const char*>(texture.pcData), texture.mWidth);
        return copy;
    }
    copy.width = static_cast<std::int32_t>(texture.mWidth);
    for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
        for (const unsigned char sample : {texel.r, texel.g, texel.b, texel.a}) {
            copy.bytes += static_cast<char>(sample);
        }
    }
    return copy;
}

} // namespace

void convertAssimpScene(const aiScene& scene, std::string_view extension, RawModel& model) {
    model.asset.axes = axesOfFormat(scene, extension);
    model.asset.axes.metresPerUnit = metresPerUnitOf(scene, extension);
    addNodeParts(scene, *scene.mRootNode, {}, extension, model);
    for (std::size_t index = 0; index < scene.mNumTextures; ++index) {
        model.embedded.push_back(copyEmbedded(*scene.mTextures[index], index));
    }
}

} // namespace trichord
