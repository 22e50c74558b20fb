#include "core/document/grid_edits.h"
#include "core/model/weapon_cloning.h"
#include "core/model/weapon_rows.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/tables/table_watcher.h"
#include "editor/plugins/tables/tables_panel.h"

#include <QAction>
#include <QInputDialog>
#include <QPointer>

namespace trichord {
namespace {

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
                             void (*run)(TablesPanel&)) {
            keep(context.actions.add({.id = "table." + id,
                                      .text = text,
                                      .menu = "&Table",
                                      .section = section,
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
