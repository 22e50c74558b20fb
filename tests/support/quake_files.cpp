#include "tests/support/quake_files.h"

#include <array>
#include <cstdint>

namespace trichord::test {
namespace {

template <typename Word = std::uint32_t, typename... Numbers>
std::string wordsOf(Numbers... numbers) {
    const std::array words{static_cast<Word>(numbers)...};
    return {reinterpret_cast<const char*>(words.data()), sizeof(words)};
}

std::string boxPose(int height) {
    std::string pose = wordsOf<char>(0, 0, 0, 0, 60, 40, height, 0) + std::string(16, '\0');
    for (int corner = 0; corner < 8; ++corner) {
        pose += wordsOf<char>(corner % 2 * 60, corner / 2 % 2 * 40, corner / 4 * height, 0);
    }
    return pose;
}

} // namespace

std::string pakOf(const std::vector<std::pair<std::string, std::string>>& files) {
    std::string body;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        directory += name + std::string(56 - name.size(), '\0') + wordsOf(12 + body.size(), bytes.size());
        body += bytes;
    }
    return "PACK" + wordsOf(12 + body.size(), directory.size()) + body + directory;
}

std::string boxMdl() {
    // Assimp would turn a wholly plain skin into a colour.
    const auto skin = [](char colour) { return std::string(63, colour) + '\0'; };
    std::string bytes =
        "IDPO" + wordsOf(6) + wordsOf<float>(1, 1, 1, -10, -20, 0, 100, 0, 0, 0) + wordsOf(2, 8, 8, 8, 12, 2, 0, 0, 0);
    bytes += wordsOf(0) + skin(1);
    bytes += wordsOf(1, 2) + wordsOf<float>(1, 2) + skin(2) + skin(3);
    for (int corner = 0; corner < 8; ++corner) {
        bytes += wordsOf(0, corner, corner / 2);
    }
    // Clockwise from outside.
    constexpr std::array<std::array<int, 4>, 6> kSides{
        {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}};
    for (const auto& [a, b, c, d] : kSides) {
        bytes += wordsOf(1, a, b, c, 1, a, c, d);
    }
    return bytes + wordsOf(0) + boxPose(30) + wordsOf(1, 2, 0, 0) + wordsOf<float>(1, 2) + boxPose(90) + boxPose(60);
}

std::string boxMdlPalette() {
    return wordsOf<unsigned char>(0, 0, 0, 255, 0, 255, 0, 255, 255) + std::string(768 - 9, '\0');
}

} // namespace trichord::test
