#include "importers/json/json.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

TEST(Json, TidyTextComesBack) {
    const std::string text = R"({
  "z": [1, -2.5, 1e+30, 0.1],
  "a": [
    "é \"q\" \\ \n",
    null,
    true,
    {}
  ],
  "big": 9007199254740993,
  "none": []
}
)";
    EXPECT_EQ(formatJson(must(parseJson(text, "f")).root), text);
}

TEST(Json, KnowsTheLineOfEachValue) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text;
        for (const char* line : {"[", "{", R"("Mass": 1)", "},", "", "2", "]"}) {
            text.append(line).append(end);
        }
        const JsonDocument document = must(parseJson(text, "f"));
        EXPECT_EQ(document.placeOf("0.mass").line, 3);
        EXPECT_EQ(document.placeOf("0.absent.deeper").line, 2);
        EXPECT_EQ(document.placeOf("1").line, 6);
    }
}

TEST(Json, FaultsArePlaced) {
    EXPECT_CONTAINS(errorOf(parseJson("[1,\n 2,]", "f")), "f:2:4: error: not valid JSON");
    EXPECT_CONTAINS(errorOf(parseJson("{\"a\": 1,\n\"a\": 2}", "f")), "f:2: error: the key \"a\" appears twice");
    EXPECT_CONTAINS(errorOf(parseJson(" \n", "f")), "empty");
    EXPECT_CONTAINS(errorOf(parseJson(std::string(100000, '['), "f")), "nested");
}

} // namespace
} // namespace trichord::test
