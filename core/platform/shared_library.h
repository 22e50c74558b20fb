#pragma once

#include <tl/expected.hpp>

#include <filesystem>
#include <string>

namespace trichord {

/// Never closed, since values made by its code may outlive any owner.
class SharedLibrary {
public:
    /// Binding now finds a missing symbol at once; binding lazily opens a large library sooner.
    enum class Binding : bool { Now, Lazy };

    [[nodiscard]] static tl::expected<SharedLibrary, std::string> open(const std::filesystem::path& path,
                                                                       Binding binding);

    template <typename FunctionPointer>
    [[nodiscard]] tl::expected<FunctionPointer, std::string> function(const char* name) const {
        return symbol(name).map([](void* address) { return reinterpret_cast<FunctionPointer>(address); });
    }

private:
    explicit SharedLibrary(void* handle) : m_handle(handle) {}
    [[nodiscard]] tl::expected<void*, std::string> symbol(const char* name) const;

    void* m_handle;
};

/// Where Trichord's own libraries and helper programs are.
[[nodiscard]] std::filesystem::path ownLibraryFolder();

} // namespace trichord
