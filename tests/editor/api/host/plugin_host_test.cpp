#include "core/sim/guidance/guidance.h"
#include "editor/api/headless/core_context.h"
#include "editor/api/headless/plugin_files.h"
#include "editor/api/headless/plugin_host.h"
#include "tests/support/files.h"

namespace trichord {
namespace {

class Scripted : public CorePlugin {
public:
    explicit Scripted(std::function<Result<>()> script) : m_script(std::move(script)) {}

    Result<> startup(CoreContext& context) override {
        keep(context.addGuidanceLaw("scripted", descent3Homing()));
        return m_script();
    }

private:
    std::function<Result<>()> m_script;
};

class Plugins : public testing::Test {
public:
    PluginSource source(
        const PluginDescriptor& descriptor, const std::function<Result<>()>& script = [] { return Result<>(); }) {
        return {descriptor, {}, [this, descriptor, script] {
                    loaded.push_back(descriptor.name);
                    return std::unique_ptr<CorePlugin>(new Scripted(script));
                }};
    }

    [[nodiscard]] bool reported(std::string_view text) const {
        return std::ranges::any_of(diagnostics, [&](const Diagnostic& diagnostic) {
            return describe(diagnostic).find(text) != std::string::npos;
        });
    }

    CoreContext core;
    PluginHost host{core, nullptr};
    Diagnostics diagnostics;
    std::vector<std::string> loaded;
    test::TempDir folder;
};

TEST_F(Plugins, StartAfterTheirDependencies) {
    host.start({source({"c", "1", 1, {"b"}}), source({"b", "1", 1, {"a"}}), source({"a", "1"})}, diagnostics);
    EXPECT_EQ(loaded, (std::vector<std::string>{"a", "b", "c"}));
    EXPECT_TRUE(diagnostics.empty());
}

TEST_F(Plugins, DescriptorsAreCheckedBeforeAnyCodeLoads) {
    host.start({source({"future", "1", kPluginApiVersion + 1}), source({"needy", "1", 1, {"future"}}),
                source({"hen", "1", 1, {"egg"}}), source({"egg", "1", 1, {"hen"}}), source({"good", "1"}),
                source({"good", "2"})},
               diagnostics);
    EXPECT_EQ(loaded, std::vector<std::string>{"good"});
    EXPECT_EQ(diagnostics.size(), 5U);
    EXPECT_TRUE(reported("\"future\" was skipped: it was built for plugin API 2"));
    EXPECT_TRUE(reported("\"needy\" was skipped: it needs plugin \"future\""));
}

TEST_F(Plugins, OneThatFailsLeavesNothingRegistered) {
    host.start({source({"refuses", "1"}, [] { return fail("no licence"); }),
                source({"throws", "1"}, []() -> Result<> { throw std::runtime_error("broke"); })},
               diagnostics);
    EXPECT_TRUE(reported("no licence"));
    EXPECT_TRUE(reported("broke"));
    EXPECT_FALSE(host.isRunning("refuses"));
    EXPECT_EQ(core.guidance()->find("scripted"), nullptr);
}

TEST_F(Plugins, ALibraryAddsAFormatAndALawUntilItStops) {
    // Neither the editor half nor what it depends on is looked for without an editor.
    folder.write("sample.plugin.json",
                 "\xEF\xBB\xBF{\"name\": \"sample\", \"version\": \"1.0\", \"api_version\": 1,\r\n"
                 "\"dependencies\": [\"viewport\"], \"editor\": \"absent.so\", \"core\": \"" CORE_HALF "\"}");
    {
        PluginHost shortLived(core, nullptr);
        shortLived.start(findPlugins({folder.path()}, diagnostics), diagnostics);
        EXPECT_TRUE(diagnostics.empty());
        EXPECT_TRUE(core.formats().readLevel("a.stub", diagnostics));
        EXPECT_NE(core.guidance()->find("sample"), nullptr);
    }
    EXPECT_FALSE(core.formats().readLevel("a.stub", diagnostics));
    EXPECT_EQ(core.guidance()->find("sample"), nullptr);
}

TEST_F(Plugins, TheCommandLineLoadsTheSameLibrary) {
    folder.write("sample.plugin.json",
                 R"({"name": "sample", "version": "1", "api_version": 1, "core": ")" CORE_HALF "\"}");
    const auto scenario =
        folder.write("shot.json", R"({"version": 1, "actors": [{"ship": "Phoenix", "position": [0, 0, 0]}],
        "rows": {"projectiles": [{"Name": "Homing", "guidance": "sample"}]}})");
    const auto stub = folder.write("level.stub", "");
    const auto succeeds = [](const std::filesystem::path& plugins, const std::string& arguments) {
        const std::string program = (test::binDir() / "trichord").string();
        return std::system(
                   ("TRICHORD_PLUGIN_PATH='" + plugins.string() + "' '" + program + "' " + arguments).c_str()) == 0;
    };
    for (const std::string& arguments :
         {"sim '" + scenario.string() + "'", "convert '" + stub.string() + "' '" + stub.string() + ".map'"}) {
        EXPECT_FALSE(succeeds({}, arguments));
        EXPECT_TRUE(succeeds(folder.path(), arguments));
    }
}

TEST_F(Plugins, BadDescriptorsAndLibrariesAreNamed) {
    folder.write("a.plugin.json",
                 "{\"name\": \"a\",\n\"version\": \"1\",\n\"api_version\": \"one\", \"core\": \"a.so\"}");
    folder.write("b.plugin.json", "{\"name\": ");
    folder.write("c.plugin.json", R"({"name": "c", "version": "1", "api_version": 1, "core": "missing.so"})");
    host.start(findPlugins({folder.path(), folder.path() / "nowhere"}, diagnostics), diagnostics);
    EXPECT_TRUE(reported("a.plugin.json:3"));
    EXPECT_TRUE(reported("\"api_version\" must be"));
    EXPECT_TRUE(reported("b.plugin.json:1"));
    EXPECT_TRUE(reported("missing.so"));
    EXPECT_TRUE(reported("nowhere"));
}

TEST(Signals, ACallbackMayDisconnectItselfAndLaterOnes) {
    Signal<int> signal;
    int total = 0;
    Registration first;
    Registration second;
    first = signal.connect([&](int value) {
        first.reset();
        second.reset();
        total += value;
    });
    second = signal.connect([&](int) { total += 100; });
    signal(1);
    signal(1);
    EXPECT_EQ(total, 1);
    EXPECT_TRUE(signal.empty());
}

} // namespace
} // namespace trichord
