#pragma once

#include <filesystem>
#include <functional>

namespace trichord {

class EditorContext;

/// Writes the level's BSP beside it, in the background, with the bytes that `trichord compile` gives for the same
/// settings. The outcome goes to the log; `then` gets the file if it was written.
void writeBsp(EditorContext& context, std::function<void(const std::filesystem::path&)> then = nullptr);

} // namespace trichord
