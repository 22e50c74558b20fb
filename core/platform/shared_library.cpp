#include "core/platform/shared_library.h"

#include <dlfcn.h>

namespace trichord {

tl::expected<SharedLibrary, std::string> SharedLibrary::open(const std::filesystem::path& path, Binding binding) {
    if (void* handle = dlopen(path.c_str(), (binding == Binding::Now ? RTLD_NOW : RTLD_LAZY) | RTLD_LOCAL)) {
        return SharedLibrary(handle);
    }
    return tl::unexpected<std::string>(dlerror());
}

tl::expected<void*, std::string> SharedLibrary::symbol(const char* name) const {
    if (void* address = dlsym(m_handle, name)) {
        return address;
    }
    const char* cause = dlerror();
    return tl::unexpected<std::string>(cause != nullptr ? cause : std::string(name) + " is null");
}

std::filesystem::path ownLibraryFolder() {
    static const int kInThisLibrary = 0;
    Dl_info library{};
    return std::filesystem::path(dladdr(&kInThisLibrary, &library) != 0 ? library.dli_fname : "").parent_path();
}

} // namespace trichord
