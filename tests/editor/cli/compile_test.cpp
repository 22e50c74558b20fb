#include "core/base/files.h"
#include "importers/map/map_writer.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"
#include "tests/support/shell.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

LevelMaker litRoom() {
    LevelMaker maker;
    maker.room({{0, 0, 0}, {512, 256, 128}});
    maker.box({{240, 0, 0}, {272, 192, 128}});
    maker.point("info_player_start", {64, 64, 32});
    maker.point("light", {128, 128, 96}, {{"_color", "1 0.5 0.2"}});
    return maker;
}

ShellResult compile(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {binDir() / "trichord", "compile", "--json"});
    return runProgram(arguments);
}

/// `trichord compile --watch`, with both of its outputs in one pipe.
class Watcher {
public:
    explicit Watcher(const fs::path& map)
        : m_pipe(popen(
              ("echo $$; exec '" + (binDir() / "trichord").string() + "' compile --watch '" + map.string() + "' 2>&1")
                  .c_str(),
              "r")),
          m_process(std::stoi(readUntil("\n"))) {}
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher() { stop(); }

    std::string readUntil(std::string_view ending) {
        std::string text;
        for (int letter = 0; !text.ends_with(ending) && (letter = std::fgetc(m_pipe)) != EOF;) {
            text += static_cast<char>(letter);
        }
        return text;
    }

    /// Returns the exit status.
    int stop() {
        if (m_pipe == nullptr) {
            return -1;
        }
        kill(m_process, SIGINT);
        readUntil("the end of the output");
        const int status = pclose(std::exchange(m_pipe, nullptr));
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

private:
    std::FILE* m_pipe;
    int m_process;
};

TEST(CompileCommand, ReportsCountsAndTimesAndWritesBesideTheMap) {
    TempDir folder;
    const ShellResult result = compile({folder.write("room.map", formatMap(litRoom().level).value())});
    EXPECT_EQ(result.status, 0);
    const ValueRecord report = result.json();
    EXPECT_EQ(member(report, "verdict"), Value("sealed"));
    for (const char* count : {"faces", "leafs", "clipnodes"}) {
        EXPECT_GT(member(report, count).as<std::int64_t>(), 2) << count;
    }
    for (const char* stage : {"geometry", "vis", "light"}) {
        EXPECT_GT(member(member(report, "seconds").as<ValueRecord>(), stage).as<double>(), 0) << stage;
    }
    for (const char* name : {"room.bsp", "room.lit", "room.prt"}) {
        EXPECT_TRUE(fs::exists(folder.path() / name)) << name;
    }
}

TEST(CompileCommand, BadInputLeavesTheEarlierOutputWhole) {
    TempDir folder;
    const fs::path bsp = folder.write("room.bsp", "earlier");
    const fs::path map = folder.write("room.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 1,5 )");
    const ShellResult result = compile({map});
    EXPECT_EQ(result.status, 1);
    const ValueRecord error = member(result.json(), "diagnostics").as<ValueList>().back().as<ValueRecord>();
    EXPECT_EQ(member(error, "line"), Value(4));
    EXPECT_EQ(readFile(bsp).value(), "earlier");

    EXPECT_EQ(compile({map, "-o", map}).status, 2);
    EXPECT_EQ(compile({map, "--vis", "slow"}).status, 2);
    EXPECT_EQ(compile({map, "-o", folder.path() / "absent/room.bsp"}).status, 1);
}

TEST(CompileCommand, WatchingSurvivesABadSaveAndEndsWithTheCleanCompilesBytes) {
    TempDir folder;
    LevelMaker maker = litRoom();
    const fs::path map = folder.write("room.map", formatMap(maker.level).value());
    Watcher watcher(map);
    EXPECT_NE(watcher.readUntil(" s\n").find("draft"), std::string::npos);
    const std::string first = readFile(folder.path() / "room.bsp").value();

    ASSERT_TRUE(writeFileAtomically(map, "{ { ( 1 2 x"));
    EXPECT_NE(watcher.readUntil("next save\n").find("room.map:1"), std::string::npos);
    EXPECT_TRUE(readFile(folder.path() / "room.bsp").value() == first);

    // Detail leaves the portals as they were, so the first of these reuses visibility, and the second cannot.
    for (const char* classname : {"func_detail", "func_group"}) {
        const double x = classname[5] == 'd' ? 100 : 350;
        maker.box({{x, 64, 0}, {x + 32, 256, 128}}, "*water", maker.entity(classname));
        ASSERT_TRUE(writeMap(maker.level, map));
        watcher.readUntil(" s\n");
        ASSERT_EQ(compile({map, "-o", folder.path() / "clean.bsp"}).status, 0);
        EXPECT_TRUE(readFile(folder.path() / "room.bsp").value() == readFile(folder.path() / "clean.bsp").value());
        EXPECT_TRUE(readFile(folder.path() / "room.lit").value() == readFile(folder.path() / "clean.lit").value());
    }
    EXPECT_EQ(watcher.stop(), 0);
}

} // namespace
} // namespace trichord::test
