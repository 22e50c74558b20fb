#include "editor/plugins/exchange/exchange_dialogs.h"

#include "editor/api/background_job.h"
#include "importers/project/project_levels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QEventLoop>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QTextBrowser>
#include <QTimer>

namespace trichord {
namespace {

constexpr int kMillisecondsBeforeProgress = 500;
constexpr std::size_t kMostMessagesListed = 500;

QString rowOf(const Diagnostic& message) {
    constexpr std::array<const char*, 3> kMarks{"<span style='color:#9aa3b2'>Note</span>",
                                                "<span style='color:#e8c170'>Warning</span>",
                                                "<span style='color:#ffb4ae'>Error</span>"};
    QString text = toQString(message.message).toHtmlEscaped();
    if (message.place.line > 0) {
        const QString file = toQString(std::filesystem::path(message.place.file).filename().string());
        text += QString(" <span style='color:#9aa3b2'>(%1, line %2)</span>")
                    .arg(file.toHtmlEscaped(), QString::number(message.place.line));
    } else if (message.severity == Severity::Error && !message.place.file.empty()) {
        text += " <span style='color:#9aa3b2'>(" + toQString(message.place.file).toHtmlEscaped() + ")</span>";
    }
    return QString("<tr><td>") + kMarks.at(static_cast<std::size_t>(message.severity)) + "</td><td>" + text +
           "</td></tr>";
}

void showReport(EditorContext& context, const QString& title, const QString& headline, const Diagnostics& messages) {
    QDialog dialog(context.window);
    dialog.setObjectName("exchange_report");
    dialog.setWindowTitle(title);
    dialog.resize(720, messages.size() > 3 ? 400 : 240);
    auto* summary = new QLabel(headline);
    summary->setTextFormat(Qt::PlainText);
    summary->setWordWrap(true);
    QString rows;
    for (const Diagnostic& message : std::span(messages).first(std::min(messages.size(), kMostMessagesListed))) {
        rows += rowOf(message);
    }
    auto* list = new QTextBrowser;
    list->setHtml("<table cellpadding='4'>" + rows + "</table>" +
                  (messages.size() > kMostMessagesListed ? "<p>Copy List has the rest.</p>" : ""));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons->addButton("Copy List", QDialogButtonBox::ActionRole), &QPushButton::clicked, [&] {
        std::string text;
        for (const Diagnostic& message : messages) {
            text += describe(message) + '\n';
        }
        QApplication::clipboard()->setText(toQString(text));
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(summary);
    layout->addWidget(list, 1);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Close)->setDefault(true);
    buttons->button(QDialogButtonBox::Close)->setFocus();
    dialog.exec();
}

} // namespace

OptionForm::OptionForm(std::span<const ExchangeOption> options, bool importing) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    for (const ExchangeOption& option : options) {
        if (!(importing ? option.imports : option.exports)) {
            continue;
        }
        QWidget* field = nullptr;
        const QString usual = toQString(option.usual);
        if (option.choices.empty()) {
            auto* text = new QLineEdit;
            text->setPlaceholderText(usual);
            connect(text, &QLineEdit::editingFinished, this, [this] { edited(); });
            m_fields[option.key] = [text] { return text->text().trimmed(); };
            field = text;
        } else {
            auto* choice = new QComboBox;
            if (std::ranges::count(option.choices, option.usual) == 0) {
                choice->addItem(usual);
            }
            for (const std::string& each : option.choices) {
                choice->addItem(toQString(each));
            }
            choice->setCurrentText(usual);
            connect(choice, &QComboBox::currentIndexChanged, this, [this] { edited(); });
            m_fields[option.key] = [choice, usual] {
                return choice->currentText() != usual ? choice->currentText() : QString();
            };
            field = choice;
        }
        field->setObjectName(toQString(option.key));
        auto* label = new QLabel(toQString(option.help));
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(option.help.size() > 40);
        form->addRow(label, field);
    }
}

ExchangeOptions OptionForm::values() const {
    ExchangeOptions options;
    for (const auto& [key, read] : m_fields) {
        if (const QString text = read(); !text.isEmpty()) {
            options[key] = text.toStdString();
        }
    }
    return options;
}

Result<> runWithProgress(EditorContext& context, const QString& title,
                         const std::function<Result<>(const Progress&)>& work) {
    std::optional<Result<>> outcome;
    QEventLoop waiting;
    const auto finish = [&](Result<> result) {
        outcome = std::move(result);
        waiting.quit();
    };
    BackgroundJob job;
    const Registration failing = job.failed.connect([&](const std::string& cause) { finish(fail(cause)); });
    job.start(BackgroundJob::Work([&](const Progress& progress) -> std::function<void()> {
        return [&finish, result = work(progress)] { finish(result); };
    }));
    QTimer patience;
    patience.callOnTimeout(&waiting, &QEventLoop::quit);
    patience.start(kMillisecondsBeforeProgress);
    waiting.exec(QEventLoop::ExcludeUserInputEvents);
    patience.stop();
    if (!outcome) {
        QProgressDialog dialog(title + "…", "Cancel", 0, 0, context.window);
        dialog.setWindowTitle(title);
        dialog.setWindowModality(Qt::ApplicationModal);
        QObject::connect(&dialog, &QProgressDialog::canceled, &waiting, &QEventLoop::quit);
        // Escape can close it without cancelling.
        QObject::connect(&dialog, &QDialog::rejected, &waiting, &QEventLoop::quit);
        dialog.show();
        waiting.exec();
    }
    job.cancel();
    return outcome.value_or(fail(Diagnostic{Severity::Info, "Cancelled"}));
}

void reportExchange(EditorContext& context, const std::string& source, const Result<QString>& outcome,
                    Diagnostics diagnostics) {
    if (!outcome && outcome.error().severity == Severity::Info) {
        context.editing.say(toQString(outcome.error().message));
        return;
    }
    if (!outcome) {
        diagnostics.insert(diagnostics.begin(), outcome.error());
    }
    std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
    context.log.add(source, diagnostics);
    if (outcome) {
        context.log.add(source, Severity::Info, outcome->toStdString());
        context.editing.say(*outcome);
    }
    if (!diagnostics.empty()) {
        showReport(context, toQString(source),
                   outcome ? *outcome + ". Not everything was carried as it is:" : toQString(source + " failed."),
                   diagnostics);
    }
}

QString exchangeFolder(const EditorContext& context) {
    const std::filesystem::path home = homeFolderOf(context.workspace.project());
    return home.empty() ? QDir::homePath() : QDir(toQString(home.string())).absolutePath();
}

} // namespace trichord
