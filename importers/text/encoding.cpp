#include "importers/text/encoding.h"

#include "core/base/files.h"

#include <algorithm>
#include <cstring>

namespace trichord {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr char32_t kByteOrderMark = 0xFEFF;

/// Bytes 0x80 to 0x9F. The five unassigned ones stand for themselves, as on Windows, so every byte comes back.
constexpr std::u32string_view kWindows1252 = U"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039"
                                             U"\u0152\x8D\u017D\x8F\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014"
                                             U"\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";
static_assert(kWindows1252.size() == 32);

bool isContinuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool isSurrogate(char32_t code) {
    return code >= 0xD800 && code < 0xE000;
}

/// Removes one character from the front; if it is not valid UTF-8, removes one byte and gives nothing.
std::optional<char32_t> takeCharacter(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) {
        return lead;
    }
    const std::size_t following = 1 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < following ||
        !std::ranges::all_of(text.substr(0, following), isContinuation)) {
        return std::nullopt;
    }
    char32_t code = lead & (0x3F >> following);
    for (const char byte : text.substr(0, following)) {
        code = code << 6 | (byte & 0x3F);
    }
    constexpr std::array<char32_t, 4> kSmallest = {0, 0x80, 0x800, 0x10000};
    if (code < kSmallest[following] || code > 0x10FFFF || isSurrogate(code)) {
        return std::nullopt;
    }
    text.remove_prefix(following);
    return code;
}

void appendUtf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int following = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xFF80U >> following | code >> (6 * following));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80 | (code >> shift & 0x3F));
    }
}

/// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t findInvalidUtf8(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        std::array<std::uint64_t, 4> words{};
        if (rest.size() >= sizeof words) {
            std::memcpy(words.data(), rest.data(), sizeof words);
            if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0) {
                rest.remove_prefix(sizeof words);
                continue;
            }
        }
        if (!takeCharacter(rest)) {
            return text.size() - rest.size() - 1;
        }
    }
    return std::string_view::npos;
}

std::string decodeWindows1252(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size() + 64);
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        appendUtf8(text, code >= 0x80 && code < 0xA0 ? kWindows1252[code - 0x80] : code);
    }
    return text;
}

std::optional<std::string> encodeWindows1252(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size());
    while (!text.empty()) {
        const char32_t code = takeCharacter(text).value_or(U'\uFFFD');
        if (code < 0x80 || (code >= 0xA0 && code <= 0xFF)) {
            bytes += static_cast<char>(code);
        } else if (const std::size_t index = kWindows1252.find(code); index != std::u32string_view::npos) {
            bytes += static_cast<char>(0x80 + index);
        } else {
            return std::nullopt;
        }
    }
    return bytes;
}

Result<DecodedText> decodeUtf16(std::string_view bytes, TextEncoding encoding, const std::string& file) {
    const std::size_t high = encoding == TextEncoding::Utf16BigEndian ? 0 : 1;
    const auto unitAt = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + high]) << 8 | static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    std::size_t at = 2;
    for (; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if (isSurrogate(code)) {
            if (code >= 0xDC00 || at + 3 >= bytes.size() || unitAt(at + 2) >> 10 != 0xDC00 >> 10) {
                break;
            }
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        }
        appendUtf8(text, code);
    }
    if (at != bytes.size()) {
        return fail("the file is UTF-16, but holds only half of a character here; it may have been cut short",
                    placeAt(text, text.size(), file));
    }
    return DecodedText{std::move(text), encoding};
}

std::string encodeUtf16(std::string_view text, bool bigEndian) {
    std::string bytes;
    bytes.reserve(2 * text.size() + 2);
    const auto append = [&](char32_t unit) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
    };
    append(kByteOrderMark);
    while (!text.empty()) {
        const char32_t code = takeCharacter(text).value_or(U'\uFFFD');
        if (code >= 0x10000) {
            append(0xD800 + ((code - 0x10000) >> 10));
            append(0xDC00 + (code & 0x3FF));
        } else {
            append(code);
        }
    }
    return bytes;
}

} // namespace

Result<DecodedText> decodeText(std::string bytes, const std::string& file) {
    if (bytes.starts_with("\xFF\xFE")) {
        return decodeUtf16(bytes, TextEncoding::Utf16LittleEndian, file);
    }
    if (bytes.starts_with("\xFE\xFF")) {
        return decodeUtf16(bytes, TextEncoding::Utf16BigEndian, file);
    }
    const bool marked = bytes.starts_with(kUtf8Mark);
    if (marked) {
        bytes.erase(0, kUtf8Mark.size());
    }
    const std::size_t invalid = findInvalidUtf8(bytes);
    if (invalid == std::string_view::npos) {
        return DecodedText{std::move(bytes), marked ? TextEncoding::Utf8WithMark : TextEncoding::Utf8};
    }
    if (marked) {
        return fail("the file is marked as UTF-8, but this character is in another encoding; type it again",
                    placeAt(bytes, invalid, file));
    }
    return DecodedText{decodeWindows1252(bytes), TextEncoding::Windows1252};
}

Result<DecodedText> readText(const std::filesystem::path& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return fail(bytes.error());
    }
    return decodeText(std::move(*bytes), path.string());
}

std::string encodeText(std::string text, TextEncoding encoding) {
    switch (encoding) {
    case TextEncoding::Utf8:
        break;
    case TextEncoding::Utf8WithMark:
        text.insert(0, kUtf8Mark);
        break;
    case TextEncoding::Utf16LittleEndian:
    case TextEncoding::Utf16BigEndian:
        return encodeUtf16(text, encoding == TextEncoding::Utf16BigEndian);
    case TextEncoding::Windows1252:
        // Bytes that happen to be valid UTF-8 would be read back as other characters.
        if (auto bytes = encodeWindows1252(text); bytes && findInvalidUtf8(*bytes) != std::string_view::npos) {
            return std::move(*bytes);
        }
        break;
    }
    return text;
}

Place placeAt(std::string_view text, std::size_t offset, const std::string& file) {
    Place place{file, 1, 1};
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text.substr(at, 2) != "\r\n")) {
            ++place.line;
            place.column = 1;
        } else if (!isContinuation(text[at])) {
            ++place.column;
        }
    }
    return place;
}

std::string_view lineEndOf(std::string_view text) {
    const std::size_t at = text.find_first_of("\r\n");
    if (at == std::string_view::npos || text[at] == '\n') {
        return "\n";
    }
    return text.substr(at, 2) == "\r\n" ? "\r\n" : "\r";
}

} // namespace trichord
