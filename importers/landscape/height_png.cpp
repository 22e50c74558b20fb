#include "core/base/text.h"
#include "importers/landscape/height_map.h"

#include <png.h>

#include <algorithm>
#include <bit>
#include <cstring>

// libpng reports an error by a long jump, so the functions that it jumps out of own nothing.
namespace trichord {
namespace {

constexpr std::string_view kSpacingKey = "Trichord spacing";
constexpr std::string_view kCeilingKey = "Trichord ceiling";
constexpr int kSampleBits = 16;

/// The bytes that are still to be read, or those written so far.
struct PngStream {
    std::string_view unread;
    std::string written;
    std::string error;
};

[[noreturn]] void onPngError(png_structp png, png_const_charp message) {
    static_cast<PngStream*>(png_get_error_ptr(png))->error = message;
    png_longjmp(png, 1);
}

void ignorePngWarning(png_structp /*png*/, png_const_charp /*message*/) {}

void takePngBytes(png_structp png, png_bytep to, std::size_t count) {
    std::string_view& unread = static_cast<PngStream*>(png_get_io_ptr(png))->unread;
    if (unread.size() < count) {
        png_error(png, "the file is cut short");
    }
    std::memcpy(to, unread.data(), count);
    unread.remove_prefix(count);
}

void givePngBytes(png_structp png, png_bytep from, std::size_t count) {
    static_cast<PngStream*>(png_get_io_ptr(png))->written.append(reinterpret_cast<const char*>(from), count);
}

void useOwnByteOrder(png_structp png) {
    if constexpr (std::endian::native == std::endian::little) {
        png_set_swap(png);
    }
}

/// Stops after the size if no landscape can have it.
void readPngSamples(png_structp png, png_infop info, HeightMap& map) {
    png_read_info(png, info);
    map.columns = static_cast<int>(png_get_image_width(png, info));
    map.rows = static_cast<int>(png_get_image_height(png, info));
    if (!LandscapeShape{map.columns, map.rows}.check()) {
        return;
    }
    map.hasSixteenBits = png_get_bit_depth(png, info) == kSampleBits;
    png_set_expand(png);
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
    useOwnByteOrder(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const auto columns = static_cast<std::size_t>(map.columns);
    if (png_get_rowbytes(png, info) != 2 * columns) {
        png_error(png, "its pixels cannot be made 16-bit grey");
    }
    for (int row = 0; row < passes * map.rows; ++row) {
        // Row by row, so that a header cannot claim memory that the file does not fill.
        map.samples.resize(columns * std::min(row + 1, map.rows));
        png_read_row(png, reinterpret_cast<png_bytep>(&map.samples[columns * (row % map.rows)]), nullptr);
    }
    png_read_end(png, info);
    png_textp texts = nullptr;
    const auto count = static_cast<std::size_t>(png_get_text(png, info, &texts, nullptr));
    for (const png_text& text : std::span(texts, count)) {
        if (text.key == kSpacingKey || text.key == kCeilingKey) {
            (text.key == kSpacingKey ? map.spacing : map.ceiling) = parseNumber(text.text);
        }
    }
}

void writePngSamples(png_structp png, png_infop info, const HeightMap& map, std::span<const png_text> texts) {
    png_set_IHDR(png, info, map.columns, map.rows, kSampleBits, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_text(png, info, texts.data(), static_cast<int>(texts.size()));
    png_write_info(png, info);
    useOwnByteOrder(png);
    for (std::size_t first = 0; first < map.samples.size(); first += map.columns) {
        png_write_row(png, reinterpret_cast<png_const_bytep>(&map.samples[first]));
    }
    png_write_end(png, nullptr);
}

/// libpng allocates what a chunk says that it holds before it reads any of it.
bool claimsMoreThanItHas(std::string_view bytes) {
    constexpr std::size_t kSignature = 8;
    // Length, type and checksum.
    constexpr std::size_t kChunkFrame = 12;
    for (std::size_t at = kSignature; at + kChunkFrame <= bytes.size() && bytes.substr(at + 4, 4) != "IEND";) {
        at += kChunkFrame + png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]));
        if (at + kChunkFrame > bytes.size()) {
            return true;
        }
    }
    return bytes.size() < kSignature + kChunkFrame;
}

bool succeeds(png_structp png, FunctionRef<void()> work) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    work();
    return true;
}

} // namespace

Result<HeightMap> decodeHeightPng(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG") && claimsMoreThanItHas(bytes)) {
        return fail("not a readable PNG image: the file is cut short or damaged");
    }
    PngStream stream{bytes};
    HeightMap map;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &stream, onPngError, ignorePngWarning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &stream, takePngBytes);
    const bool read = info != nullptr && succeeds(png, [&] { readPngSamples(png, info, map); });
    png_destroy_read_struct(&png, &info, nullptr);
    if (!read) {
        return fail("not a readable PNG image: " + stream.error);
    }
    return LandscapeShape{map.columns, map.rows}.check().map([&] { return std::move(map); });
}

Result<std::string> encodeHeightPng(const HeightMap& map) {
    std::vector<std::pair<std::string, std::string>> notes;
    for (const auto& [key, feet] : {std::pair(kSpacingKey, map.spacing), std::pair(kCeilingKey, map.ceiling)}) {
        if (feet) {
            notes.emplace_back(key, formatNumber(*feet));
        }
    }
    std::vector<png_text> texts;
    texts.reserve(notes.size());
    for (auto& [key, text] : notes) {
        texts.push_back({.compression = PNG_TEXT_COMPRESSION_NONE, .key = key.data(), .text = text.data()});
    }
    PngStream stream;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &stream, onPngError, ignorePngWarning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &stream, givePngBytes, [](png_structp) {});
    const bool written = info != nullptr && succeeds(png, [&] { writePngSamples(png, info, map, texts); });
    png_destroy_write_struct(&png, &info);
    if (!written) {
        return fail("the PNG image could not be made: " + stream.error);
    }
    return std::move(stream.written);
}

} // namespace trichord
