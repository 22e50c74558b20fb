#include "editor/plugins/built_in.h"
#include "editor/plugins/content/content_browser.h"
#include "importers/models/model_check.h"

#include <QGuiApplication>
#include <QTimer>

namespace trichord {
namespace {

class ContentPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add({.id = "content",
                                .title = "Content",
                                .area = DockArea::Bottom,
                                .behind = "log",
                                .create = [this, &context] { return m_browser = new ContentBrowser(context); }}));
        keep(context.actions.add({.id = "content.show",
                                  .text = "Co&ntent Browser",
                                  .menu = "&View",
                                  .section = 45,
                                  .shortcuts = {Qt::CTRL | Qt::Key_Space},
                                  .help = "Preview, import and assign models",
                                  .run = [&context] { context.showDock("content"); }}));

        // A drag edits many times a second, and this looks at every row.
        m_checkSoon.setSingleShot(true);
        m_checkSoon.setInterval(150);
        m_checkSoon.callOnTimeout([this, &context] { logFaults(context); });
        for (Signal<>* signal : {&context.workspace.changed, &context.models.changed}) {
            keep(signal->connect([this] { m_checkSoon.start(); }));
        }
        // Coming back from a modelling program.
        QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged, &m_checkSoon,
                         [this, &context](Qt::ApplicationState state) {
                             if (state == Qt::ApplicationActive) {
                                 context.models.refresh();
                                 if (m_browser) {
                                     m_browser->rescan();
                                 }
                             }
                         });
        return {};
    }

private:
    /// Asking for each model also has it ready before it is first drawn.
    void logFaults(EditorContext& context) {
        std::vector<LogEntry> faults;
        for (const ModelReference& reference : modelReferences(context.workspace.project())) {
            const std::shared_ptr<const LoadedModel> model = context.models.find(reference.use.file);
            for (const Diagnostic& warning : model ? modelWarnings(reference, *model) : Diagnostics()) {
                faults.push_back({"Models", warning});
                if (!reference.entity) {
                    faults.back().cell = CellAddress{reference.table, reference.row, "model"};
                }
            }
        }
        if (!std::ranges::equal(faults, m_logged, {}, &LogEntry::diagnostic, &LogEntry::diagnostic)) {
            context.log.clear("Models");
            for (const LogEntry& fault : faults) {
                context.log.add(fault);
            }
            m_logged = std::move(faults);
        }
    }

    QPointer<ContentBrowser> m_browser;
    QTimer m_checkSoon;
    std::vector<LogEntry> m_logged;
};

} // namespace

PluginSource contentPlugin() {
    return linkedPlugin<ContentPlugin>({"content", TRICHORD_VERSION});
}

} // namespace trichord
