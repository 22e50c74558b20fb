#include "editor/plugins/scenario/scenario_panel.h"

#include "editor/api/field_editing.h"
#include "editor/plugins/scenario/outline_view.h"
#include "editor/plugins/scenario/placing.h"
#include "editor/plugins/scenario/record_paths.h"
#include "editor/plugins/scenario/scenario_edits.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

namespace trichord {
namespace {

class ScenarioPanel : public QWidget {
public:
    ScenarioPanel(EditorContext& context, ScenarioDesk& desk)
        : m_context(context), m_debugger(debuggerOf(context)), m_desk(desk),
          m_outline(new OutlineView([this](const std::string& path) { return linesUnder(path); },
                                    [this](const OutlineLine& line, const std::string& text) { set(line, text); })) {
        m_outline->setItemDelegateForColumn(1, new FieldDelegate([this]() -> const Tables& { return tables(); }, this));
        m_outline->setHint("A scenario is a flight that can be repeated. Choose one above, or start one with +.");
        m_outline->installEventFilter(this);
        connect(m_outline, &QTreeWidget::currentItemChanged, this, [this] { explain(); });
        connect(m_outline, &QTreeWidget::itemClicked, this, [this] {
            if (const OutlineLine* line = m_outline->currentLine(); line != nullptr && line->result) {
                m_debugger.seek(line->result->time);
            }
        });
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(makeFileBar());
        layout->addLayout(makeEditBar());
        layout->addWidget(m_outline, 1);
        layout->addWidget(m_note);

        m_connections.push_back(desk.filesChanged.connect([this] { listFiles(); }));
        m_connections.push_back(desk.changed.connect([this] { refresh(); }));
        m_connections.push_back(m_debugger.historyReplaced.connect([this] {
            m_event.reset();
            refresh();
        }));
        m_connections.push_back(m_debugger.wentTo.connect(
            [this](std::size_t event) { m_event = m_debugger.replay()->history().events()[event]; }));
        listFiles();
    }

protected:
    /// While the outline has the focus, undo, redo and delete are the scenario's.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (m_desk.document() == nullptr ||
            (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)) {
            return false;
        }
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        const bool undoes = keys == (Qt::CTRL | Qt::Key_Z) && m_desk.document()->canUndo();
        const bool redoes = (keys == (Qt::CTRL | Qt::Key_Y) || keys == (Qt::CTRL | Qt::SHIFT | Qt::Key_Z)) &&
                            m_desk.document()->canRedo();
        if (!undoes && !redoes && keys.key() != Qt::Key_Delete) {
            return false;
        }
        event->accept();
        if (event->type() == QEvent::KeyPress) {
            undoes ? m_desk.undo() : redoes ? m_desk.redo() : remove();
        }
        return true;
    }

private:
    QHBoxLayout* makeFileBar() {
        m_files->setObjectName("scenario.files");
        m_files->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_files->setMaxVisibleItems(24);
        connect(m_files, &QComboBox::activated, this, [this] {
            if (const QString file = m_files->currentData().toString(); !file.isEmpty()) {
                m_desk.open(file.toStdString(), {});
                m_outline->reveal("actors");
            }
        });
        QHBoxLayout* bar = makePanelBar();
        bar->addWidget(m_files, 1);
        addPanelButton(*bar, "scenario.create", "add", "New scenario, with a ship at the camera", [this] {
            m_desk.create();
            m_outline->reveal("actors");
        });
        m_save =
            addPanelButton(*bar, "scenario.write", "save", "Save the scenario (Ctrl+S)", [this] { m_desk.save(); });
        m_needDocument << addPanelButton(*bar, "scenario.replay", "play", "Run it from the start (Alt+R)",
                                         [this] { m_debugger.runOpenScenario({.paused = false}); });
        return bar;
    }

    QMenu* addMenuButton(QHBoxLayout& bar, const QString& text, const QString& icon, const QString& help) {
        QToolButton* button = addPanelButton(bar, "scenario." + text.toLower(), icon, help, nullptr);
        button->setText(text);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setMenu(new QMenu(button));
        m_needDocument << button;
        return button->menu();
    }

    QHBoxLayout* makeEditBar() {
        using enum Placement;
        QHBoxLayout* bar = makePanelBar();
        QMenu* add = addMenuButton(*bar, "Add", "add", "Add an actor, a control cue or an expectation");
        add->addAction("Ship at the Camera", this, [this] { addActor(ActorKind::Ship, AtCamera); });
        add->addAction("Ship at the Selection", this, [this] { addActor(ActorKind::Ship, AtSelection); });
        add->addAction("Aircraft at the Camera", this, [this] { addActor(ActorKind::Ship, AtCamera, true); });
        add->addAction("Robot Ahead of the Camera", this, [this] { addActor(ActorKind::Robot, AheadOfCamera); });
        add->addAction("Robot at the Selection", this, [this] { addActor(ActorKind::Robot, AtSelection); });
        add->addSeparator();
        add->addAction("Control Cue at the Present Time", this, [this] { addCue(); });
        add->addSeparator();
        add->addAction("Expect an Event", this, [this] { expect(ExpectationForm::Event); });
        add->addAction("Expect No Such Event", this, [this] { expect(ExpectationForm::Never); });
        add->addAction("Expect a State", this, [this] { expect(ExpectationForm::State); });
        QMenu* move = addMenuButton(*bar, "Move", "place", "Move the chosen actor");
        move->addAction("To the Camera", this, [this] { moveActor(AtCamera); });
        move->addAction("Ahead of the Camera", this, [this] { moveActor(AheadOfCamera); });
        move->addAction("To the Selection", this, [this] { moveActor(AtSelection); });
        m_remove = addPanelButton(*bar, "scenario.remove", "remove", "Remove the chosen line, or reset it (Del)",
                                  [this] { remove(); });
        bar->addStretch();
        m_undo =
            addPanelButton(*bar, "scenario.undo", "undo", "Undo in the scenario (Ctrl+Z)", [this] { m_desk.undo(); });
        m_redo =
            addPanelButton(*bar, "scenario.redo", "redo", "Redo in the scenario (Ctrl+Y)", [this] { m_desk.redo(); });
        return bar;
    }

    [[nodiscard]] const Tables& tables() const {
        const ScenarioDocument* document = m_desk.document();
        return document != nullptr && document->scenario() ? document->scenario()->project.tables
                                                           : m_context.workspace.tables();
    }

    [[nodiscard]] std::vector<OutlineLine> linesUnder(const std::string& path) const {
        if (m_desk.document() == nullptr) {
            return {};
        }
        OutlineSource source{m_desk.document()->record(), m_context.workspace.tables(), {}};
        if (m_debugger.runsOpenScenario() && !m_debugger.busy()) {
            source.results = m_debugger.replay()->expectationResults();
        }
        return outlineUnder(source, path);
    }

    [[nodiscard]] std::string currentPath() const {
        return m_outline->currentLine() != nullptr ? m_outline->currentLine()->path : "";
    }

    /// The change gives the path to show afterwards, or an empty one.
    void change(FunctionRef<Result<std::string>(ValueRecord&)> make) {
        std::string path;
        const Result<> done = m_desk.edit(
            [&](ValueRecord& record) { return make(record).map([&](std::string made) { path = std::move(made); }); });
        if (!done) {
            m_note->showRefusal(done.error());
            m_note->show();
        } else if (!path.empty()) {
            m_outline->reveal(path);
            m_outline->setFocus();
        }
    }

    void set(const OutlineLine& line, const std::string& text) {
        change([&](ValueRecord& record) {
            return setOutlineText(record, line, text).map([&] {
                return line.form == OutlineLine::Form::Switch ? line.path : std::string();
            });
        });
    }

    void addActor(ActorKind kind, Placement placement, bool aircraft = false) {
        const auto& row = m_context.workspace.selectedRow();
        const Table* table = row ? m_context.workspace.tables().table(row->table) : nullptr;
        const std::string chosen = table != nullptr ? table->rows()[row->index]->name : "";
        change([&](ValueRecord& record) {
            return poseOfPlacement(m_context, placement).and_then([&](const Pose& pose) {
                return aircraft ? addScenarioAircraft(record, tables(), pose, chosen)
                                : addScenarioActor(record, tables(), kind, pose, chosen);
            });
        });
    }

    void moveActor(Placement placement) {
        change([&](ValueRecord& record) {
            return actorPathAround(record, currentPath()).and_then([&](const std::string& actor) {
                return poseOfPlacement(m_context, placement).map([&](const Pose& pose) {
                    placeScenarioActor(record, actor, pose);
                    return actor;
                });
            });
        });
    }

    void addCue() {
        const double seconds = m_debugger.runsOpenScenario() ? toSeconds(m_debugger.replay()->time()) : 0;
        change([&](ValueRecord& record) {
            return actorPathAround(record, currentPath()).and_then([&](const std::string& actor) {
                return addControlCue(record, actor, seconds);
            });
        });
    }

    void expect(ExpectationForm form) {
        change([&](ValueRecord& record) -> Result<std::string> {
            return addExpectation(record, form, m_event ? &*m_event : nullptr);
        });
    }

    void remove() {
        change([&](ValueRecord& record) -> Result<std::string> {
            eraseAtPath(record, currentPath());
            return "";
        });
    }

    void listFiles() {
        const Project& project = m_context.workspace.project();
        const ScenarioDocument* document = m_desk.document();
        m_files->clear();
        int current = -1;
        for (const std::filesystem::path& file : scenarioFilesOf(project)) {
            std::error_code notFound;
            current = document != nullptr && equivalent(file, document->file(), notFound) ? m_files->count() : current;
            const auto name = file.lexically_proximate(scenarioFolderOf(project)).replace_extension();
            m_files->addItem(toQString(name.generic_string()), toQString(file.string()));
        }
        if (document != nullptr && current < 0) {
            current = m_files->count();
            m_files->addItem(toQString(document->title()));
        }
        m_files->setPlaceholderText(m_files->count() > 0 ? "Choose a scenario" : "No scenarios yet");
        m_files->setCurrentIndex(current);
        refresh();
    }

    void refresh() {
        const ScenarioDocument* document = m_desk.document();
        m_outline->refresh();
        for (QWidget* widget : m_needDocument) {
            widget->setEnabled(document != nullptr);
        }
        m_save->setEnabled(document != nullptr && document->modified());
        m_undo->setEnabled(document != nullptr && document->canUndo());
        m_redo->setEnabled(document != nullptr && document->canRedo());
        if (document != nullptr) {
            QString name = m_files->currentText();
            name.chop(name.endsWith(" *") ? 2 : 0);
            m_files->setItemText(m_files->currentIndex(), name + (document->modified() ? " *" : ""));
        }
        explain();
    }

    void explain() {
        const ScenarioDocument* document = m_desk.document();
        const OutlineLine* line = document != nullptr ? m_outline->currentLine() : nullptr;
        m_remove->setEnabled(line != nullptr && valueAtPath(document->record(), line->path) != nullptr);
        QString help;
        if (document != nullptr && !document->scenario()) {
            help = "It cannot run: " + toQString(document->scenario().error().message);
        } else if (line != nullptr && (line->field != nullptr || line->result)) {
            help = line->result ? toQString(line->text) : fieldHelp(*line->field);
        }
        for (const Diagnostic& warning : document != nullptr ? document->warnings() : Diagnostics()) {
            if (help.isEmpty() || (line != nullptr && warning.message.starts_with(line->path + ':'))) {
                help = toQString(warning.message);
            }
        }
        m_note->showHelp(help);
        m_note->setVisible(!help.isEmpty());
    }

    EditorContext& m_context;
    Debugger& m_debugger;
    ScenarioDesk& m_desk;
    OutlineView* m_outline;
    QComboBox* m_files = new QComboBox;
    FieldNote* m_note = new FieldNote;
    QList<QWidget*> m_needDocument;
    QToolButton* m_save = nullptr;
    QToolButton* m_remove = nullptr;
    QToolButton* m_undo = nullptr;
    QToolButton* m_redo = nullptr;
    /// The last that was gone to, which a new expectation is about.
    std::optional<Event> m_event;
    std::vector<Registration> m_connections;
};

} // namespace

QWidget* makeScenarioPanel(EditorContext& context, ScenarioDesk& desk) {
    return new ScenarioPanel(context, desk);
}

} // namespace trichord
