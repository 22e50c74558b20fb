#include "editor/plugins/exchange/export_dialog.h"

#include "editor/plugins/exchange/exchange_dialogs.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/paths/file_finder.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace trichord {
namespace {

namespace fs = std::filesystem;

QLabel* makeNote() {
    auto* note = new QLabel;
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    return note;
}

/// As a shell would take it.
QString withHomeExpanded(const QString& typed) {
    return typed == "~" || typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed;
}

class ExportDialog : public QDialog {
public:
    ExportDialog(EditorContext& context, std::span<const ExportTarget> targets, const QString& first)
        : QDialog(context.window), m_targets(targets), m_folder(exchangeFolder(context)) {
        setObjectName("export");
        resize(800, 420);
        m_path->setObjectName("path");
        m_note->setObjectName("note");
        m_list->setFixedWidth(230);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_export = buttons->addButton("Export", QDialogButtonBox::AcceptRole);
        m_export->setDefault(true);
        auto* browse = new QPushButton("Browse…");
        browse->setAutoDefault(false);
        auto* place = new QHBoxLayout;
        place->addWidget(m_placeLabel);
        place->addWidget(m_path, 1);
        place->addWidget(browse);
        m_page->setSpacing(12);
        m_page->addWidget(m_help);
        m_page->addStretch(1);
        m_page->addLayout(place);
        m_page->addWidget(m_note);
        m_page->addWidget(buttons);
        auto* layout = new QHBoxLayout(this);
        layout->setSpacing(16);
        layout->addWidget(m_list);
        layout->addLayout(m_page, 1);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(browse, &QPushButton::clicked, this, [this] { browseForPath(); });
        connect(m_path, &QLineEdit::textChanged, this, [this] { describePath(); });
        connect(m_list, &QListWidget::currentRowChanged, this, [this] { showTarget(); });
        listTargets(first);
        m_path->setFocus();
    }

    [[nodiscard]] const ExportTarget& target() const {
        return m_targets[m_list->currentItem()->data(Qt::UserRole).toInt()];
    }
    [[nodiscard]] ExchangeOptions options() const {
        ExchangeOptions values = m_form->values();
        if (const auto base = values.find(kBaseFileOption); base != values.end()) {
            base->second = wholePathOf(toQString(base->second)).string();
        }
        return values;
    }

    /// With the format's extension, if it was typed without.
    [[nodiscard]] fs::path path() const {
        const fs::path typed = wholePathOf(m_path->text());
        const std::vector<std::string>& extensions = target().extensions;
        const bool complete = extensions.empty() || std::ranges::any_of(extensions, [&](const auto& each) {
                                  return hasExtension(typed, each);
                              });
        return complete ? typed : fs::path(typed.string() + extensions.front());
    }

private:
    [[nodiscard]] fs::path wholePathOf(const QString& typed) const {
        return QDir::cleanPath(m_folder.absoluteFilePath(withHomeExpanded(typed.trimmed()))).toStdString();
    }

    void listTargets(const QString& first) {
        QListWidgetItem* offered = nullptr;
        for (std::size_t index = 0; index < m_targets.size(); ++index) {
            const ExportTarget& each = m_targets[index];
            if (index == 0 || each.group != m_targets[index - 1].group) {
                auto* heading = new QListWidgetItem(each.group, m_list);
                heading->setFlags(Qt::NoItemFlags);
                heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
                heading->setSizeHint({0, fontMetrics().height() * (index == 0 ? 3 : 4) / 2});
            }
            auto* item = new QListWidgetItem("   " + each.title, m_list);
            item->setData(Qt::UserRole, static_cast<int>(index));
            offered = each.title == first ? item : offered;
        }
        m_list->setCurrentItem(offered != nullptr ? offered : m_list->item(1));
    }

    void showTarget() {
        m_help->setText(target().help);
        m_placeLabel->setText(target().extensions.empty() ? "Folder" : "File");
        delete m_form;
        m_form = new OptionForm(target().options, false);
        m_page->insertWidget(1, m_form);
        m_edits = m_form->edited.connect([this] { offerPath(); });
        if (auto* base = m_form->findChild<QLineEdit*>(kBaseFileOption)) {
            connect(base->addAction(QIcon(":/icons/open.svg"), QLineEdit::TrailingPosition), &QAction::triggered, this,
                    [this, base] { base->setText(QFileDialog::getOpenFileName(this, "Start From", m_folder.path())); });
        }
        m_offered = m_path->text();
        offerPath();
    }

    /// Leaves alone a path that the user has changed.
    void offerPath() {
        const ExchangeOptions chosen = options();
        const QString stem = chosen.contains("table") ? toQString(chosen.at("table")) : target().stem;
        if (m_path->text() == m_offered) {
            m_offered = m_folder.absoluteFilePath(
                stem + (target().extensions.empty() ? QString() : toQString(target().extensions.front())));
            m_path->setText(m_offered);
        }
        describePath();
    }

    void describePath() {
        const bool wantsFolder = target().extensions.empty();
        const bool exists = wantsFolder ? isFolder(path()) : isFile(path());
        const bool clashes = wantsFolder ? isFile(path()) : isFolder(path());
        const bool updates = target().updates && !options().contains(kBaseFileOption);
        const QString name = toQString(path().filename().string());
        m_export->setEnabled(!clashes && !m_path->text().trimmed().isEmpty());
        m_export->setText(!exists || wantsFolder ? "Export" : (updates ? "Update" : "Replace"));
        m_note->setText(clashes   ? name + (wantsFolder ? " is a file; name a folder." : " is a folder; name a file.")
                        : !exists ? " "
                        : wantsFolder
                            ? name + " exists. Files in it with the same names will be replaced."
                            : name + (updates ? " exists, and will be updated." : " exists, and will be replaced."));
    }

    void browseForPath() {
        const QString chosen = target().extensions.empty()
                                   ? QFileDialog::getExistingDirectory(this, "Export To", m_path->text())
                                   : QFileDialog::getSaveFileName(
                                         this, "Export To", m_path->text(),
                                         toQString(dialogFilterOf(target().title.toStdString(), target().extensions)),
                                         nullptr, QFileDialog::DontConfirmOverwrite);
        if (!chosen.isEmpty()) {
            m_path->setText(chosen);
        }
    }

    std::span<const ExportTarget> m_targets;
    QDir m_folder;
    QString m_offered;
    QListWidget* m_list = new QListWidget;
    QVBoxLayout* m_page = new QVBoxLayout;
    QLabel* m_help = makeNote();
    QLabel* m_note = makeNote();
    QLabel* m_placeLabel = new QLabel;
    QLineEdit* m_path = new QLineEdit;
    QPushButton* m_export = nullptr;
    OptionForm* m_form = nullptr;
    Registration m_edits;
};

} // namespace

void chooseAndExport(EditorContext& context, const QString& title, std::span<const ExportTarget> targets,
                     const QString& first) {
    ExportDialog dialog(context, targets, first);
    dialog.setWindowTitle(title);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const ExportTarget& target = dialog.target();
    const fs::path path = dialog.path();
    const ExchangeOptions options = dialog.options();
    Diagnostics messages;
    PendingFiles files;
    const Result<> made = runWithProgress(context, "Exporting", [&](const Progress& progress) {
        return target.files({path, options, progress}, messages).map([&](PendingFiles all) { files = std::move(all); });
    });
    const Result<QString> outcome = made.and_then([&] { return writeFiles(files); }).map([&](const auto& written) {
        const QString where = toQString(path.string());
        return written.size() == 1         ? "Wrote " + where
               : target.extensions.empty() ? QString("Wrote %1 files in ").arg(written.size()) + where
                                           : "Wrote " + where + QString(" and %1 beside it").arg(written.size() - 1);
    });
    reportExchange(context, "Export", outcome, messages);
}

} // namespace trichord
