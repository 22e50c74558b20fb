#include "importers/landscape/dmf.h"
#include "importers/landscape/height_map.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/results.h"

#include <numeric>

namespace trichord::test {
namespace {

Landscape smallLandscape() {
    Landscape landscape({.columns = 5, .rows = 5});
    std::array<float, 25> heights{};
    std::iota(heights.begin(), heights.end(), 100.5F);
    landscape.setHeights(landscape.points(), heights);
    landscape.addTrees(std::array{LandscapeTree{1.5F, 2, 40}});
    return landscape;
}

Result<> runDmf(const std::string& bytes) {
    return parseDmf(bytes, "fuzz").map([](const Landscape& landscape) {
        requireThat(parseDmf(formatDmf(landscape), "again").has_value(), "a landscape that we write can be read");
    });
}

Result<> runRawHeights(const std::string& bytes) {
    std::ignore = decodeHeightRaw(bytes, 5).and_then(landscapeOf);
    return verdictOf(decodeHeightRaw(bytes).and_then(landscapeOf));
}

const FuzzRegistration kLandscapeTargets{
    {"dmf", [] { return std::vector{formatDmf(smallLandscape())}; }, runDmf},
    {"raw", [] { return std::vector{encodeHeightRaw(heightMapOf(smallLandscape()))}; }, runRawHeights},
    {"height_png", [] { return std::vector{must(encodeHeightPng(heightMapOf(smallLandscape())))}; },
     [](const std::string& bytes) { return verdictOf(decodeHeightPng(bytes).and_then(landscapeOf)); }},
};

} // namespace
} // namespace trichord::test
