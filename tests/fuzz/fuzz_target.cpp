#include "tests/fuzz/fuzz_target.h"

#include "tests/support/files.h"

#include <cstdio>

namespace trichord::test {
namespace {

std::vector<FuzzTarget>& registeredTargets() {
    static std::vector<FuzzTarget> targets;
    return targets;
}

} // namespace

const std::vector<FuzzTarget>& fuzzTargets() {
    return registeredTargets();
}

FuzzRegistration::FuzzRegistration(std::initializer_list<FuzzTarget> targets) {
    registeredTargets().insert(registeredTargets().end(), targets);
}

std::filesystem::path scratchFile(const std::string& name, std::string_view bytes) {
    static TempDir folder;
    return folder.write(name, bytes);
}

void requireThat(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken promise: %s\n", promise);
        std::abort();
    }
}

} // namespace trichord::test
