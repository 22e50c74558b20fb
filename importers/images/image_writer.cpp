#include "importers/images/image_writer.h"

#include "importers/images/image_file.h"
#include "importers/images/sgi.h"
#include "importers/paths/file_finder.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <algorithm>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr int kJpegQuality = 92;

enum class Encoding : std::uint8_t { Png, Tga, Bmp, Jpeg, Sgi };
enum class AlphaUse : std::uint8_t { Never, IfNeeded, Always };

struct WrittenFormat {
    std::string_view extension;
    Encoding encoding;
    AlphaUse alpha = AlphaUse::Always;
    bool colour = true;
};

constexpr std::array<WrittenFormat, 11> kWrittenFormats{{
    {".png", Encoding::Png},
    {".tga", Encoding::Tga},
    {".bmp", Encoding::Bmp},
    {".jpg", Encoding::Jpeg, AlphaUse::Never},
    {".jpeg", Encoding::Jpeg, AlphaUse::Never},
    {".rgb", Encoding::Sgi, AlphaUse::IfNeeded},
    {".rgba", Encoding::Sgi},
    {".sgi", Encoding::Sgi, AlphaUse::IfNeeded},
    {".bw", Encoding::Sgi, AlphaUse::IfNeeded, false},
    {".int", Encoding::Sgi, AlphaUse::IfNeeded, false},
    {".inta", Encoding::Sgi, AlphaUse::Always, false},
}};

Result<WrittenFormat> writtenFormatOf(const fs::path& file) {
    std::string known;
    for (const WrittenFormat& format : kWrittenFormats) {
        if (hasExtension(file, format.extension)) {
            return format;
        }
        known.append(known.empty() ? "" : ", ").append(format.extension);
    }
    return fail("cannot write an image of this kind; the extensions are " + known, {file.string()});
}

bool anyPixel(const RgbaImage& image, bool (*matches)(const std::uint8_t*)) {
    for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
        if (matches(&image.bytes[at])) {
            return true;
        }
    }
    return false;
}

bool hasTransparency(const RgbaImage& image) {
    return anyPixel(image, [](const std::uint8_t* pixel) { return pixel[3] != 255; });
}

bool hasColour(const RgbaImage& image) {
    return anyPixel(image, [](const std::uint8_t* pixel) { return pixel[0] != pixel[1] || pixel[0] != pixel[2]; });
}

/// Empty if it failed.
std::string encodeAs(const RgbaImage& image, const WrittenFormat& format) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    const auto& [width, height, pixels] = image;
    switch (format.encoding) {
    case Encoding::Png:
        stbi_write_png_to_func(append, &bytes, width, height, 4, pixels.data(), 0);
        break;
    case Encoding::Tga:
        stbi_write_tga_to_func(append, &bytes, width, height, 4, pixels.data());
        break;
    case Encoding::Bmp:
        stbi_write_bmp_to_func(append, &bytes, width, height, 4, pixels.data());
        break;
    case Encoding::Jpeg:
        stbi_write_jpg_to_func(append, &bytes, width, height, 4, pixels.data(), kJpegQuality);
        break;
    case Encoding::Sgi:
        using enum SgiChannels;
        const bool alpha = format.alpha == AlphaUse::Always || hasTransparency(image);
        return encodeSgi(image, format.colour ? (alpha ? RgbAlpha : Rgb) : (alpha ? GreyAlpha : Grey));
    }
    return bytes;
}

} // namespace

std::vector<std::string> writtenImageExtensions() {
    std::vector<std::string> extensions(kWrittenFormats.size());
    std::ranges::transform(kWrittenFormats, extensions.begin(), &WrittenFormat::extension);
    return extensions;
}

Result<std::string> encodeImage(const RgbaImage& image, const fs::path& file) {
    return writtenFormatOf(file).and_then([&](const WrittenFormat& format) -> Result<std::string> {
        const bool fits = image.width > 0 && image.height > 0 &&
                          std::max(image.width, image.height) <= kLargestImageSide &&
                          image.bytes.size() == std::size_t{4} * image.width * image.height;
        std::string bytes = fits ? encodeAs(image, format) : std::string();
        if (bytes.empty()) {
            return fail("the image is empty or too large to write", {file.string()});
        }
        return bytes;
    });
}

Result<std::string> convertImage(const fs::path& input, const fs::path& output, Diagnostics& diagnostics) {
    const Result<WrittenFormat> format = writtenFormatOf(output);
    const Result<RgbaImage> image = format.and_then([&](const WrittenFormat&) { return readImage(input); });
    if (!image) {
        return fail(image.error());
    }
    if (format->alpha == AlphaUse::Never && hasTransparency(*image)) {
        diagnostics.push_back({Severity::Warning, "this format drops the image's transparency", {output.string()}});
    }
    if (!format->colour && hasColour(*image)) {
        diagnostics.push_back({Severity::Warning, "this format turns the image's colours grey", {output.string()}});
    }
    return encodeImage(*image, output);
}

} // namespace trichord
