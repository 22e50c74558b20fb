#include "importers/models/model_textures.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "importers/images/image_file.h"
#include "importers/paths/file_finder.h"
#include "importers/text/encoding.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// Quake's paths start at the game's folder, which is this far above a model at most.
constexpr std::size_t kFoldersToGameRoot = 5;

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    return text.size() > 1 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

/// Some programs save an unused alpha channel as zeros.
void makeOpaqueIfWhollyClear(RgbaImage& image) {
    for (std::size_t alpha = 3; alpha < image.bytes.size(); alpha += 4) {
        if (image.bytes[alpha] != 0) {
            return;
        }
    }
    for (std::size_t alpha = 3; alpha < image.bytes.size(); alpha += 4) {
        image.bytes[alpha] = 255;
    }
}

class TextureAttacher {
public:
    TextureAttacher(RawModel& raw, LoadedModel& loaded)
        : m_raw(raw), m_loaded(loaded), m_file(loaded.files.front()),
          m_folders(foldersAbove(m_file, kFoldersToGameRoot)) {
        for (const fs::path& folder : {m_file.parent_path(), m_file.parent_path().parent_path()}) {
            if (const auto textures = m_finder.resolve("textures", folder)) {
                m_folders.push_back(*textures);
            }
        }
    }

    void run() {
        if (hasExtension(m_file, ".md3")) {
            applySkin();
        }
        const bool tints = hasExtension(m_file, ".gltf") || hasExtension(m_file, ".glb");
        for (ModelPart& part : m_raw.asset.parts) {
            part.textureName = std::string(trimmed(part.textureName));
            // Assimp's stand-ins for a Quake model that names no skin.
            if (part.textureName == "$texture_dummy.bmp" || part.textureName == "dummy_texture.bmp") {
                part.textureName.clear();
            }
            const auto [known, isNew] = m_images.try_emplace(part.textureName);
            if (isNew) {
                known->second = load(part.textureName);
            }
            part.texture = known->second;
            // Only glTF tints a texture by the material's colour. Elsewhere that colour stands in for it.
            if (part.texture && !tints) {
                part.color = Vec3(1);
            }
        }
    }

private:
    void warn(std::string message, Place place) {
        m_loaded.diagnostics.push_back({Severity::Warning, std::move(message), std::move(place)});
    }

    std::optional<fs::path> skinFile() {
        const std::string stem = m_file.stem().string();
        for (const std::string& name :
             {stem + "_default.skin", stem + ".skin", m_file.filename().string() + "_0.skin"}) {
            if (auto found = m_finder.resolve(name, m_file.parent_path())) {
                return found;
            }
        }
        for (const std::string& name : m_finder.namesIn(m_file.parent_path())) {
            if (hasExtension(name, ".skin") && lowercase(name).starts_with(lowercase(stem) + "_")) {
                return m_file.parent_path() / name;
            }
        }
        return std::nullopt;
    }

    /// Each line is a surface's name, a comma and a texture.
    void applySkin() {
        const std::optional<fs::path> file = skinFile();
        if (!file) {
            return;
        }
        const auto decoded = readText(*file);
        if (!decoded) {
            return warn(decoded.error().message, decoded.error().place);
        }
        m_loaded.files.push_back(*file);
        for (std::string_view rest = decoded->text; !rest.empty();) {
            std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
            rest.remove_prefix(std::min(rest.size(), line.size() + 1));
            line = line.substr(0, line.find("//"));
            const std::size_t comma = line.find(',');
            for (ModelPart& part : m_raw.asset.parts) {
                if (comma != std::string_view::npos && namesPart(unquoted(line.substr(0, comma)), part)) {
                    part.textureName = unquoted(line.substr(comma + 1));
                }
            }
        }
    }

    /// Games and converters change an image's format and leave the old name, or none, in the model.
    std::optional<fs::path> findImage(const std::string& written, std::span<const fs::path> folders) {
        std::optional<fs::path> found = m_finder.search(written, folders);
        const std::size_t dot = written.find_last_of("./\\");
        const std::string stem = dot != std::string::npos && written[dot] == '.' ? written.substr(0, dot) : written;
        for (const std::string_view extension : kImageExtensions) {
            found = found ? found : m_finder.search(stem + std::string(extension), folders);
        }
        return found;
    }

    std::optional<fs::path> locate(const std::string& written) {
        std::optional<fs::path> found = written.empty() ? std::nullopt : findImage(written, m_folders);
        // glTF writes a blank as %20.
        if (const std::size_t escape = written.find("%20"); !found && escape != std::string::npos) {
            return locate(std::string(written).replace(escape, 3, " "));
        }
        if (hasExtension(m_file, ".md2") || hasExtension(m_file, ".md3")) {
            for (const std::string& name : {m_file.stem().string(), std::string("skin")}) {
                found = found ? found : findImage(name + ".pcx", std::span(m_folders).first(1));
            }
        }
        return found;
    }

    static Result<RgbaImage> decodeEmbedded(const EmbeddedTexture& texture) {
        if (texture.width <= 0) {
            return decodeImage(texture.bytes);
        }
        return RgbaImage{texture.width,
                         static_cast<int>(texture.bytes.size() / 4 / texture.width),
                         {texture.bytes.begin(), texture.bytes.end()}};
    }

    std::shared_ptr<const RgbaImage> load(const std::string& name) {
        Result<RgbaImage> image = fail("it is not beside the model, in a textures folder there, or in a folder above");
        if (const auto inside = std::ranges::find(m_raw.embedded, name, &EmbeddedTexture::name);
            inside != m_raw.embedded.end()) {
            image = decodeEmbedded(*inside);
        } else if (const std::optional<fs::path> file = locate(name)) {
            m_loaded.files.push_back(file->lexically_normal());
            image = readImage(*file);
        } else if (name.empty()) {
            return nullptr;
        }
        if (!image) {
            warn("the texture \"" + name + "\" is left out: " + image.error().message, {m_file.string()});
            return nullptr;
        }
        makeOpaqueIfWhollyClear(*image);
        return std::make_shared<RgbaImage>(std::move(*image));
    }

    RawModel& m_raw;
    LoadedModel& m_loaded;
    fs::path m_file;
    std::vector<fs::path> m_folders;
    FileFinder m_finder;
    std::map<std::string, std::shared_ptr<const RgbaImage>> m_images;
};

} // namespace

void attachTextures(RawModel& raw, LoadedModel& loaded) {
    TextureAttacher(raw, loaded).run();
}

} // namespace trichord
