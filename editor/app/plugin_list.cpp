#include "editor/app/plugin_list.h"

#include "editor/api/editor_context.h"
#include "editor/api/headless/plugin_files.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

namespace trichord {
namespace {

struct ListedPlugin {
    QString name;
    QString version;
    /// The descriptor; empty for a built-in plugin.
    QString file;
    /// Empty while it runs.
    QString fault;
};

class PluginsDialog : public QDialog {
public:
    PluginsDialog(QWidget* parent, const std::vector<ListedPlugin>& plugins) : QDialog(parent) {
        setWindowTitle("Plugins");
        resize(820, 500);
        m_list->setHeaderLabels({"Plugin", "Version", "Status"});
        m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_list->header()->setSectionResizeMode(2, QHeaderView::Stretch);
        addGroup("Skipped", plugins, [](const ListedPlugin& each) { return !each.fault.isEmpty(); });
        addGroup("Added", plugins,
                 [](const ListedPlugin& each) { return each.fault.isEmpty() && !each.file.isEmpty(); });
        addGroup("Built in", plugins,
                 [](const ListedPlugin& each) { return each.fault.isEmpty() && each.file.isEmpty(); });

        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_list, 1);
        QLabel* details = addText(*layout, "details", {});
        details->setMinimumHeight(3 * details->fontMetrics().lineSpacing());
        details->setContentsMargins(8, 0, 8, 0);
        details->setAlignment(Qt::AlignTop);
        connect(m_list, &QTreeWidget::currentItemChanged, details, [details](const QTreeWidgetItem* item) {
            details->setText(item != nullptr ? item->data(0, Qt::UserRole).toString() : QString());
        });
        addText(
            *layout, "folders",
            QString("Plugins load at startup from %1 and the folders in TRICHORD_PLUGIN_PATH, never from a project.")
                .arg(toQString(userPluginFolder().string())))
            ->setProperty("role", "note");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        layout->addWidget(buttons);
        m_list->expandAll();
        m_list->setCurrentItem(m_list->topLevelItem(0)->child(0));
    }

private:
    static QLabel* addText(QLayout& layout, const char* id, const QString& text) {
        auto* label = new QLabel;
        label->setObjectName(id);
        label->setTextFormat(Qt::PlainText);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setWordWrap(true);
        label->setText(text);
        layout.addWidget(label);
        return label;
    }

    void addGroup(const QString& title, const std::vector<ListedPlugin>& plugins,
                  bool (*belongs)(const ListedPlugin&)) {
        const auto count = std::ranges::count_if(plugins, belongs);
        if (count == 0) {
            return;
        }
        auto* group = new QTreeWidgetItem(m_list, {QString("%1 (%2)").arg(title).arg(count)});
        QFont bold = font();
        bold.setBold(true);
        group->setFont(0, bold);
        for (const ListedPlugin& plugin : plugins) {
            if (belongs(plugin)) {
                const bool runs = plugin.fault.isEmpty();
                auto* item = new QTreeWidgetItem(group, {plugin.name, plugin.version, runs ? "Running" : plugin.fault});
                item->setIcon(2, QIcon(runs ? ":/icons/done.svg" : ":/icons/warning.svg"));
                const QString origin = plugin.file.isEmpty() ? "Part of the editor" : plugin.file;
                item->setData(0, Qt::UserRole, (origin + '\n' + plugin.fault).trimmed());
            }
        }
    }

    QTreeWidget* m_list = new QTreeWidget;
};

class PluginListPlugin : public EditorPlugin {
public:
    PluginListPlugin(const PluginHost& host, std::vector<PluginSource> sources)
        : m_host(host), m_sources(std::move(sources)) {}

    Result<> startup(EditorContext& context) override {
        // Kept here, since the user may clear the log.
        keep(context.log.added.connect([this](const LogEntry& entry) {
            if (entry.source == kPluginsLogSource) {
                m_warnings.push_back(entry.diagnostic);
            }
        }));
        keep(context.actions.add({.id = "edit.plugins",
                                  .text = "Plugins…",
                                  .menu = "&Edit",
                                  .section = 29,
                                  .help = "See which plugins are running, and why any were skipped",
                                  .run = [this, &context] { PluginsDialog(context.window, listed()).exec(); }}));
        return {};
    }

private:
    [[nodiscard]] std::vector<ListedPlugin> listed() const {
        std::vector<ListedPlugin> plugins;
        Diagnostics warnings = m_warnings;
        for (const PluginSource& source : m_sources) {
            ListedPlugin plugin{toQString(source.descriptor.name), toQString(source.descriptor.version),
                                toQString(source.file)};
            // Linked plugins have no file, and only the name in the message tells them apart.
            const auto warning = std::ranges::find_if(warnings, [&](const Diagnostic& each) {
                return each.place.file == source.file &&
                       (!source.file.empty() || (!m_host.isRunning(source.descriptor.name) &&
                                                 toQString(each.message).contains('"' + plugin.name + '"')));
            });
            if (warning != warnings.end()) {
                plugin.fault = reasonIn(*warning);
                warnings.erase(warning);
            }
            plugins.push_back(std::move(plugin));
        }
        // The rest are about descriptors and folders that were refused before they gave a name.
        for (const Diagnostic& warning : warnings) {
            const QString file = toQString(warning.place.file);
            plugins.push_back({file.section('/', -1, -1, QString::SectionSkipEmpty).remove(".plugin.json"),
                               {},
                               warning.place.line > 0 ? file + ':' + QString::number(warning.place.line) : file,
                               reasonIn(warning)});
        }
        std::ranges::stable_sort(plugins, {}, &ListedPlugin::name);
        return plugins;
    }

    static QString reasonIn(const Diagnostic& warning) {
        const QString message = toQString(warning.message);
        const QString reason = message.section("was skipped: ", 1);
        return reason.isEmpty() ? message : reason;
    }

    const PluginHost& m_host;
    std::vector<PluginSource> m_sources;
    Diagnostics m_warnings;
};

} // namespace

PluginSource pluginListPlugin(const PluginHost& host, const std::vector<PluginSource>& sources) {
    return {{"plugin_list", TRICHORD_VERSION}, {}, nullptr, [&host, sources] {
                return std::unique_ptr<EditorPlugin>(new PluginListPlugin(host, sources));
            }};
}

} // namespace trichord
