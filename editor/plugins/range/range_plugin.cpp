#include "editor/plugins/built_in.h"
#include "editor/plugins/range/range_layout.h"
#include "editor/plugins/range/range_view.h"
#include "editor/plugins/range/timing_strip.h"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QGridLayout>
#include <QLabel>
#include <QMainWindow>
#include <QSpinBox>
#include <QToolButton>

namespace trichord {
namespace {

bool isWeaponTable(std::string_view table) {
    return table == LauncherRow::kTable || table == ProjectileRow::kTable || table == SpamRow::kTable ||
           table == DamageRow::kTable;
}

/// Replaces the items, keeping the chosen one by its text or else, with `orPlace`, by its place.
void refillChoices(QComboBox& box, const QStringList& items, bool orPlace) {
    QStringList old;
    for (int index = 0; index < box.count(); ++index) {
        old << box.itemText(index);
    }
    if (items != old) {
        const qsizetype same = items.indexOf(box.currentText());
        const int place = orPlace && box.currentIndex() < items.size() ? std::max(box.currentIndex(), 0) : 0;
        const QSignalBlocker quiet(box);
        box.clear();
        box.addItems(items);
        box.setCurrentIndex(same >= 0 ? static_cast<int>(same) : place);
    }
}

QStringList weaponNames(const std::vector<RangeWeapon>& weapons, QStringList first = {}) {
    for (const RangeWeapon& weapon : weapons) {
        first << toQString(describe(weapon));
    }
    return first;
}

class RangePanel : public QWidget {
public:
    explicit RangePanel(EditorContext& context) : m_context(context), m_view(new RangeView(context)) {
        m_grid->setContentsMargins(0, 3, 0, 0);
        m_grid->setSpacing(2);
        m_enlarge->setObjectName("range.enlarge");
        m_enlarge->setIcon(QIcon(":/icons/frame.svg"));
        m_enlarge->setToolTip("Give most of the window to the range and the tables, or give it back");
        m_enlarge->setCheckable(true);
        m_enlarge->setAutoRaise(true);
        connect(m_enlarge, &QToolButton::toggled, this, [this](bool on) { setEnlarged(on); });
        m_weapon = addChoice("range.weapon", "The launcher and mode that fire the selected row");
        m_target = addChoice("range.target", "A dummy, or a robot that behaves as its row says");
        m_rival = addChoice("range.rival", "Another weapon, in a second lane");
        m_distance = addNumber("range.distance", {48, 8000}, 50, " u", "Distance to the target, in level units");
        m_bearing = addNumber("range.bearing", {-180, 180}, 5, "°", "How far the target is to the left of the aim");
        m_distance->setValue(static_cast<int>(RangeSetup().distance));
        m_outcome->setObjectName("range.outcome");
        m_outcome->setTextFormat(Qt::RichText);
        m_outcome->setWordWrap(true);
        m_outcome->setAlignment(Qt::AlignTop);
        m_outcome->setContentsMargins(4, 0, 4, 2);
        m_outcome->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_grid->addWidget(m_view, 2, 0, 1, 6);
        m_grid->addWidget(m_timing, 3, 0, 1, 6);
        m_grid->addWidget(m_outcome, 4, 0, 1, 6);
        m_grid->setRowStretch(2, 1);
        arrange(false);

        Workspace& workspace = context.workspace;
        m_connections.push_back(workspace.selectionChanged.connect([this] { followSelection(); }));
        m_connections.push_back(workspace.tablesChanged.connect([this] { rerun(); }));
        m_connections.push_back(workspace.opened.connect([this] {
            m_subject.reset();
            rerun();
        }));
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        // A dock behind another's tab still counts as visible, and is merely moved out of sight.
        if (!m_watching) {
            m_watching = connect(
                dock(), &QDockWidget::visibilityChanged, this, [this] { rerun(); }, Qt::QueuedConnection);
        }
        rerun();
    }

    void resizeEvent(QResizeEvent* /*event*/) override {
        constexpr int kWidthOfOneRow = 520;
        if (m_wide != (width() >= kWidthOfOneRow)) {
            arrange(!m_wide);
        }
    }

private:
    void arrange(bool wide) {
        m_wide = wide;
        const std::array<QWidget*, 6> controls{m_weapon, m_target, m_distance, m_bearing, m_rival, m_enlarge};
        // Row, column and columns spanned.
        constexpr std::array<std::array<int, 3>, 6> kTwoRows{
            {{0, 0, 2}, {0, 2, 4}, {1, 0, 1}, {1, 1, 1}, {1, 2, 3}, {1, 5, 1}}};
        const std::array stretch = wide ? std::array{6, 3, 0, 0, 4, 0} : std::array{3, 2, 4, 0, 0, 0};
        for (int index = 0; index < 6; ++index) {
            const auto [row, column, span] = wide ? std::array{0, index, 1} : kTwoRows[index];
            m_grid->removeWidget(controls[index]);
            m_grid->addWidget(controls[index], row, column, 1, span);
            m_grid->setColumnStretch(index, stretch[index]);
        }
        // Fixed, so that a longer reason never moves the view under a drag.
        m_outcome->setFixedHeight((wide ? 2 : 3) * fontMetrics().lineSpacing() + 4);
    }

    void setEnlarged(bool on) {
        auto* window = qobject_cast<QMainWindow*>(m_context.window);
        m_cameForward = false;
        if (on) {
            m_usualLayout = window->saveState();
            layOutForWeapons(*window, *dock());
        } else {
            window->restoreState(m_usualLayout);
        }
    }

    [[nodiscard]] QDockWidget* dock() const { return qobject_cast<QDockWidget*>(parentWidget()); }
    [[nodiscard]] bool onShow() const { return isVisible() && !visibleRegion().isEmpty(); }

    QComboBox* addChoice(const char* name, const char* help) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        box->setToolTip(help);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QComboBox::currentIndexChanged, this, [this] {
            rerun();
            m_view->rewind();
        });
        return box;
    }

    QSpinBox* addNumber(const char* name, std::pair<int, int> range, int step, const char* unit, const char* help) {
        auto* box = new QSpinBox;
        box->setObjectName(name);
        box->setToolTip(help);
        box->setRange(range.first, range.second);
        box->setSingleStep(step);
        box->setSuffix(unit);
        connect(box, &QSpinBox::valueChanged, this, [this] { rerun(); });
        return box;
    }

    /// The last weapon stays while other things are selected, so that a robot's row can be tuned against it.
    void followSelection() {
        const std::optional<RowAddress>& row = m_context.workspace.selectedRow();
        if (!row || !isWeaponTable(row->table)) {
            if (!row && onShow() && std::exchange(m_cameForward, false)) {
                m_context.showDock("outliner");
            }
            return;
        }
        if (row == std::exchange(m_subject, row) && onShow()) {
            return;
        }
        if (!onShow() && dock()->toggleViewAction()->isChecked() && !m_context.inGameView()) {
            m_cameForward = true;
            dock()->raise();
        }
        const QSignalBlocker quiet(m_weapon);
        m_weapon->clear();
        rerun();
        m_view->rewind();
    }

    void rerun() {
        if (!onShow()) {
            m_ticking.reset();
            return;
        }
        const Tables& tables = m_context.workspace.tables();
        std::vector<RangeWeapon> weapons;
        QString note = "Select a launcher, projectile, spam or damage in Tables to see it fire.";
        if (const Table* table = m_subject ? tables.table(m_subject->table) : nullptr;
            table != nullptr && m_subject->index < table->size()) {
            const std::string& name = table->rows()[m_subject->index]->name;
            weapons = weaponsUsing(tables, table->name(), name);
            note = toQString(table->name() == LauncherRow::kTable ? name + " has no firing mode yet."
                                                                  : "No projectile uses " + name + " yet.");
        }
        std::vector<RangeWeapon> rivals;
        for (const Table::RowPointer& launcher : tables.table(LauncherRow::kTable)->rows()) {
            std::ranges::move(weaponsUsing(tables, LauncherRow::kTable, launcher->name), std::back_inserter(rivals));
        }
        QStringList targets{"Still target", "Crossing target", "Fleeing target"};
        const qsizetype dummies = targets.size();
        for (const Table::RowPointer& robot : tables.table(RobotRow::kTable)->rows()) {
            targets << toQString(robot->name);
        }
        refillChoices(*m_weapon, weaponNames(weapons), true);
        refillChoices(*m_rival, weaponNames(rivals, {"Compare with…"}), false);
        refillChoices(*m_target, targets, false);

        RangeSetup setup{.distance = static_cast<double>(m_distance->value()),
                         .bearing = static_cast<double>(m_bearing->value())};
        if (m_target->currentIndex() < dummies) {
            setup.motion = static_cast<TargetMotion>(m_target->currentIndex());
        } else {
            setup.robot = m_target->currentText().toStdString();
        }
        std::vector<RangeWeapon> lanes;
        if (!weapons.empty()) {
            lanes.push_back(weapons[m_weapon->currentIndex()]);
            if (m_rival->currentIndex() > 0) {
                lanes.push_back(rivals[m_rival->currentIndex() - 1]);
            }
        }
        runLanes(lanes, setup, lanes.empty() ? note : QString());
    }

    void runLanes(const std::vector<RangeWeapon>& lanes, RangeSetup setup, QString note) {
        std::vector<RangeTrial> trials;
        std::vector<FiringMode> modes;
        QStringList brief;
        QStringList full;
        for (const RangeWeapon& weapon : lanes) {
            setup.weapon = weapon;
            Result<RangeTrial> trial = tryOnRange(m_context.workspace.project(), setup, m_context.core.guidance());
            if (!trial) {
                note = toQString("Cannot fire " + describe(weapon) + ": " + trial.error().message);
                break;
            }
            const QString verdict = QString("<b style='color:%1'>%2.</b> ")
                                        .arg(trial->hit ? "#6fdc8c" : "#ff9a8f", toQString(trial->verdict));
            full << verdict + toQString(trial->reason).toHtmlEscaped();
            brief << verdict + toQString(weapon.projectile).toHtmlEscaped();
            modes.push_back(trial->mode);
            trials.push_back(std::move(*trial));
        }
        m_outcome->setText((trials.size() > 1 ? brief : full).join("<br>"));
        m_outcome->setToolTip(full.join("<br>"));
        m_timing->setModes(modes);
        if (trials.empty()) {
            m_ticking.reset();
        } else if (!m_ticking) {
            m_ticking = m_context.clock.subscribe([this](double seconds) { tick(seconds); });
        }
        m_view->setTrials(std::move(trials), setup, std::move(note));
    }

    /// It holds still during play, which needs the frames more.
    void tick(double seconds) {
        if (!m_context.inGameView()) {
            m_view->advance(seconds);
            m_timing->setTime((m_view->time() - kRangeTriggerTime) * 1000);
        }
    }

    EditorContext& m_context;
    RangeView* m_view;
    TimingStrip* m_timing = new TimingStrip;
    QLabel* m_outcome = new QLabel;
    QGridLayout* m_grid = new QGridLayout(this);
    QToolButton* m_enlarge = new QToolButton;
    QComboBox* m_weapon = nullptr;
    QComboBox* m_target = nullptr;
    QComboBox* m_rival = nullptr;
    QSpinBox* m_distance = nullptr;
    QSpinBox* m_bearing = nullptr;

    std::optional<RowAddress> m_subject;
    bool m_cameForward = false;
    bool m_wide = false;
    QByteArray m_usualLayout;
    QMetaObject::Connection m_watching;
    Registration m_ticking;
    std::vector<Registration> m_connections;
};

class RangePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add({.id = "range", .title = "Range", .behind = "outliner", .create = [&context] {
                                    return new RangePanel(context);
                                }}));
        return {};
    }
};

} // namespace

PluginSource rangePlugin() {
    return linkedPlugin<RangePlugin>({"range", TRICHORD_VERSION});
}

} // namespace trichord
