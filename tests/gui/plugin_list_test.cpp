#include "editor/api/headless/plugin_files.h"
#include "editor/app/plugin_list.h"
#include "editor/plugins/engine/engine_settings.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QAction>
#include <QLabel>
#include <QTreeWidget>

namespace trichord::test {
namespace {

using PluginList = EditorTest;

TEST_F(PluginList, ShowsWhatRunsAndWhyTheRestWasSkipped) {
    const std::string good = R"({"name": "good", "version": "2.5", "api_version": 1, "core": ")" CORE_HALF "\"}";
    folder.write("a.plugin.json", good);
    folder.write("b.plugin.json", good);
    folder.write("future.plugin.json", R"({"name": "<b>future", "version": "1", "api_version": 9, "core": "x.so"})");
    folder.write("torn.plugin.json", R"({"name": "torn", "core": "x.so"})");
    Diagnostics diagnostics;
    start(findPlugins({folder.path()}, diagnostics));
    context().log.add(kPluginsLogSource, diagnostics);
    context().log.clear();

    QStringList rows;
    QString details;
    withDialog(
        [&] { action("edit.plugins")->trigger(); },
        [&](QDialog& dialog) {
            for (QTreeWidgetItemIterator at(dialog.findChild<QTreeWidget*>(), QTreeWidgetItemIterator::NoChildren);
                 *at != nullptr; ++at) {
                rows << QStringList{(*at)->parent()->text(0), (*at)->text(0), (*at)->text(1), (*at)->text(2)}.join('|');
            }
            details = dialog.findChild<QLabel*>("details")->text();
            dialog.reject();
        });
    EXPECT_EQ(rows.mid(0, 4).join('\n'),
              "Skipped (3)|<b>future|1|it was built for plugin API 9 and this program has API 1; rebuild it\n"
              "Skipped (3)|good|2.5|another plugin of that name is running\n"
              "Skipped (3)|torn||\"version\" must be given as text, such as \"1.0\"\n"
              "Added (1)|good|2.5|Running");
    EXPECT_EQ(rows.filter("|viewport|" TRICHORD_VERSION "|Running").size(), 1);
    EXPECT_TRUE(details.startsWith(toQString((folder.path() / "future.plugin.json").string())));
}

TEST(EngineConsent, ALevelsNameNeverBecomesAnEnginesCommand) {
    const EngineSettings settings{"true", "+map {map}", {}};
    for (const char* name : {"a;quit.bsp", "a+quit.bsp", "a\nquit.bsp", "-window.bsp", "a -window.bsp", "a\".bsp"}) {
        EXPECT_CONTAINS(errorOf(prepareEngine(settings, name)), "for a command");
    }
    EXPECT_EQ(must(prepareEngine(settings, "e1m1-new_2.bsp")).arguments.join(' '), "+map e1m1-new_2");
}

} // namespace
} // namespace trichord::test
