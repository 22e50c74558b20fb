#include "editor/plugins/exchange/table_import.h"

#include "core/model/table_columns.h"
#include "editor/api/shown_table.h"
#include "editor/plugins/exchange/exchange_dialogs.h"
#include "importers/exchange/row_exchange.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include <array>

namespace trichord {
namespace {

constexpr int kMostChangesListed = 2000;
constexpr int kMostMessagesListed = 4;

/// The table that the file is named after, or that has most of its columns; else "generic".
std::string guessTable(const EditorContext& context, const std::filesystem::path& file, const std::string& likely) {
    const Tables& tables = context.workspace.tables();
    if (const Table* named = tables.table(file.stem().string())) {
        return named->name();
    }
    Diagnostics ignored;
    const Result<Table> read = context.core.formats().readTable(file, "generic", ignored);
    const std::vector<std::string> columns = read ? ownColumnNames(*read) : std::vector<std::string>();
    std::string best = read ? "generic" : likely;
    std::size_t bestScore = columns.size() + 1;
    for (const Table& table : tables.all()) {
        const std::vector<std::string> own = ownColumnNames(table);
        const std::size_t known = std::ranges::count_if(columns, [&](const std::string& name) {
            return table.schema().find(name) != nullptr || std::ranges::count(own, name) > 0;
        });
        if (const std::size_t score = 2 * known + (table.name() == likely ? 1 : 0); known > 0 && score >= bestScore) {
            best = table.name();
            bestScore = score + 1;
        }
    }
    return best;
}

Result<> applyImports(Tables& tables, std::span<const ImportPlan> plans) {
    for (const ImportPlan& plan : plans) {
        if (Result<> applied = applyImport(tables, plan); !applied) {
            return applied;
        }
    }
    return {};
}

QString summaryOf(std::span<const ImportPlan> plans) {
    QStringList parts;
    for (const ImportPlan& plan : plans) {
        parts << toQString(plan.table.name() + ": " + summarizeChanges(plan.changes));
    }
    return parts.join("; ");
}

class ImportDialog : public QDialog {
public:
    ImportDialog(EditorContext& context, std::filesystem::path file, const ExchangeFormat* format)
        : QDialog(context.window), m_context(context), m_file(std::move(file)), m_format(format),
          m_options(new OptionForm(format != nullptr ? format->options : std::vector<ExchangeOption>(), true)) {
        setWindowTitle("Import " + toQString(m_file.filename().string()));
        resize(720, 460);
        listTargets();
        m_changes->setHeaderLabels({"Row", "Column", "Now", "After the import"});
        m_changes->setRootIsDecorated(false);
        m_changes->setUniformRowHeights(true);
        m_changes->setAlternatingRowColors(true);
        m_changes->header()->setSectionResizeMode(QHeaderView::Stretch);
        m_changes->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        QPalette visibleBox = m_replace->palette();
        visibleBox.setColor(QPalette::Base, QColor(0x484d58));
        m_replace->setPalette(visibleBox);
        m_summary->setObjectName("summary");
        m_summary->setWordWrap(true);
        m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_import = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
        m_import->setObjectName("import");
        m_import->setDefault(true);

        auto* choices = new QHBoxLayout;
        choices->addWidget(new QLabel("Into"));
        choices->addWidget(m_target);
        choices->addSpacing(16);
        choices->addWidget(m_replace, 1);
        auto* layout = new QVBoxLayout(this);
        layout->addLayout(choices);
        layout->addWidget(m_options);
        layout->addWidget(m_changes, 1);
        layout->addWidget(m_summary);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_target, &QComboBox::currentIndexChanged, this, [this] { preview(); });
        connect(m_replace, &QCheckBox::toggled, this, [this] { preview(); });
        m_edits = m_options->edited.connect([this] { preview(); });
        m_reloads = context.workspace.tablesChanged.connect([this] { preview(); });
        preview();
    }

    std::vector<ImportPlan> plans;
    Diagnostics messages;

private:
    void listTargets() {
        const Workspace& workspace = m_context.workspace;
        if (m_format != nullptr) {
            m_target->addItem("Every table that it has rows for", "");
        }
        for (const Table& table : workspace.tables().all()) {
            if (m_format == nullptr || !table.isGeneric()) {
                m_target->addItem(toQString(table.name()), toQString(table.name()));
            }
        }
        if (m_format != nullptr) {
            return;
        }
        if (workspace.tables().table(m_file.stem().string()) == nullptr) {
            m_target->addItem(QString("A new table, %1").arg(toQString(m_file.stem().string())), "generic");
        }
        const std::string likely = shownTableOf(m_context);
        m_target->setCurrentIndex(m_target->findData(toQString(guessTable(m_context, m_file, likely))));
    }

    Result<std::vector<ImportPlan>> readPlans(const Tables& tables) {
        const ImportOptions choice{m_target->currentData().toString().toStdString(), m_replace->isChecked()};
        if (m_format != nullptr) {
            return planImports(*m_format, tables, m_file, choice, m_options->values(), messages);
        }
        return planImport(tables, m_file, choice, m_context.core.formats(), messages).map([](const ImportPlan& plan) {
            return std::vector{plan};
        });
    }

    void preview() {
        const Tables& tables = m_context.workspace.tables();
        messages.clear();
        m_changes->clear();
        Tables after = tables;
        const Result<std::vector<ImportPlan>> planned = readPlans(tables);
        const Result<> applied = planned.and_then([&](const auto& all) { return applyImports(after, all); });
        plans = applied ? *planned : std::vector<ImportPlan>();
        m_import->setEnabled(std::ranges::any_of(plans, [&](const ImportPlan& plan) {
            return plan.isNew || !sameRows(plan.table, *tables.table(plan.table.name()));
        }));
        if (!applied) {
            m_summary->setText("<b style='color:#ffb4ae'>Nothing can be imported.</b><br>" + lineOf(applied.error()));
            return;
        }
        std::ranges::move(newProblems(tables, after), std::back_inserter(messages));
        for (const ImportPlan& plan : plans) {
            list(plan.changes, plans.size() > 1 ? toQString(plan.table.name()) + ": " : "");
        }
        QString text = "<b>" + summaryOf(plans).toHtmlEscaped() + ".</b>";
        for (const Diagnostic& each :
             std::span(messages).first(std::min<std::size_t>(messages.size(), kMostMessagesListed))) {
            text += "<br><span style='color:#e8c170'>" + lineOf(each) + "</span>";
        }
        m_summary->setText(text +
                           (messages.size() > kMostMessagesListed ? "<br>The rest are listed after the import." : ""));
    }

    static QString lineOf(const Diagnostic& message) {
        return (message.place.line > 0 ? QString("Line %1: ").arg(message.place.line) : QString()) +
               toQString(message.message).left(400).toHtmlEscaped();
    }

    void list(std::span<const RowChange> changes, const QString& prefix) {
        const auto add = [&](const RowChange& change, const QString& column, const QString& now, const QString& then) {
            auto* item = new QTreeWidgetItem(m_changes, {prefix + toQString(change.row), column, now, then});
            constexpr std::array<QRgb, 3> kColours{0x7fd1a0, 0xe8c170, 0xffb4ae};
            item->setForeground(3, QColor(kColours.at(static_cast<std::size_t>(change.fate))));
            item->setToolTip(2, "<p>" + now.toHtmlEscaped() + "</p>");
            item->setToolTip(3, "<p>" + then.toHtmlEscaped() + "</p>");
        };
        for (const RowChange& change : changes) {
            if (m_changes->topLevelItemCount() >= kMostChangesListed) {
                m_changes->addTopLevelItem(new QTreeWidgetItem(QStringList("… and more")));
                return;
            }
            if (change.cells.empty()) {
                add(change, {}, {}, change.fate == RowFate::Added ? "added" : "removed");
            }
            for (const auto& [column, before, after] : innermostChanges(change.cells)) {
                add(change, toQString(column), toQString(formatValue(before)), toQString(formatValue(after)));
            }
        }
    }

    EditorContext& m_context;
    std::filesystem::path m_file;
    const ExchangeFormat* m_format;
    OptionForm* m_options;
    QComboBox* m_target = new QComboBox;
    QCheckBox* m_replace = new QCheckBox("Remove the rows that the file lacks");
    QTreeWidget* m_changes = new QTreeWidget;
    QLabel* m_summary = new QLabel;
    QPushButton* m_import = nullptr;
    Registration m_edits;
    Registration m_reloads;
};

} // namespace

void previewImport(EditorContext& context, const std::filesystem::path& file, const ExchangeFormat* format) {
    std::vector<ImportPlan> plans;
    Diagnostics messages;
    if (ImportDialog dialog(context, file, format); dialog.exec() == QDialog::Accepted) {
        plans = dialog.plans;
        messages = dialog.messages;
    }
    if (plans.empty()) {
        return;
    }
    const Result<> applied = context.workspace.document().edit(
        "Import " + file.filename().string(), [&](Project& draft) { return applyImports(draft.tables, plans); });
    if (const ImportPlan& first = plans.front(); applied && first.table.size() > 0) {
        const bool stays = !first.changes.empty() && first.changes.front().fate != RowFate::Removed;
        context.showCell({first.table.name(), stays ? first.changes.front().row : first.table.rows().front()->name});
    }
    // The preview has shown a short list already.
    if (messages.size() <= kMostMessagesListed) {
        context.log.add("Import", std::exchange(messages, {}));
    }
    reportExchange(context, "Import", applied.map([&] { return summaryOf(plans); }), messages);
}

} // namespace trichord
