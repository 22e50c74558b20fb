#include "importers/text/encoding.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

using namespace std::string_literals;

TEST(Encoding, ReadsAndWritesEachEncoding) {
    const std::vector<std::pair<TextEncoding, std::string>> spellings = {
        {TextEncoding::Utf8, "a\xC3\xA9\xE2\x82\xAC"},
        {TextEncoding::Utf8WithMark, "\xEF\xBB\xBF"
                                     "a\xC3\xA9\xE2\x82\xAC"},
        {TextEncoding::Utf16LittleEndian, "\xFF\xFE\x61\0\xE9\0\xAC\x20"s},
        {TextEncoding::Utf16BigEndian, "\xFE\xFF\0\x61\0\xE9\x20\xAC"s},
        {TextEncoding::Windows1252, "a\xE9\x80"},
    };
    for (const auto& [encoding, bytes] : spellings) {
        const DecodedText decoded = must(decodeText(bytes, "f"));
        EXPECT_EQ(decoded.text, "aé€");
        EXPECT_EQ(decoded.encoding, encoding);
        EXPECT_EQ(encodeText("aé€", encoding), bytes);
    }
}

TEST(Encoding, EveryWindowsByteComesBack) {
    std::string bytes;
    for (int byte = 0; byte < 256; ++byte) {
        bytes += static_cast<char>(byte);
    }
    const DecodedText decoded = must(decodeText(bytes, "f"));
    EXPECT_EQ(encodeText(decoded.text, decoded.encoding), bytes);
}

TEST(Encoding, SurrogatePairsAreOneCharacter) {
    const std::string bytes = "\xFF\xFE\x3D\xD8\x80\xDE";
    EXPECT_EQ(must(decodeText(bytes, "f")).text, "🚀");
    EXPECT_EQ(encodeText("🚀", TextEncoding::Utf16LittleEndian), bytes);
}

TEST(Encoding, TextThatWindowsCannotHoldSurvives) {
    for (const char* text : {"Шахта", "Ã©"}) {
        EXPECT_EQ(must(decodeText(encodeText(text, TextEncoding::Windows1252), "f")).text, text);
    }
}

TEST(Encoding, DamageIsPlaced) {
    EXPECT_CONTAINS(errorOf(decodeText("\xFF\xFE\x61\0\n\0b"s, "f")), "f:2:1:");
    EXPECT_CONTAINS(errorOf(decodeText("\xEF\xBB\xBFx\r\né\xE9", "f")), "f:2:2:");
}

} // namespace
} // namespace trichord::test
