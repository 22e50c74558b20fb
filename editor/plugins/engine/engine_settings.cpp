#include "editor/plugins/engine/engine_settings.h"

#include "core/base/files.h"
#include "importers/bsp/engine_map_name.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kQuakeSpasm = "quakespasm";
constexpr const char* kQuakeSpasmArguments = "-basedir {base} -game {game} +map {map}";

QString textOf(const fs::path& path) {
    return QString::fromStdString(path.string());
}

/// Absolute, and without a final separator.
fs::path pathOf(QString text) {
    return QDir::cleanPath(QDir(text.replace(QRegularExpression("^~(?=/|$)"), QDir::homePath())).absolutePath())
        .toStdString();
}

/// Empty if there is none. Debian keeps games off some users' PATH.
QString findProgram(const QString& name) {
    if (name.contains('/')) {
        return textOf(pathOf(name));
    }
    const QString found = QStandardPaths::findExecutable(name);
    return found.isEmpty() ? QStandardPaths::findExecutable(name, {"/usr/games"}) : found;
}

/// With the `.lit`; an old one would not fit the new BSP, so it goes if there is none.
Result<fs::path> install(const fs::path& bsp, const fs::path& game) {
    std::error_code error;
    if (!fs::is_directory(game, error)) {
        return fail("the game folder " + game.string() + " does not exist; choose another in Engine Settings");
    }
    const fs::path installed = game / "maps" / bsp.filename();
    fs::create_directory(installed.parent_path(), error);
    for (const bool isLit : {false, true}) {
        const auto named = [&](fs::path path) { return isLit ? path.replace_extension(".lit") : path; };
        if (isLit && !fs::exists(named(bsp), error)) {
            fs::remove(named(installed), error);
        } else if (const Result<> copied = readFile(named(bsp)).and_then([&](const std::string& bytes) {
                       return writeDerivedFile(named(installed), bytes);
                   });
                   !copied) {
            return fail(copied.error());
        }
    }
    return installed;
}

Result<QString> fillIn(const QString& word, const std::map<QString, QString>& values) {
    static const QRegularExpression placeholder(R"(\{(\w+)\})");
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(word)) {
        const auto value = values.find(match.captured(1));
        if (value == values.end() || value->second.isEmpty()) {
            const char* fault = value == values.end() ? ", which is not a placeholder" : ", which needs a game folder";
            return fail("the engine's arguments use " + match.captured().toStdString() + fault +
                        "; see Engine Settings");
        }
        filled += word.mid(done, match.capturedStart() - done) + value->second;
        done = match.capturedEnd();
    }
    return filled + word.mid(done);
}

QLineEdit* addField(QFormLayout& form, const char* id, const QString& title, const QString& text,
                    const std::function<QString()>& browse = nullptr) {
    auto* row = new QHBoxLayout;
    auto* field = new QLineEdit(text);
    field->setObjectName(id);
    row->addWidget(field);
    if (browse) {
        auto* button = new QPushButton("Browse…");
        button->setAutoDefault(false);
        QObject::connect(button, &QPushButton::clicked, field, [field, browse] {
            if (const QString chosen = browse(); !chosen.isEmpty()) {
                field->setText(chosen);
            }
        });
        row->addWidget(button);
    }
    form.addRow(title, row);
    return field;
}

} // namespace

EngineSettings EngineSettings::load() {
    const QSettings settings;
    return {settings.value("engine/program").toString(),
            settings.value("engine/arguments", kQuakeSpasmArguments).toString(),
            settings.value("engine/game_folder").toString()};
}

void EngineSettings::save() const {
    QSettings settings;
    settings.setValue("engine/program", program);
    settings.setValue("engine/arguments", arguments);
    settings.setValue("engine/game_folder", gameFolder);
}

bool EngineSettings::edit(QWidget* parent) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Engine Settings");
    dialog.setMinimumWidth(600);
    auto& form = *new QFormLayout(&dialog);
    QLineEdit* programField = addField(form, "program", "Program", program.isEmpty() ? kQuakeSpasm : program,
                                       [&] { return QFileDialog::getOpenFileName(&dialog, "Program"); });
    QLineEdit* gameField = addField(form, "game_folder", "Game folder", gameFolder,
                                    [&] { return QFileDialog::getExistingDirectory(&dialog, "Game Folder"); });
    gameField->setPlaceholderText("Such as quake/id1. Its maps folder gets the .bsp and .lit");
    QLineEdit* argumentsField = addField(form, "arguments", "Arguments", arguments);
    auto* help = new QLabel("<table cellspacing=3>"
                            "<tr><td><b>{bsp}</b><td>the BSP file's path"
                            "<tr><td><b>{map}</b><td>its name, without .bsp"
                            "<tr><td><b>{folder}</b> &nbsp;<td>the folder that holds it"
                            "<tr><td><b>{game}</b><td>the game folder's name"
                            "<tr><td><b>{base}</b><td>the folder that holds the game folder</table>");
    help->setProperty("role", "note");
    form.addRow("", help);
    auto* missing = new QLabel;
    form.addRow("", missing);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form.addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    const auto showWhetherComplete = [&] {
        const bool lacksGame = gameField->text().trimmed().isEmpty() &&
                               argumentsField->text().contains(QRegularExpression(R"(\{(game|base)\})"));
        missing->setText(lacksGame ? "These arguments need a game folder." : "");
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!lacksGame && !programField->text().trimmed().isEmpty());
    };
    for (const QLineEdit* field : {programField, gameField, argumentsField}) {
        QObject::connect(field, &QLineEdit::textChanged, buttons, showWhetherComplete);
    }
    showWhetherComplete();
    if (dialog.exec() != QDialog::Accepted) {
        return false;
    }
    *this = {programField->text().trimmed(), argumentsField->text(), gameField->text().trimmed()};
    return true;
}

Result<EngineCommand> prepareEngine(const EngineSettings& settings, const fs::path& bsp) {
    EngineCommand command{findProgram(settings.program)};
    if (command.program.isEmpty()) {
        return fail("cannot start " + settings.program.toStdString() + ": it is not on the PATH; see Engine Settings");
    }
    if (const Result<> named = checkEngineMapName(bsp.stem().string()); !named) {
        return fail(named.error().message, {bsp.string()});
    }
    fs::path map = pathOf(textOf(bsp));
    fs::path game;
    if (!settings.gameFolder.isEmpty()) {
        game = pathOf(settings.gameFolder);
        const Result<fs::path> installed = install(map, game);
        if (!installed) {
            return fail(installed.error());
        }
        map = *installed;
    }
    const std::map<QString, QString> values{{"bsp", textOf(map)},
                                            {"map", textOf(map.stem())},
                                            {"folder", textOf(map.parent_path())},
                                            {"game", textOf(game.filename())},
                                            {"base", textOf(game.parent_path())}};
    for (const QString& word : QProcess::splitCommand(settings.arguments)) {
        const Result<QString> filled = fillIn(word, values);
        if (!filled) {
            return fail(filled.error());
        }
        command.arguments << *filled;
    }
    command.workingFolder =
        textOf(game.empty() ? fs::path(command.program.toStdString()).parent_path() : game.parent_path());
    return command;
}

} // namespace trichord
