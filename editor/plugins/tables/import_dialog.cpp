#include "editor/plugins/tables/import_dialog.h"

#include "core/model/table_columns.h"
#include "importers/project/table_exchange.h"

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

class ImportDialog : public QDialog {
public:
    ImportDialog(EditorContext& context, std::filesystem::path file, const std::string& likely)
        : QDialog(context.window), m_context(context), m_file(std::move(file)) {
        setWindowTitle("Import " + toQString(m_file.filename().string()));
        resize(720, 460);
        for (const Table& table : context.workspace.tables().all()) {
            m_target->addItem(toQString(table.name()), toQString(table.name()));
        }
        if (context.workspace.tables().table(m_file.stem().string()) == nullptr) {
            m_target->addItem(QString("A new table, %1").arg(toQString(m_file.stem().string())), "generic");
        }
        m_target->setCurrentIndex(m_target->findData(toQString(guessTable(context, m_file, likely))));
        m_changes->setHeaderLabels({"Row", "Column", "Now", "After the import"});
        m_changes->setRootIsDecorated(false);
        m_changes->setUniformRowHeights(true);
        m_changes->setAlternatingRowColors(true);
        m_changes->header()->setSectionResizeMode(QHeaderView::Stretch);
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
        layout->addWidget(m_changes, 1);
        layout->addWidget(m_summary);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_target, &QComboBox::currentIndexChanged, this, [this] { preview(); });
        connect(m_replace, &QCheckBox::toggled, this, [this] { preview(); });
        m_reloads = context.workspace.tablesChanged.connect([this] { preview(); });
        preview();
    }

    std::optional<ImportPlan> plan;
    Diagnostics messages;

private:
    void preview() {
        const Tables& tables = m_context.workspace.tables();
        messages.clear();
        m_changes->clear();
        Tables after = tables;
        const Result<ImportPlan> planned =
            planImport(tables, m_file, {m_target->currentData().toString().toStdString(), m_replace->isChecked()},
                       m_context.core.formats(), messages);
        const Result<> applied = planned.and_then([&](const ImportPlan& each) { return applyImport(after, each); });
        plan = applied ? std::optional(*planned) : std::nullopt;
        m_import->setEnabled(applied &&
                             (planned->isNew || !sameRows(planned->table, *tables.table(planned->table.name()))));
        if (!applied) {
            m_summary->setText("<b style='color:#ffb4ae'>Nothing can be imported.</b><br>" + lineOf(applied.error()));
            return;
        }
        std::ranges::move(newProblems(tables, after), std::back_inserter(messages));
        list(planned->changes);
        QString text = "<b>" + toQString(summarizeChanges(planned->changes)) + ".</b>";
        for (const Diagnostic& each :
             std::span(messages).first(std::min<std::size_t>(messages.size(), kMostMessagesListed))) {
            text += "<br><span style='color:#e8c170'>" + lineOf(each) + "</span>";
        }
        m_summary->setText(text + (messages.size() > kMostMessagesListed ? "<br>The Log will list the rest." : ""));
    }

    static QString lineOf(const Diagnostic& message) {
        return (message.place.line > 0 ? QString("Line %1: ").arg(message.place.line) : QString()) +
               toQString(message.message).left(400).toHtmlEscaped();
    }

    void list(std::span<const RowChange> changes) {
        const auto add = [&](const RowChange& change, const QString& column, const QString& now, const QString& then) {
            auto* item = new QTreeWidgetItem(m_changes, {toQString(change.row), column, now, then});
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
            for (const auto& [column, before, after] : change.cells) {
                add(change, toQString(column), toQString(formatValue(before)), toQString(formatValue(after)));
            }
        }
    }

    EditorContext& m_context;
    std::filesystem::path m_file;
    QComboBox* m_target = new QComboBox;
    QCheckBox* m_replace = new QCheckBox("Remove the rows that the file lacks");
    QTreeWidget* m_changes = new QTreeWidget;
    QLabel* m_summary = new QLabel;
    QPushButton* m_import = nullptr;
    Registration m_reloads;
};

} // namespace

std::optional<std::string> previewImport(EditorContext& context, const std::filesystem::path& file,
                                         const std::string& likelyTable) {
    std::optional<ImportPlan> plan;
    if (ImportDialog dialog(context, file, likelyTable); dialog.exec() == QDialog::Accepted) {
        plan = dialog.plan;
        context.log.add("Import", dialog.messages);
    }
    if (!plan) {
        return std::nullopt;
    }
    const Result<> applied = context.workspace.document().edit(
        "Import " + file.filename().string(), [&](Project& draft) { return applyImport(draft.tables, *plan); });
    context.log.add("Import", applied ? Severity::Info : Severity::Error,
                    applied ? plan->table.name() + ": " + summarizeChanges(plan->changes) : applied.error().message);
    return applied ? std::optional(plan->table.name()) : std::nullopt;
}

} // namespace trichord
