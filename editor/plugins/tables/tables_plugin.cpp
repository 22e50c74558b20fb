#include "core/document/grid_edits.h"
#include "core/model/project_settings.h"
#include "core/model/weapon_cloning.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/tables/import_dialog.h"
#include "editor/plugins/tables/table_watcher.h"
#include "editor/plugins/tables/tables_panel.h"
#include "importers/project/pending_files.h"
#include "importers/project/table_exchange.h"

#include <QAction>
#include <QFileDialog>
#include <QInputDialog>
#include <QPointer>

namespace trichord {
namespace {

namespace fs = std::filesystem;

QString projectFolder(const EditorContext& context) {
    return toQString(context.workspace.project().settings->folder);
}

/// With one for all of them first.
QString tableFilters(const EditorContext& context, Capability capability) {
    QStringList patterns;
    for (const FormatHandle& format : context.core.formats().all(capability)) {
        std::ranges::transform(format->extensions, std::back_inserter(patterns),
                               [](const std::string& extension) { return "*" + toQString(extension); });
    }
    QStringList filters("Tables (" + patterns.join(' ') + ")");
    std::ranges::transform(context.core.formats().dialogFilters(capability), std::back_inserter(filters), toQString);
    return filters.join(";;");
}

void reportExport(EditorContext& context, const Result<std::vector<fs::path>>& files) {
    if (!files) {
        context.log.add("Export", {files.error()});
        return;
    }
    for (const fs::path& file : *files) {
        context.log.add("Export", Severity::Info, "Wrote " + file.string());
    }
}

void importTable(TablesPanel& panel) {
    EditorContext& context = panel.context;
    const QString file = QFileDialog::getOpenFileName(context.window, "Import Table", projectFolder(context),
                                                      tableFilters(context, Capability::ReadTable));
    if (const auto table =
            file.isEmpty() ? std::nullopt : previewImport(context, file.toStdString(), panel.table().name())) {
        panel.showTable(*table);
    }
}

void exportTable(TablesPanel& panel) {
    EditorContext& context = panel.context;
    const QString offered = QDir(projectFolder(context)).filePath(toQString(panel.table().name() + ".csv"));
    fs::path file = QFileDialog::getSaveFileName(context.window, "Export Table", offered,
                                                 tableFilters(context, Capability::WriteTable))
                        .toStdString();
    if (!file.empty()) {
        reportExport(context, writeFiles(std::vector<PendingFile>{
                                  {file, context.core.formats().formatTable(panel.table(), file)}}));
    }
}

void exportAllTables(TablesPanel& panel) {
    EditorContext& context = panel.context;
    const QString folder =
        QFileDialog::getExistingDirectory(context.window, "Export All Tables as CSV", projectFolder(context));
    if (!folder.isEmpty()) {
        reportExport(context, exportTables(context.workspace.tables().all(), folder.toStdString(), ".csv",
                                           context.core.formats()));
    }
}

void newTable(TablesPanel& panel) {
    const std::string name =
        QInputDialog::getText(&panel, "New Table", "Name of a table with your own columns").trimmed().toStdString();
    if (!name.empty() && panel.edit("Add table " + name, [&](Project& draft) {
            return draft.tables.addGeneric(name).and_then([&](Table*) { return addColumn(draft, name, "Value"); });
        })) {
        panel.showTable(name);
        panel.say("Right-click the header to add and rename columns.");
    }
}

/// From the selected launcher, or else from one that the user chooses.
void newWeapon(TablesPanel& panel) {
    const Workspace& workspace = panel.context.workspace;
    const Table& launchers = *workspace.tables().table(LauncherRow::kTable);
    const std::optional<RowAddress>& selected = workspace.selectedRow();
    QStringList names;
    for (const Table::RowPointer& row : launchers.rows()) {
        names << toQString(row->name);
    }
    bool chosen = selected && selected->table == launchers.name();
    const QString original = chosen
                                 ? names[static_cast<qsizetype>(selected->index)]
                                 : QInputDialog::getItem(&panel, "New Weapon", "Start from", names, 0, false, &chosen);
    std::string copy;
    if (chosen && panel.edit("New weapon", [&](Project& draft) {
            return cloneWeapon(draft.tables, original.toStdString()).map([&](const std::string& name) { copy = name; });
        })) {
        panel.context.showCell({std::string(LauncherRow::kTable), copy});
        panel.say("A copy of " + original + ", with its own projectiles and damages. Type to rename it.");
    }
}

void deleteTable(TablesPanel& panel) {
    const Table table = panel.table();
    panel.edit("Delete table " + table.name(), [&](Project& draft) -> Result<> {
        draft.tables.removeGeneric(table.name());
        return table.isGeneric() ? Result<>() : fail("only a table of your own can be deleted");
    });
}

class TablesPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add(
            {.id = "tables", .title = "Tables", .area = DockArea::Bottom, .weight = 8, .create = [this, &context] {
                 m_panel = new TablesPanel(context);
                 return m_panel.data();
             }}));
        const auto add = [&](const QString& id, const QString& text, int section, const QString& help,
                             void (*run)(TablesPanel&), const QList<QKeySequence>& shortcuts = {}) {
            keep(context.actions.add({.id = "table." + id,
                                      .text = text,
                                      .menu = "&Table",
                                      .section = section,
                                      .shortcuts = shortcuts,
                                      .help = help,
                                      .run = [this, &context, run] {
                                          context.showDock("tables");
                                          if (m_panel) {
                                              run(*m_panel);
                                          }
                                      }}));
        };
        add("weapon", "New &Weapon", 21, "Copy a launcher with its projectiles and damages", newWeapon);
        add("new", "&New Table…", 22, "Add a table with columns of your own", newTable);
        add("delete", "&Delete Table", 22, "Delete the table of your own that is shown", deleteTable);
        add("import", "&Import…", 23, "Preview and import a CSV or JSON table", importTable, {Qt::CTRL | Qt::Key_I});
        add("export", "&Export…", 23, "Write the table that is shown as CSV or JSON", exportTable);
        add("export_all", "Export &All…", 23, "Write every table to a folder as CSV", exportAllTables);
        m_watcher = std::make_unique<TableWatcher>(context);
        return {};
    }

private:
    QPointer<TablesPanel> m_panel;
    std::unique_ptr<TableWatcher> m_watcher;
};

} // namespace

PluginSource tablesPlugin() {
    return linkedPlugin<TablesPlugin>({"tables", TRICHORD_VERSION});
}

} // namespace trichord
