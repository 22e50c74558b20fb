#include "core/authoring/brush_shape.h"
#include "core/authoring/builders.h"
#include "editor/api/headless/core_context.h"
#include "editor/api/headless/plugin_files.h"
#include "editor/api/headless/plugin_host.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

TEST(SamplePlugin, ItsZigguratHasTheVolumeOfItsTiers) {
    CoreContext core;
    PluginHost host(core, nullptr);
    Diagnostics diagnostics;
    host.start(findPlugins({SURVEYOR_FOLDER}, diagnostics), diagnostics);
    ASSERT_TRUE(host.isRunning("surveyor"));
    double volume = 0;
    for (const Brush& tier : must(buildShape(core.brushBuilders().back(), {.box = {Vec3(0), Vec3(64)}}))) {
        volume += shapeOf(tier).volume;
    }
    EXPECT_NEAR(volume, 16 * (64 * 64 + 48 * 48 + 32 * 32 + 16 * 16), 1e-6);
}

TEST(SamplePlugin, OneBuiltWithAnotherSdkIsRefusedBeforeItLoads) {
    TempDir folder;
    const auto descriptor = folder.write("old.plugin.json", R"({"name": "old", "version": "1", "api_version": 1,
        "sdk_version": "0.0.1", "core": "old.so"})");
    EXPECT_CONTAINS(errorOf(readPluginDescriptor(descriptor)), "it was built for Trichord 0.0.1 and this is");
}

} // namespace
} // namespace trichord::test
