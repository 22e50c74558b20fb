#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace trichord::test {

namespace fs = std::filesystem;

fs::path sourceDir() {
    return TRICHORD_SOURCE_DIR;
}

fs::path binDir() {
    return TRICHORD_BIN_DIR;
}

fs::path sharedDir() {
    return sourceDir().parent_path() / "shared";
}

bool runningInCi() {
    const char* value = std::getenv("CI");
    return value != nullptr && *value != '\0';
}

TempDir::TempDir() {
    std::string pattern = (fs::temp_directory_path() / "trichord-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot create " + pattern);
    }
    m_path = pattern;
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

fs::path TempDir::write(const fs::path& name, std::string_view bytes) {
    fs::path file = m_path / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace trichord::test
