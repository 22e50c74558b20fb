#include "editor/plugins/landscape/landscape_panels.h"

#include "editor/api/panel_parts.h"
#include "editor/plugins/landscape/height_map_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QStackedLayout>
#include <QToolButton>

namespace trichord {
namespace {

class LandscapePanel : public QWidget {
public:
    explicit LandscapePanel(LandscapeTool& tool) : m_tool(tool) {
        QHBoxLayout* bar = makePanelBar();
        m_list->setObjectName("landscape.list");
        m_list->setToolTip("The landscape on the height map");
        m_list->setPlaceholderText("No landscape");
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(m_list, &QComboBox::activated, this, [this] {
            m_tool.context.workspace.select({.entities = {EntityId{m_list->currentData().toUInt()}}});
            m_tool.choose({m_list->currentData().toUInt()});
        });
        bar->addWidget(m_list, 1);
        for (const LandscapeCommand& command : landscapeCommands()) {
            QToolButton* button = addPanelButton(*bar, QString(command.id) + ".button", command.icon, command.help,
                                                 [&tool, run = command.run] { run(tool); });
            if (command.needsLandscape) {
                m_needLandscape.push_back(button);
            }
        }
        m_pages->addWidget(makeEmptyPage());
        m_pages->addWidget(new HeightMapView(tool));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(bar);
        layout->addLayout(m_pages, 1);
        m_connection = tool.changed.connect([this] { follow(); });
        follow();
    }

private:
    QWidget* makeEmptyPage() {
        auto* page = new QWidget;
        auto* hint = new QLabel("This level has no landscape.\nMake one, or import a height map.");
        hint->setObjectName("landscape.empty");
        hint->setAlignment(Qt::AlignCenter);
        hint->setWordWrap(true);
        hint->setForegroundRole(QPalette::PlaceholderText);
        auto* create = new QPushButton("New Landscape…");
        create->setObjectName("landscape.first");
        connect(create, &QPushButton::clicked, this, [this] { landscapeCommands().front().run(m_tool); });
        auto* layout = new QVBoxLayout(page);
        layout->addStretch();
        layout->addWidget(hint);
        layout->addWidget(create, 0, Qt::AlignHCenter);
        layout->addStretch();
        return page;
    }

    void follow() {
        const TerrainPatch* current = m_tool.current();
        m_list->clear();
        for (const TerrainPatch& patch : current != nullptr ? std::span(m_tool.context.workspace.terrain()->patches())
                                                            : std::span<const TerrainPatch>()) {
            m_list->addItem(toQString(patch.placement.file), patch.placement.entity.value);
            if (&patch == current) {
                m_list->setCurrentIndex(m_list->count() - 1);
            }
        }
        m_list->setEnabled(current != nullptr);
        for (QWidget* button : m_needLandscape) {
            button->setEnabled(current != nullptr);
        }
        m_pages->setCurrentIndex(current != nullptr ? 1 : 0);
    }

    LandscapeTool& m_tool;
    QComboBox* m_list = new QComboBox;
    QStackedLayout* m_pages = new QStackedLayout;
    std::vector<QWidget*> m_needLandscape;
    Registration m_connection;
};

class LandscapeOptions : public QWidget {
public:
    explicit LandscapeOptions(LandscapeTool& tool) : m_tool(tool) {
        m_layout->setContentsMargins({});
        m_layout->setSpacing(2);
        for (const SculptFunction& function : kSculptFunctions) {
            addSwitch(
                function.id, function.text, function.key, function.help,
                [this, &function] { return m_tool.brush().operation == function.operation; },
                [this, &function] { set(&SculptBrush::operation, function.operation); });
        }
        using enum SculptOperation;
        addNumber("radius", "Radius", "0 changes one grid point ([ and ])", &SculptBrush::radius, {0, kWidestBrush});
        addNumber("falloff", "Falloff", "The outer share of the radius, over which the brush fades",
                  &SculptBrush::falloff, {0, 100});
        addNumber("step", "By", "How far one stroke moves the ground", &SculptBrush::step,
                  {1, LandscapeShape::kMostLength}, {Raise, Lower});
        QDoubleSpinBox* contour = addNumber("level", "Level", "The height that the ground is brought to",
                                            &SculptBrush::contour, {0, LandscapeShape::kMostLength}, {Contour});
        addNumber("spacing", "Apart", "The distance between trees", &SculptBrush::treeSpacing, {1, 10'000},
                  {PlantTrees});
        addNumber("tall", "Tall", "The trees' height", &SculptBrush::treeHeight, {1, 1000}, {PlantTrees});
        m_layout->addStretch();
        addSwitch(
            "points", "Points", Qt::Key_G, "Show the grid points", [this] { return m_tool.showsPoints(); },
            [this] { m_tool.togglePoints(); });

        m_connections.push_back(tool.changed.connect([this] { follow(); }));
        m_connections.push_back(tool.contourWanted.connect([this, contour] {
            m_focusBefore = QApplication::focusWidget();
            contour->setFocus();
            contour->selectAll();
        }));
        follow();
    }

protected:
    /// Enter, or one of the mode's keys, ends the typing of a number.
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::KeyPress) {
            return false;
        }
        const auto& key = *static_cast<QKeyEvent*>(event);
        const bool letter =
            key.key() >= Qt::Key_A && key.key() <= Qt::Key_BracketRight && key.modifiers() == Qt::NoModifier;
        if (!letter && key.key() != Qt::Key_Return && key.key() != Qt::Key_Enter) {
            return false;
        }
        static_cast<QDoubleSpinBox*>(watched)->interpretText();
        const QPointer<QWidget> before = std::exchange(m_focusBefore, nullptr);
        (before ? before : m_tool.context.view.pane().widget)->setFocus();
        m_tool.handleKey(*event);
        return true;
    }

private:
    template <typename Setting>
    void set(Setting SculptBrush::*member, Setting value) {
        SculptBrush brush = m_tool.brush();
        brush.*member = value;
        m_tool.setBrush(brush);
    }

    void addSwitch(const QString& id, const QString& text, Qt::Key key, const QString& help,
                   const std::function<bool()>& isOn, const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setObjectName("landscape." + id);
        button->setText(text);
        button->setToolTip(QString("%1 (%2)").arg(help, QKeySequence(key).toString()));
        button->setStyleSheet("QToolButton { padding: 3px 2px; }");
        button->setCheckable(true);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, run);
        m_layout->addWidget(button);
        m_followers.emplace_back([button, isOn] { button->setChecked(isOn()); });
    }

    /// With no `operations`, it is shown for them all.
    QDoubleSpinBox* addNumber(const QString& id, const QString& text, const QString& help, double SculptBrush::*member,
                              const Vec2& range, const std::vector<SculptOperation>& operations = {}) {
        const bool isShare = member == &SculptBrush::falloff;
        const double shownPerUnit = isShare ? 100 : 1;
        auto* label = new QLabel(text);
        label->setContentsMargins(8, 0, 2, 0);
        auto* box = new QDoubleSpinBox;
        box->setObjectName("landscape." + id);
        box->setToolTip(help);
        box->setAccessibleName(text);
        box->setDecimals(0);
        box->setRange(range.x, range.y);
        box->setSingleStep(isShare ? 10 : 50);
        box->setSuffix(isShare ? "%" : " ft");
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setFixedWidth(box->fontMetrics().horizontalAdvance(isShare ? "100%" : "00000 ft") + 14);
        box->setKeyboardTracking(false);
        box->installEventFilter(this);
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this, member, shownPerUnit](double value) { set(member, value / shownPerUnit); });
        m_layout->addWidget(label);
        m_layout->addWidget(box);
        m_followers.emplace_back([this, label, box, member, shownPerUnit, operations] {
            const bool applies = operations.empty() || std::ranges::count(operations, m_tool.brush().operation) > 0;
            label->setVisible(applies);
            box->setVisible(applies);
            const QSignalBlocker quiet(box);
            box->setValue(m_tool.brush().*member * shownPerUnit);
        });
        return box;
    }

    void follow() const {
        for (const auto& follower : m_followers) {
            follower();
        }
    }

    LandscapeTool& m_tool;
    QHBoxLayout* m_layout = new QHBoxLayout(this);
    QPointer<QWidget> m_focusBefore;
    std::vector<std::function<void()>> m_followers;
    std::vector<Registration> m_connections;
};

} // namespace

QWidget* makeLandscapePanel(LandscapeTool& tool) {
    return new LandscapePanel(tool);
}

QWidget* makeLandscapeOptions(LandscapeTool& tool) {
    return new LandscapeOptions(tool);
}

} // namespace trichord
