#include "editor/cli/commands.h"

#include <array>

int main(int argc, char** argv) {
    using namespace trichord;
    const std::array commands = {
        CommandEntry{"compile", "Compile a level to a Quake BSP", makeCompileCommand()},
        CommandEntry{"sim", "Run a scenario and explain what happened", makeSimCommand()},
        CommandEntry{"sweep", "Run a scenario over a range of values and seeds, and measure it", makeSweepCommand()},
        CommandEntry{"check", "Report the faults in a project, level, table or scenario", makeCheckCommand()},
        CommandEntry{"convert", "Write a level or a table in another form", makeConvertCommand()},
        CommandEntry{"new", "Make a small working project", makeNewCommand()},
    };
    return runCommandLine(commands, {argv, argv + argc});
}
