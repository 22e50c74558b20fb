#include "core/platform/process.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/help/manual_window.h"
#include "importers/paths/file_finder.h"

#include <QMessageBox>
#include <QPointer>

namespace trichord {
namespace {

/// The folder with README.md and docs: a checkout, or an installation's.
std::optional<std::filesystem::path> findManual() {
    for (const std::filesystem::path& above : foldersAbove(ownProgramPath(), 4)) {
        for (const std::filesystem::path& folder : {above / "share/doc/trichord", above}) {
            if (isFile(folder / "docs/tutorial.md")) {
                return folder;
            }
        }
    }
    return std::nullopt;
}

class HelpPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.actions.add({.id = "help.manual",
                                  .text = "&Manual",
                                  .menu = "&Help",
                                  .shortcuts = {Qt::Key_F1},
                                  .help = "Open the manual at its contents",
                                  .run = [this, &context] { showContents(context); }}));
        keep(context.actions.add({.id = "help.tutorial",
                                  .text = "&Tutorial",
                                  .menu = "&Help",
                                  .help = "Build and fly a first level in ten minutes",
                                  .run = [this, &context] { showPage(context, "docs/tutorial.md"); }}));
        keep(context.actions.add({.id = "help.about",
                                  .text = "&About Trichord",
                                  .menu = "&Help",
                                  .section = 90,
                                  .help = "Show the version",
                                  .run = [&context] {
                                      QMessageBox::about(context.window, "About Trichord",
                                                         "Trichord " TRICHORD_VERSION);
                                  }}));
        return {};
    }

private:
    /// They end the README.
    void showContents(EditorContext& context) {
        showPage(context, "README.md");
        if (m_pages != nullptr) {
            m_pages->moveCursor(QTextCursor::End);
        }
    }

    void showPage(EditorContext& context, const char* page) {
        const std::optional<std::filesystem::path> manual = findManual();
        if (!manual) {
            context.editing.say("The manual is missing from share/doc/trichord, beside this program's folder");
            return;
        }
        if (m_pages == nullptr) {
            m_pages = makeManualWindow(context.window, toQString((*manual / "docs").string()));
        }
        m_pages->window()->show();
        m_pages->window()->raise();
        m_pages->setSource(QUrl::fromLocalFile(toQString((*manual / page).string())));
    }

    QPointer<QTextBrowser> m_pages;
};

} // namespace

PluginSource helpPlugin() {
    return linkedPlugin<HelpPlugin>({"help", TRICHORD_VERSION});
}

} // namespace trichord
