#include "editor/cli/commands.h"
#include "importers/starter/starter_project.h"

namespace trichord {
namespace {

class NewCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("DIR", m_folder, "The project's folder, which is made if it is missing");
        arguments.choice("--template", m_template, {"rooms", "solid", "quake"}, "The first level");
    }

    Report run() override {
        const LevelTemplate other = m_template == "solid" ? LevelTemplate::EmptySolid : LevelTemplate::QuakeRoom;
        const auto written = createProject(m_folder, m_template == "rooms" ? LevelTemplate::TwoRooms : other);
        if (!written) {
            return Report().failWith(written.error());
        }
        ValueList files;
        for (const std::filesystem::path& path : *written) {
            files.emplace_back(path.string());
        }
        return {.fields = {{"files", std::move(files)}},
                .text = "Made a project. Open it with: trichord-editor " + m_folder};
    }

private:
    std::string m_folder;
    std::string m_template = "rooms";
};

} // namespace

std::unique_ptr<Command> makeNewCommand() {
    return std::make_unique<NewCommand>();
}

} // namespace trichord
