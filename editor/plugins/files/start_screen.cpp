#include "editor/plugins/files/start_screen.h"

#include "editor/plugins/files/file_prompts.h"
#include "editor/plugins/files/level_dialogs.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QToolButton>

namespace trichord {
namespace {

constexpr const char* kRecentSetting = "files/recent";
constexpr int kMostRecent = 10;

QLabel* startLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setProperty("role", role);
    return label;
}

} // namespace

StartScreen::StartScreen(EditorContext& context)
    : CentreCover(*context.window, Extent::Whole), m_context(context), m_recent(new QListWidget),
      m_close(new QToolButton) {
    setObjectName("start");
    m_close->setObjectName("start.close");
    m_close->setIcon(QIcon(":/icons/cancel.svg"));
    m_close->setToolTip("Back to the view");
    auto* open = new QPushButton(QIcon(":/icons/open.svg"), " Open…");
    open->setToolTip("Open a project or a .map (Ctrl+O)");
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setCursor(Qt::PointingHandCursor);
    m_recent->setMinimumHeight(44);
    m_recent->setMaximumHeight(230);

    auto* top = new QHBoxLayout;
    top->addWidget(startLabel("Start a project", "title"), 1);
    top->addWidget(open);
    top->addWidget(m_close);
    auto* page = new QWidget;
    page->setMaximumWidth(760);
    auto* column = new QVBoxLayout(page);
    column->addStretch(1);
    column->addLayout(top);
    column->addLayout(makeCards());
    column->addWidget(startLabel("Recent", "heading"));
    column->addWidget(m_recent, 8);
    column->addStretch(1);
    auto* centred = new QHBoxLayout(this);
    centred->addStretch(1);
    centred->addWidget(page, 100);
    centred->addStretch(1);

    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);
    connect(open, &QPushButton::clicked, this, [this] { chooseAndOpen(m_context); });
    const auto openRecent = [this](const QModelIndex& index) {
        if (const QString path = index.data(Qt::UserRole).toString(); isVisible() && !path.isEmpty()) {
            openInPlaceOfWork(m_context, path.toStdString());
        }
    };
    connect(m_recent, &QListWidget::clicked, this, openRecent);
    connect(m_recent, &QListWidget::activated, this, openRecent);
    m_connections.push_back(context.workspace.opened.connect([this] {
        remember();
        hide();
        if (m_context.view.widget) {
            m_context.view.widget->setFocus();
        }
    }));
    m_connections.push_back(context.workspace.levelChanged.connect([this] { hide(); }));
    // A scenario may play with no level.
    m_connections.push_back(context.stateChanged.connect([this] {
        if (m_context.inGameView() || m_context.world != nullptr) {
            hide();
        }
    }));
    present();
}

QLayout* StartScreen::makeCards() {
    auto* cards = new QHBoxLayout;
    cards->setSpacing(10);
    for (const ProjectTemplate& each : projectTemplates()) {
        auto* card = new QPushButton;
        card->setObjectName("start." + each.id);
        card->setProperty("role", "card");
        card->setAccessibleName(each.title);
        card->setCursor(Qt::PointingHandCursor);
        card->setFixedHeight(166);
        auto* picture = new QLabel;
        picture->setPixmap(QIcon(":/icons/template_" + each.id + ".svg").pixmap({56, 56}, devicePixelRatio()));
        auto* inside = new QVBoxLayout(card);
        inside->setSpacing(0);
        inside->setContentsMargins(4, 10, 4, 4);
        for (QLabel* label : {picture, startLabel(each.title, "heading"), startLabel(each.help, "note")}) {
            label->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
            label->setWordWrap(true);
            label->setAttribute(Qt::WA_TransparentForMouseEvents);
            inside->addWidget(label);
        }
        inside->addStretch();
        connect(card, &QPushButton::clicked, this, [this, each] { askForNewProject(m_context, each); });
        cards->addWidget(card, 1);
    }
    return cards;
}

void StartScreen::present() {
    m_recent->clear();
    for (const QString& path : QSettings().value(kRecentSetting).toStringList()) {
        if (const QFileInfo file(path); file.exists()) {
            auto* item = new QListWidgetItem(
                QIcon(":/icons/layer.svg"), file.fileName() + "    " + QDir::toNativeSeparators(file.path()), m_recent);
            item->setData(Qt::UserRole, path);
        }
    }
    if (m_recent->count() == 0) {
        (new QListWidgetItem("The projects and levels that you open will be listed here.", m_recent))->setFlags({});
    }
    show();
    fit();
}

/// The level, where there is one: it brings its project with it, and work goes on where it stopped.
void StartScreen::remember() const {
    const Workspace& workspace = m_context.workspace;
    const std::string file = workspace.level().file.empty() ? workspace.projectFile().string() : workspace.level().file;
    const QString path = QFileInfo(toQString(file)).canonicalFilePath();
    if (!path.isEmpty()) {
        QSettings settings;
        QStringList recent = settings.value(kRecentSetting).toStringList();
        recent.removeAll(path);
        recent.prepend(path);
        settings.setValue(kRecentSetting, recent.mid(0, kMostRecent));
    }
}

} // namespace trichord
