#include "importers/images/image_file.h"

#include "core/base/files.h"
#include "importers/images/pcx.h"
#include "importers/images/sgi.h"
#include "importers/paths/file_finder.h"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_FAILURE_USERMSG
#define STBI_MAX_DIMENSIONS trichord::kLargestImageSide
#include <stb/stb_image.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace trichord {

bool isImagePath(const std::filesystem::path& file) {
    return std::ranges::any_of(kImageExtensions, [&](std::string_view each) { return hasExtension(file, each); });
}

Result<RgbaImage> decodeImage(std::string_view bytes) {
    if (isSgi(bytes)) {
        return decodeSgi(bytes);
    }
    if (isPcx(bytes)) {
        return decodePcx(bytes);
    }
    if (bytes.size() > static_cast<std::size_t>(std::numeric_limits<int>::max())) {
        return fail("the image is too large");
    }
    RgbaImage image;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &image.width, &image.height, &channels, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels || image.width < 1 || image.height < 1) {
        const char* reason = pixels ? "no pixels" : stbi_failure_reason();
        return fail(std::string("not a readable PNG, JPEG, TGA, BMP, PCX or SGI image: ") +
                    (reason != nullptr ? reason : "damaged"));
    }
    image.bytes.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

Result<RgbaImage> readImage(const std::filesystem::path& file) {
    return readFile(file).and_then([&](const std::string& bytes) {
        return decodeImage(bytes).map_error([&](Diagnostic error) {
            error.place.file = file.string();
            return error;
        });
    });
}

} // namespace trichord
