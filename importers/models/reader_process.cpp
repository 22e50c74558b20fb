#include "importers/models/reader_process.h"

#include "core/platform/process.h"
#include "core/platform/shared_library.h"

#include <chrono>

namespace trichord {

RawModel runModelReader(const std::filesystem::path& file, const Progress& progress) {
    const std::filesystem::path program = ownLibraryFolder() / "trichord-model-reader";
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    const auto output = outputOfProgram(
        program, file.string(), [&] { return !progress.cancelled() && std::chrono::steady_clock::now() < deadline; });
    if (!output) {
        return {.error = "cannot run " + program.string() + ": " + output.error().message()};
    }
    const std::optional<std::string>& packed = *output;
    if (!packed) {
        return {.error = "reading the model did not end within a minute; it may be damaged"};
    }
    return unpackRawModel(*packed).value_or(RawModel{.error = "the model is damaged: its reader crashed on it"});
}

} // namespace trichord
