// trichord-model-reader FILE: reads a model with Assimp and writes a packed `RawModel` to standard output.
// It is a program of its own because Assimp can crash, or take all the memory there is, on a damaged file.

#include "core/base/text.h"
#include "core/platform/process.h"
#include "importers/models/reader/scene_conversion.h"
#include "importers/paths/file_finder.h"
#include "importers/text/encoding.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <cstdio>
#include <deque>

namespace trichord {
namespace {

/// Finds the files that a model names, whatever system their paths were written on, and notes them.
class ForgivingFiles final : public Assimp::DefaultIOSystem {
public:
    ForgivingFiles(std::filesystem::path file, RawModel& model) : m_file(std::move(file)), m_model(model) {}

    bool Exists(const char* written) const override { return locate(written).has_value(); }

    Assimp::IOStream* Open(const char* written, const char* mode) override {
        const std::optional<std::filesystem::path> found = locate(written);
        if (!found) {
            m_model.missing.emplace_back(written);
            return nullptr;
        }
        if (found->lexically_normal() != m_file) {
            m_model.companions.push_back(found->lexically_normal().string());
        }
        const bool isText =
            hasExtension(*found, ".obj") || hasExtension(*found, ".mtl") || hasExtension(*found, ".gltf");
        if (Result<DecodedText> decoded = isText ? readText(*found) : fail("")) {
            // Assimp expects plain UTF-8 that ends with a line break.
            const std::string& text = m_texts.emplace_back(std::move(decoded->text) + "\n");
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
        }
        return DefaultIOSystem::Open(found->c_str(), mode);
    }

private:
    std::optional<std::filesystem::path> locate(const char* written) const {
        return m_finder.search(trimmed(written), std::array{m_file.parent_path()});
    }

    std::filesystem::path m_file;
    RawModel& m_model;
    mutable FileFinder m_finder;
    std::deque<std::string> m_texts;
};

RawModel readWithAssimp(const std::filesystem::path& file) {
    constexpr float kCreaseDegrees = 50;
    RawModel model;
    Assimp::Importer importer;
    importer.SetIOHandler(new ForgivingFiles(file, model));
    importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, kCreaseDegrees);
    const aiScene* scene = importer.ReadFile(file.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                                aiProcess_SortByPType | aiProcess_GenSmoothNormals |
                                                                aiProcess_JoinIdenticalVertices |
                                                                aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
    if (scene == nullptr) {
        return {.error = std::string("the model is damaged, or not what its name says: ") + importer.GetErrorString()};
    }
    convertAssimpScene(*scene, lowercase(file.extension().string()), model);
    return model;
}

} // namespace
} // namespace trichord

int main(int count, char** arguments) {
    if (count != 2) {
        std::fputs("trichord and trichord-editor run this program to read a model.\n", stderr);
        return 2;
    }
    trichord::confineOwnProcess(std::size_t{2} << 30);
    const std::string packed =
        packRawModel(trichord::readWithAssimp(std::filesystem::absolute(arguments[1]).lexically_normal()));
    return std::fwrite(packed.data(), 1, packed.size(), stdout) == packed.size() ? 0 : 1;
}
