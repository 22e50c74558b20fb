#include "editor/cli/commands.h"
#include "importers/map/map_reader.h"

namespace trichord {
namespace {

class CheckCommand final : public Command {
public:
    void declare(Arguments& arguments) override { arguments.positional("PATH", m_path, "A level"); }

    Report run() override {
        Report report;
        if (const Result<Level> level = readMap(m_path, report.diagnostics); !level) {
            return report.failWith(level.error());
        }
        return report;
    }

private:
    std::string m_path;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace trichord
