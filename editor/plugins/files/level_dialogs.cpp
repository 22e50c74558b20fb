#include "editor/plugins/files/level_dialogs.h"

#include "core/model/project_settings.h"
#include "editor/plugins/files/file_prompts.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_levels.h"
#include "importers/project/project_tables.h"
#include "importers/starter/starter_project.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QStandardPaths>

namespace trichord {
namespace {

namespace fs = std::filesystem;

struct TemplateText {
    LevelTemplate kind;
    const char* id;
    const char* title;
    const char* help;
};

constexpr std::array kTemplateTexts{
    TemplateText{LevelTemplate::EmptySolid, "solid", "Empty Solid", "Endless rock. Carve rooms out of it."},
    TemplateText{LevelTemplate::QuakeRoom, "quake", "Quake Room", "Six walls, a start and a light."},
    TemplateText{LevelTemplate::TwoRooms, "rooms", "Two Rooms", "A tunnel and a robot, ready to fly."}};

/// Stays open, showing why, until `create` gives something to open.
class CreationDialog : public QDialog {
public:
    CreationDialog(EditorContext& context, const QString& title) : QDialog(context.window), m_context(context) {
        setWindowTitle(title);
        setMinimumWidth(480);
    }

    void run(const std::function<Result<fs::path>()>& create) {
        auto* refusal = new QLabel;
        refusal->setObjectName("refusal");
        refusal->setProperty("role", "refusal");
        refusal->setTextFormat(Qt::PlainText);
        refusal->setWordWrap(true);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setText("Create");
        form->addRow(refusal);
        form->addRow(buttons);
        refusal->hide();
        Result<fs::path> made;
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [&] {
            if (made = create(); made) {
                accept();
            } else {
                refusal->setText(toQString(describe(made.error())));
                refusal->show();
                adjustSize();
            }
        });
        if (exec() == Accepted) {
            openInPlaceOfWork(m_context, *made);
        }
    }

    QFormLayout* form = new QFormLayout(this);

private:
    EditorContext& m_context;
};

QString freeProjectFolder() {
    const QString stem = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Trichord/project-";
    int number = 1;
    while (QFileInfo::exists(stem + QString::number(number))) {
        ++number;
    }
    return stem + QString::number(number);
}

void listProjectLevels(QListWidget& list, const Project& project, const std::vector<fs::path>& levels) {
    list.clear();
    const fs::path first = locateInProject(*project.settings, project.settings->level);
    for (const fs::path& level : levels) {
        std::error_code absent;
        const bool isOpen = fs::equivalent(level, project.level.file, absent);
        auto* item = new QListWidgetItem(
            QIcon(fs::equivalent(level, first, absent) ? ":/icons/start.svg" : ":/icons/layer.svg"),
            toQString(level.lexically_proximate(homeFolderOf(project)).string()) + (isOpen ? "  (open)" : ""), &list);
        if (isOpen) {
            list.setCurrentItem(item);
        }
    }
}

} // namespace

std::vector<ProjectTemplate> projectTemplates() {
    std::vector<ProjectTemplate> templates;
    templates.reserve(kTemplateTexts.size() + 2);
    for (const TemplateText& each : kTemplateTexts) {
        templates.push_back({each.id, each.title, each.help,
                             [kind = each.kind](const fs::path& folder) { return createProject(folder, kind); }});
    }
    for (const auto& [name, title, help] :
         {std::array{"mine", "Sample Mine", "A whole level, with robots and scenarios."},
          std::array{"mesa", "Sample Mesa", "An airfield among mountains, with a jet to fly."}}) {
        if (const std::optional<fs::path> sample = findSample(name)) {
            templates.push_back(
                {name, title, help, [sample](const fs::path& folder) { return copyProject(*sample, folder); }});
        }
    }
    return templates;
}

void askForNewProject(EditorContext& context, const ProjectTemplate& chosen) {
    CreationDialog dialog(context, "New Project: " + chosen.title);
    auto* folder = new QLineEdit(freeProjectFolder());
    QAction* browse = folder->addAction(QIcon(":/icons/open.svg"), QLineEdit::TrailingPosition);
    browse->setToolTip("Choose the folder");
    QObject::connect(browse, &QAction::triggered, &dialog, [&] {
        if (const QString found = QFileDialog::getExistingDirectory(&dialog, "Project Folder"); !found.isEmpty()) {
            folder->setText(found);
        }
    });
    dialog.form->addRow("Folder", folder);
    folder->selectAll();
    dialog.run([&]() -> Result<fs::path> {
        QString typed = folder->text().trimmed();
        const fs::path path = (typed.startsWith("~/") ? typed.replace(0, 1, QDir::homePath()) : typed).toStdString();
        if (!path.is_absolute()) {
            return fail("give the folder's whole path");
        }
        return chosen.create(path).map([&](const auto&) { return fs::path(path); });
    });
}

void askForNewLevel(EditorContext& context) {
    CreationDialog dialog(context, "New Level");
    auto* name = new QLineEdit;
    auto* kind = new QComboBox;
    for (const TemplateText& each : kTemplateTexts) {
        kind->addItem(each.title);
    }
    dialog.form->addRow("Name", name);
    dialog.form->addRow("Template", kind);
    dialog.run([&] {
        return createLevel(context.workspace.project(), name->text().toStdString(),
                           kTemplateTexts.at(kind->currentIndex()).kind);
    });
}

void chooseProjectLevel(EditorContext& context) {
    Workspace& workspace = context.workspace;
    const std::vector<fs::path> levels = levelsOf(workspace.project(), context.core.formats());
    QDialog dialog(context.window);
    dialog.setWindowTitle("Levels");
    dialog.resize(460, 340);
    auto* list = new QListWidget;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    QPushButton* add = buttons->addButton("New…", QDialogButtonBox::ActionRole);
    QPushButton* first = buttons->addButton("Start With This", QDialogButtonBox::ActionRole);
    first->setObjectName("first");
    first->setToolTip("Open this level when the project is opened");
    first->setEnabled(!workspace.project().settings->folder.empty());
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);
    listProjectLevels(*list, workspace.project(), levels);

    constexpr int kWantsNew = 2;
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(list, &QListWidget::doubleClicked, &dialog, &QDialog::accept);
    QObject::connect(add, &QPushButton::clicked, &dialog, [&] { dialog.done(kWantsNew); });
    QObject::connect(first, &QPushButton::clicked, &dialog, [&] {
        const int row = list->currentRow();
        const auto change = [&](Project& draft) { return setFirstLevel(draft, levels[row]); };
        if (row >= 0 && workspace.document().edit("Set the first level", change)) {
            listProjectLevels(*list, workspace.project(), levels);
            list->setCurrentRow(row);
        }
    });
    const int answer = dialog.exec();
    std::error_code absent;
    if (answer == kWantsNew) {
        askForNewLevel(context);
    } else if (answer == QDialog::Accepted && list->currentRow() >= 0 &&
               !fs::equivalent(levels[list->currentRow()], workspace.level().file, absent)) {
        openInPlaceOfWork(context, levels[list->currentRow()]);
    }
}

} // namespace trichord
