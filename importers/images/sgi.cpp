#include "importers/images/sgi.h"

#include "importers/images/image_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr std::string_view kSgiMagic = "\x01\xda";
constexpr std::size_t kSgiHeaderSize = 512;
constexpr std::size_t kColourMapAt = 104;
/// In a packet's count: that many samples follow, in place of one to repeat.
constexpr std::size_t kLiteralFlag = 0x80;
constexpr std::size_t kLongestPacket = 0x7f;

std::size_t bigEndianAt(std::string_view bytes, std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (const char byte : bytes.substr(at, size)) {
        value = value << 8 | static_cast<std::uint8_t>(byte);
    }
    return value;
}

void appendBigEndian(std::string& bytes, std::size_t value, std::size_t size) {
    while (size-- > 0) {
        bytes.push_back(static_cast<char>(value >> (8 * size)));
    }
}

/// A file holds each channel's rows in turn, bottom row first.
struct SgiHeader {
    bool runLength = false;
    std::size_t sampleSize = 1;
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t channels = 0;

    [[nodiscard]] std::size_t rowCount() const { return height * channels; }
    [[nodiscard]] std::string nameOfRow(std::size_t row) const {
        return fmt::format("row {} of channel {}", row % height + 1, row / height + 1);
    }
};

Result<SgiHeader> readSgiHeader(std::string_view bytes) {
    if (!isSgi(bytes)) {
        return fail("not an SGI image");
    }
    if (bytes.size() < kSgiHeaderSize) {
        return fail(fmt::format("the SGI image is cut short in its header, at byte {}", bytes.size()));
    }
    const std::size_t storage = bigEndianAt(bytes, 2, 1);
    const std::size_t dimensions = bigEndianAt(bytes, 4, 2);
    const SgiHeader header{storage == 1, bigEndianAt(bytes, 3, 1), bigEndianAt(bytes, 6, 2),
                           dimensions > 1 ? bigEndianAt(bytes, 8, 2) : 1,
                           dimensions > 2 ? bigEndianAt(bytes, 10, 2) : 1};
    const auto refuse = [](std::size_t value, std::string_view what, std::string_view allowed) {
        return fail(fmt::format("the SGI image's header gives {} as its {}; it must be {}", value, what, allowed));
    };
    if (storage > 1) {
        return refuse(storage, "storage", "0 (verbatim) or 1 (run-length)");
    }
    if (header.sampleSize < 1 || header.sampleSize > 2) {
        return refuse(header.sampleSize, "bytes a sample", "1 or 2");
    }
    if (dimensions < 1 || dimensions > 3) {
        return refuse(dimensions, "dimensions", "1 to 3");
    }
    if (header.channels < 1 || header.channels > 4) {
        return refuse(header.channels, "channels", "1 to 4");
    }
    if (const std::size_t map = bigEndianAt(bytes, kColourMapAt, 4); map >= 1 && map <= 3) {
        return refuse(map, "colour map", "0, since dithered and indexed images are not read");
    }
    const std::size_t pixels = header.width * header.height;
    if (pixels == 0 || pixels > kMostSgiPixels || std::max(header.width, header.height) > kLargestImageSide) {
        return fail(fmt::format("the SGI image's header gives a size of {} × {}; the limits are 1 to {} a side and {} "
                                "pixels in all",
                                header.width, header.height, kLargestImageSide, kMostSgiPixels));
    }
    return header;
}

/// Each row's bytes, in the file's order.
Result<std::vector<std::string_view>> findSgiRows(std::string_view bytes, const SgiHeader& header) {
    const std::size_t count = header.rowCount();
    const std::size_t dataStart = kSgiHeaderSize + (header.runLength ? 8 * count : 0);
    if (bytes.size() < dataStart) {
        return fail(fmt::format("the SGI image is cut short in its table of rows, at byte {}", bytes.size()));
    }
    std::vector<std::string_view> rows;
    for (std::size_t row = 0; row < count; ++row) {
        const std::size_t size = header.runLength ? bigEndianAt(bytes, kSgiHeaderSize + 4 * (count + row), 4)
                                                  : header.width * header.sampleSize;
        const std::size_t start =
            header.runLength ? bigEndianAt(bytes, kSgiHeaderSize + 4 * row, 4) : dataStart + row * size;
        if (start < dataStart) {
            return fail(fmt::format("the SGI image is damaged: {} begins in the header", header.nameOfRow(row)));
        }
        if (start + size > bytes.size()) {
            return fail(fmt::format("the SGI image is cut short: {} ends at byte {}, and the file has {}",
                                    header.nameOfRow(row), start + size, bytes.size()));
        }
        rows.push_back(bytes.substr(start, size));
    }
    return rows;
}

/// Writes the high bytes of `width` samples to `out`. False unless the row holds just that many.
bool expandSgiRow(std::string_view row, const SgiHeader& header, std::uint8_t* out) {
    const std::size_t step = header.sampleSize;
    std::size_t at = 0;
    for (std::size_t left = header.width; left > 0;) {
        std::size_t count = left;
        bool literal = true;
        if (header.runLength) {
            const std::size_t packet = at + step <= row.size() ? bigEndianAt(row, at, step) : 0;
            count = packet & kLongestPacket;
            literal = (packet & kLiteralFlag) != 0;
            at += step;
        }
        const std::size_t end = at + (literal ? count : 1) * step;
        if (count == 0 || count > left || end > row.size()) {
            return false;
        }
        for (std::size_t index = 0; index < count; ++index, ++out) {
            *out = static_cast<std::uint8_t>(row[literal ? at + index * step : at]);
        }
        at = end;
        left -= count;
    }
    return true;
}

void appendPackets(std::string& bytes, std::string_view samples) {
    const auto startsRun = [&](std::size_t at) {
        return at + 2 < samples.size() && samples[at] == samples[at + 1] && samples[at] == samples[at + 2];
    };
    while (!samples.empty()) {
        const bool isRun = startsRun(0);
        std::size_t count = 1;
        while (count < std::min(samples.size(), kLongestPacket) &&
               (isRun ? samples[count] == samples[0] : !startsRun(count))) {
            ++count;
        }
        appendBigEndian(bytes, isRun ? count : count | kLiteralFlag, 1);
        bytes.append(samples.substr(0, isRun ? 1 : count));
        samples.remove_prefix(count);
    }
    bytes.push_back(0);
}

/// With Rec. 601's weights, which leave a grey as it is.
int lumaOf(const std::uint8_t* pixel) {
    return (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) / 1000;
}

} // namespace

bool isSgi(std::string_view bytes) {
    return bytes.starts_with(kSgiMagic);
}

Result<RgbaImage> decodeSgi(std::string_view bytes) {
    const Result<SgiHeader> header = readSgiHeader(bytes);
    const auto rows = header.and_then([&](const SgiHeader& read) { return findSgiRows(bytes, read); });
    if (!rows) {
        return fail(rows.error());
    }
    const auto [runLength, sampleSize, width, height, channels] = *header;
    RgbaImage image{static_cast<int>(width), static_cast<int>(height)};
    image.bytes.assign(4 * width * height, 255);
    std::vector<std::uint8_t> samples(width);
    for (std::size_t row = 0; row < rows->size(); ++row) {
        if (!expandSgiRow((*rows)[row], *header, samples.data())) {
            return fail(fmt::format("the SGI image is damaged: the runs in {} do not add up to its width of {}",
                                    header->nameOfRow(row), width));
        }
        const std::size_t channel = row / height;
        const bool isGrey = channels < 3 && channel == 0;
        std::uint8_t* out = &image.bytes[4 * width * (height - 1 - row % height) + (channels < 3 ? 3 : 1) * channel];
        for (std::size_t column = 0; column < width; ++column) {
            std::fill_n(out + 4 * column, isGrey ? 3 : 1, samples[column]);
        }
    }
    return image;
}

std::string encodeSgi(const RgbaImage& image, SgiChannels channels) {
    const SgiHeader header{true, 1, static_cast<std::size_t>(image.width), static_cast<std::size_t>(image.height),
                           static_cast<std::size_t>(channels)};
    std::string bytes = std::string(kSgiMagic) + "\x01\x01";
    for (const std::size_t field :
         {std::size_t{header.channels > 1 ? 3U : 2U}, header.width, header.height, header.channels}) {
        appendBigEndian(bytes, field, 2);
    }
    // The least and the greatest sample.
    appendBigEndian(bytes, 0, 4);
    appendBigEndian(bytes, 255, 4);
    bytes.resize(kSgiHeaderSize);

    std::string sizes;
    std::string packets;
    std::string samples(header.width, '\0');
    for (std::size_t row = 0; row < header.rowCount(); ++row) {
        const std::size_t channel = row / header.height;
        const std::uint8_t* pixel = &image.bytes[4 * header.width * (header.height - 1 - row % header.height)];
        for (char& sample : samples) {
            sample = static_cast<char>(header.channels >= 3 ? pixel[channel] : channel == 0 ? lumaOf(pixel) : pixel[3]);
            pixel += 4;
        }
        const std::size_t start = packets.size();
        appendPackets(packets, samples);
        appendBigEndian(bytes, kSgiHeaderSize + 8 * header.rowCount() + start, 4);
        appendBigEndian(sizes, packets.size() - start, 4);
    }
    return bytes + sizes + packets;
}

} // namespace trichord
