#include "editor/cli/commands.h"
#include "importers/starter/starter_project.h"

namespace trichord {
namespace {

class NewCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("DIR", m_folder, "The project's folder, which is made if it is missing");
        arguments.choice("--template", m_template, {"rooms", "solid", "quake", "mine", "mesa"},
                         "The first level, or a sample to copy");
    }

    Report run() override {
        const auto written = create();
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
    [[nodiscard]] Result<std::vector<std::filesystem::path>> create() const {
        if (m_template == "mine" || m_template == "mesa") {
            const std::optional<std::filesystem::path> sample = findSample(m_template);
            if (!sample) {
                return fail("samples/" + m_template + " is neither above this program nor in share/trichord");
            }
            return copyProject(*sample, m_folder);
        }
        const LevelTemplate other = m_template == "solid" ? LevelTemplate::EmptySolid : LevelTemplate::QuakeRoom;
        return createProject(m_folder, m_template == "rooms" ? LevelTemplate::TwoRooms : other);
    }

    std::string m_folder;
    std::string m_template = "rooms";
};

} // namespace

std::unique_ptr<Command> makeNewCommand() {
    return std::make_unique<NewCommand>();
}

} // namespace trichord
