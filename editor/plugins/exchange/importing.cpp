#include "editor/plugins/exchange/importing.h"

#include "editor/plugins/exchange/exchange_dialogs.h"
#include "editor/plugins/exchange/export_dialog.h"
#include "editor/plugins/exchange/table_import.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/exchange/level_exchange.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_json.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr int kOpenInstead = QDialog::Accepted + 1;

bool isProject(const fs::path& path) {
    return path.filename() == kProjectFileName || isFile(path / kProjectFileName);
}

void openInstead(EditorContext& context, const fs::path& path) {
    if (std::ranges::all_of(context.closeGuards.items(), [](const auto& guard) { return (*guard)(); })) {
        if (const Result<> opened = context.open(path); !opened) {
            reportExchange(context, "Open", fail(opened.error()), {});
        }
    }
}

/// Returns the dialog's result, and its options.
std::pair<int, ExchangeOptions> askHowToImport(EditorContext& context, const fs::path& file,
                                               const ExchangeFormat* format) {
    QDialog dialog(context.window);
    dialog.setObjectName("import_level");
    dialog.setWindowTitle("Import " + toQString(file.filename().string()));
    dialog.setMinimumWidth(520);
    const bool opens = context.core.formats().find(file, Capability::ReadLevel).has_value();
    auto* form = new OptionForm(format != nullptr ? format->options : std::vector<ExchangeOption>(), true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* add = buttons->addButton("Add to This Level", QDialogButtonBox::AcceptRole);
    if (opens) {
        QPushButton* open = buttons->addButton("Open Instead", QDialogButtonBox::ActionRole);
        open->setObjectName("open");
        open->setToolTip("Close this level and open that one, at its usual scale");
        QObject::connect(open, &QPushButton::clicked, &dialog, [&dialog] { dialog.done(kOpenInstead); });
    }
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->setSpacing(12);
    layout->addWidget(new QLabel(opens ? "Its brushes and entities are added where the file has them, and selected."
                                       : "The mesh must be closed. It becomes brushes, which are added and selected."));
    layout->addWidget(form);
    layout->addWidget(buttons);
    // With no options, the focus would otherwise start on Cancel, which would then take Return.
    add->setDefault(true);
    add->setFocus();
    const int answer = dialog.exec();
    return {answer, form->values()};
}

void importLevelFile(EditorContext& context, const fs::path& file, std::span<const ExchangeFormat> exchanges) {
    const auto answer = askHowToImport(context, file, findExchangeFormat(exchanges, file, Exchange::ImportLevel));
    if (answer.first == kOpenInstead) {
        openInstead(context, file);
    }
    if (answer.first != QDialog::Accepted) {
        return;
    }
    Diagnostics messages;
    Level imported;
    Selection added;
    const std::size_t brushes = context.workspace.level().brushes.size();
    const Result<> done =
        runWithProgress(context, "Importing", [&](const Progress& progress) {
            return importLevel(file, context.core.formats(), exchanges, answer.second, messages, progress)
                .map([&](Level level) { imported = std::move(level); });
        }).and_then([&] {
            return context.workspace.document().edit("Import " + file.filename().string(), [&](Project& draft) {
                return addImportedLevel(draft.level, imported, context.editing.scope().container(draft.level), messages)
                    .map([&](Selection selection) { added = std::move(selection); });
            });
        });
    if (done) {
        context.workspace.select(std::move(added));
        context.frameSelection();
    }
    const std::size_t count = context.workspace.level().brushes.size() - brushes;
    reportExchange(context, "Import", done.map([&] {
        return QString("Imported %1, with %2 %3")
            .arg(toQString(file.filename().string()), QString::number(count), count == 1 ? "brush" : "brushes");
    }),
                   messages);
}

/// With one for all of them first.
fs::path chooseFile(EditorContext& context, const QString& title, std::initializer_list<Capability> capabilities,
                    std::initializer_list<Exchange> exchanges) {
    QStringList filters;
    QStringList patterns;
    const auto add = [&](const std::string& name, const std::vector<std::string>& extensions) {
        filters << toQString(dialogFilterOf(name, extensions));
        for (const std::string& extension : extensions) {
            patterns << "*" + toQString(extension);
        }
    };
    for (const Capability capability : capabilities) {
        for (const FormatHandle& format : context.core.formats().all(capability)) {
            add(format->name, format->extensions);
        }
    }
    for (const ExchangeFormat& format : context.core.exchangeFormats()) {
        if (std::ranges::any_of(exchanges, [&](Exchange each) { return canExchange(format, each); })) {
            add(format.name, format.extensions);
        }
    }
    filters.removeDuplicates();
    patterns.removeDuplicates();
    filters.prepend("Every known format (" + patterns.join(' ') + ")");
    return QFileDialog::getOpenFileName(context.window, title, exchangeFolder(context), filters.join(";;"))
        .toStdString();
}

bool holdsTables(const EditorContext& context, const fs::path& file, std::span<const ExchangeFormat> exchanges) {
    return context.core.formats().find(file, Capability::ReadTable) ||
           findExchangeFormat(exchanges, file, Exchange::ImportTables) != nullptr;
}

} // namespace

bool canImportFile(const EditorContext& context, const fs::path& file) {
    const std::vector<ExchangeFormat> exchanges = context.core.exchangeFormats();
    return isProject(file) || holdsTables(context, file, exchanges) ||
           canImportLevel(file, context.core.formats(), exchanges) ||
           findExchangeFormat(exchanges, file, Exchange::Convert) != nullptr;
}

void importFile(EditorContext& context, const fs::path& file) {
    const std::vector<ExchangeFormat> exchanges = context.core.exchangeFormats();
    if (isProject(file)) {
        openInstead(context, file);
    } else if (holdsTables(context, file, exchanges)) {
        previewImport(context, file, findExchangeFormat(exchanges, file, Exchange::ImportTables));
    } else if (canImportLevel(file, context.core.formats(), exchanges)) {
        importLevelFile(context, file, exchanges);
    } else if (const std::vector<ExportTarget> targets = conversionTargetsOf(context, file); !targets.empty()) {
        chooseAndExport(context, "Convert " + toQString(file.filename().string()), targets);
    } else {
        reportExchange(context, "Import", fail("no format reads a file of this kind", {file.string()}), {});
    }
}

void chooseAndImport(EditorContext& context, bool tablesOnly) {
    const fs::path file = tablesOnly
                              ? chooseFile(context, "Import Table", {Capability::ReadTable}, {Exchange::ImportTables})
                              : chooseFile(context, "Import", {Capability::ReadLevel, Capability::ReadTable},
                                           {Exchange::ImportLevel, Exchange::ImportTables});
    if (!file.empty()) {
        importFile(context, file);
    }
}

void chooseAndConvert(EditorContext& context) {
    if (const fs::path file = chooseFile(context, "Convert a File", {}, {Exchange::Convert}); !file.empty()) {
        importFile(context, file);
    }
}

} // namespace trichord
