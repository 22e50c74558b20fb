#include "tests/fuzz/fuzz_target.h"

#include <algorithm>
#include <fstream>

// libFuzzer's hooks. TRICHORD_FUZZ_TARGET names the parser, and its seeds are written to TRICHORD_FUZZ_CORPUS.
namespace {

const trichord::test::FuzzTarget* chosenTarget = nullptr;

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    using namespace trichord::test;
    const char* name = std::getenv("TRICHORD_FUZZ_TARGET");
    const auto found = std::ranges::find(fuzzTargets(), std::string(name != nullptr ? name : ""), &FuzzTarget::name);
    requireThat(found != fuzzTargets().end(), "TRICHORD_FUZZ_TARGET names one of this program's parsers");
    chosenTarget = &*found;
    if (const char* corpus = std::getenv("TRICHORD_FUZZ_CORPUS")) {
        int number = 0;
        for (const std::string& seed : chosenTarget->seeds()) {
            std::ofstream(std::filesystem::path(corpus) / ("seed-" + std::to_string(++number)), std::ios::binary)
                << seed;
        }
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosenTarget->run(std::string(data, size));
    return 0;
}
