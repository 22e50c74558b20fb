#pragma once

#include "editor/cli/command.h"

namespace trichord {

[[nodiscard]] std::unique_ptr<Command> makeCompileCommand();
[[nodiscard]] std::unique_ptr<Command> makeCheckCommand();
[[nodiscard]] std::unique_ptr<Command> makeConvertCommand();
[[nodiscard]] std::unique_ptr<Command> makeNewCommand();
[[nodiscard]] std::unique_ptr<Command> makeSimCommand();
[[nodiscard]] std::unique_ptr<Command> makeSweepCommand();

} // namespace trichord
