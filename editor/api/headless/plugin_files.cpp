#include "editor/api/headless/plugin_files.h"

#include "core/platform/process.h"
#include "core/platform/shared_library.h"
#include "importers/json/json.h"

#include <fmt/format.h>

#include <cstdlib>

namespace trichord {
namespace {

namespace fs = std::filesystem;

template <typename Half>
PluginSource::Factory<Half> factoryIn(const fs::path& library, const char* symbol) {
    return [library, symbol]() -> Result<std::unique_ptr<Half>> {
        const auto create =
            SharedLibrary::open(library, SharedLibrary::Binding::Now).and_then([&](const SharedLibrary& opened) {
                return opened.function<Half* (*)()>(symbol);
            });
        if (!create) {
            return fail(create.error());
        }
        return std::unique_ptr<Half>((*create)());
    };
}

/// Reads a descriptor's members, and remembers the first that is wrong.
class DescriptorReader {
public:
    explicit DescriptorReader(const JsonDocument& document) : m_document(document) {}

    template <typename T>
    T read(const char* key, const char* expected, bool required) {
        const auto* record = m_document.root.getIf<ValueRecord>();
        const Value* value = record != nullptr ? findMember(*record, key) : nullptr;
        const T* typed = value != nullptr ? value->getIf<T>() : nullptr;
        if (typed == nullptr && (required || value != nullptr) && status) {
            status = fail(fmt::format("\"{}\" must be {}", key, expected), m_document.placeOf(key));
        }
        return typed != nullptr ? *typed : T();
    }

    Result<> status;

private:
    const JsonDocument& m_document;
};

} // namespace

Result<PluginSource> readPluginDescriptor(const fs::path& file) {
    const Result<JsonDocument> document = readJson(file);
    if (!document) {
        return fail(document.error());
    }
    DescriptorReader reader(*document);
    PluginSource source{.file = file.string()};
    source.descriptor.name = reader.read<std::string>("name", "given as text", true);
    source.descriptor.version = reader.read<std::string>("version", "given as text, such as \"1.0\"", true);
    source.descriptor.apiVersion = reader.read<std::int64_t>("api_version", "given as a whole number", true);
    for (const Value& name : reader.read<ValueList>("dependencies", "a list of plugins' names", false)) {
        source.descriptor.dependencies.push_back(formatValue(name));
    }
    const fs::path folder = fs::absolute(file).parent_path();
    if (const auto library = reader.read<std::string>("core", "a library's path", false); !library.empty()) {
        source.makeCore = factoryIn<CorePlugin>(folder / library, "trichordCreateCorePlugin");
    }
    if (const auto library = reader.read<std::string>("editor", "a library's path", false); !library.empty()) {
        source.makeEditor = factoryIn<EditorPlugin>(folder / library, "trichordCreateEditorPlugin");
    }
    const auto sdk = reader.read<std::string>("sdk_version", "given as text", false);
    if (!reader.status) {
        return fail(reader.status.error());
    }
    // The API's types may change their layout in any version, though sources still compile.
    if (!sdk.empty() && sdk != TRICHORD_VERSION) {
        return fail(fmt::format("it was built for Trichord {} and this is {}; rebuild it", sdk, TRICHORD_VERSION),
                    document->placeOf("sdk_version"));
    }
    if (!source.makeCore && !source.makeEditor) {
        return fail(R"(it must name a library, as "core" or "editor")", {source.file});
    }
    return source;
}

std::vector<PluginSource> findPlugins(const std::vector<fs::path>& folders, Diagnostics& diagnostics) {
    std::vector<PluginSource> sources;
    for (const fs::path& folder : folders) {
        std::error_code error;
        std::vector<fs::path> files;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
            if (entry.path().string().ends_with(".plugin.json")) {
                files.push_back(entry.path());
            }
        }
        if (error) {
            diagnostics.push_back(
                {Severity::Warning, "cannot look for plugins: " + error.message(), {folder.string()}});
        }
        std::ranges::sort(files);
        for (const fs::path& file : files) {
            if (Result<PluginSource> source = readPluginDescriptor(file)) {
                sources.push_back(std::move(*source));
            } else {
                diagnostics.push_back(
                    {Severity::Warning, "plugin was skipped: " + source.error().message, source.error().place});
            }
        }
    }
    return sources;
}

fs::path userPluginFolder() {
    const fs::path data = userDataFolder();
    return data.empty() ? data : data / "trichord/plugins";
}

std::vector<fs::path> pluginFolders() {
    const char* listed = std::getenv("TRICHORD_PLUGIN_PATH");
    std::vector<fs::path> folders;
    std::error_code absent;
    const auto addOnce = [&](const fs::path& folder) {
        if (std::ranges::none_of(folders,
                                 [&](const fs::path& other) { return fs::equivalent(folder, other, absent); })) {
            folders.push_back(folder);
        }
    };
    for (std::string_view rest = listed != nullptr ? listed : ""; !rest.empty();) {
        const std::string_view folder = rest.substr(0, rest.find(kPathListSeparator));
        if (!folder.empty()) {
            addOnce(folder);
        }
        rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    }
    for (const fs::path& folder : {userPluginFolder(), ownLibraryFolder() / "../../share/trichord/plugins"}) {
        if (folder.is_absolute() && fs::is_directory(folder, absent)) {
            addOnce(folder.lexically_normal());
        }
    }
    return folders;
}

} // namespace trichord
