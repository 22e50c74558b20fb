#pragma once

#include "core/base/result.h"
#include "core/compile/level_builder.h"
#include "editor/cli/command.h"

#include <filesystem>

namespace trichord {

/// What `trichord compile` was asked to do, and its two ends: reading the inputs and writing the outputs.
struct CompileJob {
    std::filesystem::path map;
    std::filesystem::path output;
    std::vector<std::string> wadPaths;
    BuildSettings settings;
    bool forceBsp2 = false;

    struct Inputs {
        Level level;
        TextureSet textures;
    };
    [[nodiscard]] Result<Inputs> read(Diagnostics& diagnostics) const;

    /// `diagnostics` are those from reading.
    [[nodiscard]] Report write(const Inputs& inputs, const LevelBuild& build, Diagnostics diagnostics) const;
};

/// Compiles each time the map changes, until the process is told to stop. Returns the report of the last compile.
[[nodiscard]] Report watchAndCompile(const CompileJob& job);

} // namespace trichord
