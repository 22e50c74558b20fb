#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace trichord::test {

[[nodiscard]] std::filesystem::path sourceDir();
/// Where `trichord` and `trichord-editor` are.
[[nodiscard]] std::filesystem::path binDir();
/// `../shared`, beside the checkout: real files that the project may read but not hold.
[[nodiscard]] std::filesystem::path sharedDir();
[[nodiscard]] bool runningInCi();

/// A fresh folder, removed with all that it holds.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// Creates the file and the folders above it.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);

private:
    std::filesystem::path m_path;
};

} // namespace trichord::test

/// Skips the test when the shared files are absent, except in CI, where that is a failure.
#define REQUIRE_SHARED_FILES()                                                                                         \
    if (!std::filesystem::exists(trichord::test::sharedDir() / "data")) {                                              \
        ASSERT_FALSE(trichord::test::runningInCi()) << "CI needs " << trichord::test::sharedDir();                     \
        GTEST_SKIP() << "needs " << trichord::test::sharedDir();                                                       \
    }                                                                                                                  \
    static_assert(true)
