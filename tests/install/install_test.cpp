#include "core/base/files.h"
#include "importers/images/image_file.h"
#include "tests/importers/models/model_samples.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "tests/support/shell.h"

#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Trichord, installed in one place and then moved to another.
class Installed : public testing::Test {
public:
    void SetUp() override {
        const fs::path first = folder.path() / "first";
        ASSERT_EQ(runProgram({CMAKE_PROGRAM, "--install", buildFolder, "--prefix", first}).status, 0);
        fs::rename(first, prefix);
        fs::create_directory(home);
    }

    /// Runs it in `home` with a bare environment, and fails the test if it or a child names a file of the checkout.
    [[nodiscard]] ShellResult run(const std::string& program, const Words& arguments) const {
        const fs::path trace = folder.path() / "trace";
        // LeakSanitizer cannot work in a traced process.
        Words words{
            "env", "-i", "-C", home, "PATH=/usr/bin:/bin", "HOME=" + home.string(), "ASAN_OPTIONS=detect_leaks=0"};
        if (program == "trichord-editor" && !arguments.front().starts_with("--")) {
            // Two runs of xvfb-run that start together can choose the same display.
            words.insert(words.end(), {"xvfb-run", "-a", "-n", std::to_string(300 + getpid() % 5000), "-s",
                                       "-screen 0 1600x1000x24"});
        }
        words.insert(words.end(), {"strace", "-f", "-e", "trace=%file", "-o", trace, prefix / "bin" / program});
        words.insert(words.end(), arguments.begin(), arguments.end());
        ShellResult result = runProgram(words);
        const std::string calls = must(readFile(trace));
        EXPECT_CONTAINS(calls, "lib/trichord/libtrichord_core.so");
        for (const fs::path& forbidden : {sourceDir(), buildFolder}) {
            const std::size_t at = calls.find('"' + forbidden.string());
            EXPECT_EQ(at, std::string::npos) << calls.substr(at, 200);
        }
        return result;
    }

    [[nodiscard]] std::string succeed(const Words& arguments) const {
        const ShellResult result = run("trichord", arguments);
        EXPECT_EQ(result.status, 0) << testing::PrintToString(arguments) << '\n' << result.output;
        return result.output;
    }

    /// Runs each line of the help that begins with the program's name, and returns how many there were.
    [[nodiscard]] int runExamples(const std::string& program, const std::string& help,
                                  const std::string& only = {}) const {
        std::istringstream lines(help.substr(help.find("Examples:")));
        int count = 0;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("  " + program) && containsText(line, only)) {
                std::istringstream words(line.substr(program.size() + 2));
                EXPECT_EQ(run(program, Words(std::istream_iterator<std::string>(words), {})).status, 0) << line;
                ++count;
            }
        }
        return count;
    }

    [[nodiscard]] int magentaPixelsInEditor(const std::string& project) const {
        EXPECT_EQ(run("trichord-editor", {project, "--screenshot", "shot.png"}).status, 0);
        const std::vector<std::uint8_t> bytes = must(readImage(home / "shot.png")).bytes;
        int count = 0;
        for (std::size_t at = 0; at < bytes.size(); at += 4) {
            count += std::min(bytes[at], bytes[at + 2]) > bytes[at + 1] + 200 ? 1 : 0;
        }
        return count;
    }

    TempDir folder;
    const fs::path buildFolder = binDir().parent_path();
    const fs::path prefix = folder.path() / "moved here";
    const fs::path home = folder.path() / "home";
};

TEST_F(Installed, EveryExampleInTheHelpWorksWithoutTheCheckout) {
    EXPECT_EQ(succeed({"--version"}), "trichord " VERSION "\n");
    EXPECT_EQ(run("trichord-editor", {"--version"}).output, "trichord-editor " VERSION "\n");
    const std::string overview = succeed({"--help"});
    for (const std::string command : {"new", "check", "compile", "sim", "sweep", "convert"}) {
        EXPECT_CONTAINS(overview, "\n  trichord " + command + " ");
        EXPECT_GT(runExamples("trichord", succeed({command, "--help"})), 0);
    }
    EXPECT_GT(fs::file_size(home / "mine.bsp"), 10000U);
    EXPECT_EQ(runExamples("trichord-editor", run("trichord-editor", {"--help"}).output, "--screenshot"), 1);
    EXPECT_GT(must(readImage(home / "miss.png")).width, 1000);

    for (const char* file : {"doc/trichord/docs/tutorial.md", "applications/trichord-editor.desktop",
                             "icons/hicolor/scalable/apps/trichord.svg"}) {
        EXPECT_TRUE(fs::exists(prefix / "share" / file)) << file;
    }
}

TEST_F(Installed, FindsItsModelReaderAndIgnoresCodeInAProject) {
    folder.write("home/project.json", R"({"version": 1, "tables": ["robots.json"]})");
    folder.write("home/boat.obj", twoSquaresObj("boat.mtl"));
    folder.write("home/robots.json",
                 R"([{"Name": "Odd", "model": {"file": "boat.obj", "parts": [{"part": "Mast"}]}}])");
    // Trying to load either would be reported.
    folder.write("home/libstdc++.so.6", "not a library");
    for (const fs::path place : {"home", "home/plugins"}) {
        folder.write(place / "own.plugin.json",
                     R"({"name": "own", "version": "1", "api_version": 1, "core": "own.so"})");
    }
    const ShellResult checked = run("trichord", {"check", ".", "--json"});
    EXPECT_CONTAINS(checked.output, "it has Hull, Keel");
    EXPECT_FALSE(containsText(checked.output, "plugin")) << checked.output;
}

TEST_F(Installed, TheSdkHoldsWhatItsHeadersIncludeAndNoInternals) {
    const fs::path include = prefix / "include/trichord";
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(include)) {
        std::istringstream lines(entry.is_regular_file() ? must(readFile(entry)) : "");
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with("#include \"")) {
                EXPECT_TRUE(fs::exists(include / line.substr(10, line.size() - 11))) << line;
            }
        }
    }
    EXPECT_TRUE(fs::exists(include / "editor/api/debugger.h"));
    EXPECT_FALSE(fs::exists(include / "importers/doom"));
}

TEST_F(Installed, TheSamplePluginBuildsAgainstTheSdkAndLoads) {
    (void)succeed({"new", "game"});
    EXPECT_EQ(run("trichord", {"convert", "game/levels/start.map", "plan.svg"}).status, 2);
    EXPECT_EQ(magentaPixelsInEditor("game"), 0);

    const fs::path build = folder.path() / "build";
    for (const Words& step :
         {Words{CMAKE_PROGRAM, "-S", prefix / "share/trichord/samples/plugin", "-B", build, "-GNinja",
                std::string("-DCMAKE_CXX_COMPILER=") + CXX_PROGRAM, "-DCMAKE_PREFIX_PATH=" + prefix.string()},
          Words{CMAKE_PROGRAM, "--build", build, "--parallel", "1"},
          Words{CMAKE_PROGRAM, "--install", build, "--prefix", home / ".local"}}) {
        const ShellResult result = runProgram(step);
        ASSERT_EQ(result.status, 0) << result.output;
    }
    EXPECT_FALSE(containsText(must(readFile(build / "build.ninja")), sourceDir().string() + "/"));
    fs::remove_all(build);

    (void)succeed({"convert", "game/levels/start.map", "plan.svg"});
    // The template's rooms span x from -256 to 1536, and y from -448 to 448.
    EXPECT_CONTAINS(must(readFile(home / "plan.svg")), "viewBox=\"-256 -448 1792 896\"");
    EXPECT_CONTAINS(succeed({"check", "game", "--json"}), "the level has no title");
    const auto hitsWith = [&](const std::string& law) {
        const ShellResult result =
            run("trichord", {"sim", prefix / "share/trichord/samples/mine/scenarios/homing_hit.json", "--json", "--set",
                             "projectiles.Homing.guidance=" + law});
        return formatValue(member(member(result.json(), "outcome").as<ValueRecord>(), "hits"));
    };
    EXPECT_EQ(hitsWith("none"), "0");
    EXPECT_EQ(hitsWith("intercept"), "1");
    EXPECT_GT(magentaPixelsInEditor("game"), 100);

    fs::rename(home / ".local/share/trichord/plugins", prefix / "share/trichord/plugins");
    EXPECT_EQ(hitsWith("intercept"), "1");
}

} // namespace
} // namespace trichord::test
