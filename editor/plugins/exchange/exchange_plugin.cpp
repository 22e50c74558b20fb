#include "core/authoring/copying.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/exchange/export_dialog.h"
#include "editor/plugins/exchange/importing.h"
#include "importers/t3d/t3d_writer.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QTimer>
#include <QUrl>
#include <QWidget>

namespace trichord {
namespace {

/// Takes the files that are dropped anywhere on the window that has no use of its own for them.
class FileDrops : public QObject {
public:
    explicit FileDrops(EditorContext& context) : m_context(context) {
        context.window->setAcceptDrops(true);
        context.window->installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop) {
            return false;
        }
        auto& drop = static_cast<QDropEvent&>(*event);
        std::vector<std::filesystem::path> files;
        for (const QUrl& url : drop.mimeData()->urls()) {
            if (url.isLocalFile()) {
                files.emplace_back(url.toLocalFile().toStdString());
            }
        }
        if (m_context.inGameView() ||
            std::ranges::none_of(files, [&](const auto& file) { return canImportFile(m_context, file); })) {
            return false;
        }
        drop.setDropAction(Qt::CopyAction);
        drop.accept();
        if (event->type() == QEvent::Drop) {
            // The program that they came from waits until this event is over.
            QTimer::singleShot(0, this, [this, files] {
                for (const std::filesystem::path& file : files) {
                    importFile(m_context, file);
                }
            });
        }
        return true;
    }

private:
    EditorContext& m_context;
};

void copyAsT3d(EditorContext& context, T3dDialect dialect) {
    Diagnostics losses;
    const Result<> copied =
        extractSelection(context.workspace.level(), context.workspace.selection())
            .and_then([&](const Level& part) {
                return formatT3d(part, *context.workspace.textures(), {dialect, usualScaleOf(dialect), false}, losses);
            })
            .map([](const std::string& text) { QApplication::clipboard()->setText(toQString(text)); });
    for (Diagnostic& loss : losses) {
        // They are the copy's ids, which mean nothing in the level.
        loss.entity = 0;
        loss.brush = 0;
    }
    context.log.add("Copy", losses);
    if (context.editing.report(copied)) {
        context.editing.say(losses.empty() ? "Copied as T3D" : "Copied as T3D. The Log lists what was not carried.");
    }
}

class ExchangePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_drops = std::make_unique<FileDrops>(context);
        const auto add = [&](const char* id, const QString& text, const char* help, std::function<void()> run,
                             const QList<QKeySequence>& shortcuts = {}) {
            const bool inFile = std::string_view(id).starts_with("file.");
            keep(context.actions.add({.id = id,
                                      .text = text,
                                      .menu = inFile ? "&File" : "&Table",
                                      .section = inFile ? 14 : 23,
                                      .shortcuts = shortcuts,
                                      .help = help,
                                      .run = std::move(run)}));
        };
        const auto exporting = [&context](const QString& first) {
            return [&context, first] { chooseAndExport(context, "Export", exportTargetsOf(context), first); };
        };
        add("file.import", "&Import…", "Add a level, a closed mesh, a table or another game's rows",
            [&context] { chooseAndImport(context, false); }, {Qt::CTRL | Qt::Key_I});
        add("file.export", "&Export…", "Write the level or its tables for another program", exporting("glTF"));
        add("file.export_unreal", "Export for &Unreal…", "Write one folder with all that Unreal 5 needs",
            exporting(kUnrealTarget));
        add("file.convert", "&Convert a File…", "Write an image or a height map in another format",
            [&context] { chooseAndConvert(context); });
        add("table.import", "&Import…", "Preview and import a table, or another game's rows",
            [&context] { chooseAndImport(context, true); });
        add("table.export", "&Export…", "Write a table, or rows for another game", exporting("CSV table"));
        add("table.export_all", "Export &All…", "Write every table to a folder", exporting(kAllTablesTarget));
        addCopy(context, "level.copy_t3d", "For Unreal &5", T3dDialect::Unreal5);
        addCopy(context, "level.copy_t3d_classic", "For &Classic Unreal", T3dDialect::Classic);
        return {};
    }

private:
    void addCopy(EditorContext& context, const char* id, const char* text, T3dDialect dialect) {
        keep(context.actions.add({.id = id,
                                  .text = text,
                                  .menu = "&Edit",
                                  .section = 24,
                                  .help = "Copy the selection as text that Unreal's editor can paste",
                                  .run = [&context, dialect] { copyAsT3d(context, dialect); },
                                  .update =
                                      [&context](QAction& action) {
                                          action.setEnabled(!context.inGameView() &&
                                                            !context.workspace.selection().empty());
                                      },
                                  .submenu = "Copy as T&3D"}));
    }

    std::unique_ptr<FileDrops> m_drops;
};

} // namespace

PluginSource exchangePlugin() {
    return linkedPlugin<ExchangePlugin>({"exchange", TRICHORD_VERSION});
}

} // namespace trichord
