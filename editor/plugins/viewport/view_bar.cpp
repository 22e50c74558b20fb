#include "editor/plugins/viewport/view_bar.h"

#include <QBoxLayout>
#include <QMenu>

namespace trichord {
namespace {

/// New figures repaint the window, and could not be read at the frame rate anyway.
constexpr int kCountsMilliseconds = 250;

} // namespace

void ViewSwitch::toggle(View& view) const {
    ViewOptions options = view.options();
    flip(options, view.camera());
    view.setOptions(options);
}

std::vector<ViewSwitch> viewSwitches() {
    return {{"view.realtime", "&Realtime", Qt::CTRL | Qt::Key_R, "Animate liquids, sky and light styles while editing",
             [](const ViewOptions& options) { return options.realtime; },
             [](ViewOptions& options, const Camera&) { options.realtime = !options.realtime; }},
            {"view.brighten",
             "&Brighten",
             {},
             "Lift the shadows, to work in a dark level",
             [](const ViewOptions& options) { return options.brighten; },
             [](ViewOptions& options, const Camera&) { options.brighten = !options.brighten; }},
            {"view.culling",
             "&Culling",
             {},
             "Draw only the faces that the frustum and the PVS allow",
             [](const ViewOptions& options) { return options.culling; },
             [](ViewOptions& options, const Camera&) { options.culling = !options.culling; }},
            {"view.freeze", "&Freeze PVS", Qt::CTRL | Qt::SHIFT | Qt::Key_F,
             "Keep drawing what the PVS allows from here, then fly out and look at it",
             [](const ViewOptions& options) { return options.frozenEye.has_value(); },
             [](ViewOptions& options, const Camera& camera) {
                 options.frozenEye = options.frozenEye ? std::nullopt : std::optional(camera.position);
             }},
            {"view.surface_grid",
             "Grid on &Surfaces",
             {},
             "Draw the grid on the level in perspective, as during a drag",
             [](const ViewOptions& options) { return options.surfaceGrid; },
             [](ViewOptions& options, const Camera&) { options.surfaceGrid = !options.surfaceGrid; },
             false},
            {"view.brush_edges",
             "Brush &Edges",
             {},
             "Outline every brush in perspective, as in the 2D panes",
             [](const ViewOptions& options) { return options.brushEdges; },
             [](ViewOptions& options, const Camera&) { options.brushEdges = !options.brushEdges; },
             false}};
}

void chooseViewMode(View& view, const ViewMode& mode) {
    ViewOptions options = view.options();
    options.mode = mode.id;
    view.setOptions(options);
}

ViewBar::ViewBar(EditorContext& context, Signal<>& countsChanged) : m_context(context) {
    setObjectName("view_bar");
    setAttribute(Qt::WA_StyledBackground);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 8, 3);
    layout->setSpacing(4);
    const auto addButton = [&](QToolButton* button, const QString& id, const QString& help) {
        button->setObjectName(id + ".button");
        button->setToolTip(help);
        // The keys stay with the viewport.
        button->setFocusPolicy(Qt::NoFocus);
        layout->addWidget(button);
    };
    addButton(m_mode, "view.mode", "View mode");
    m_mode->setPopupMode(QToolButton::InstantPopup);
    m_mode->setMenu(new QMenu(m_mode));
    connect(m_mode->menu(), &QMenu::aboutToShow, this, [this] { fillModeMenu(); });
    const auto addMenuButton = [&](QToolButton* button, const QString& id, const QString& submenu) {
        addButton(button, id, QString(submenu).remove('&'));
        button->setPopupMode(QToolButton::InstantPopup);
        button->setMenu(new QMenu(button));
        connect(button->menu(), &QMenu::aboutToShow, this, [this, menu = button->menu(), submenu] {
            menu->clear();
            for (const auto& action : m_context.actions.items()) {
                if (action->submenu == submenu) {
                    menu->addAction(window()->findChild<QAction*>(action->id));
                }
            }
        });
    };
    auto* panes = new QToolButton;
    panes->setText("Panes");
    addMenuButton(panes, "view.panes", "&Panes");
    addMenuButton(m_grid, "view.grid", "&Grid");
    m_connections.push_back(context.editing.optionsChanged.connect([this] { showOptions(); }));
    for (const ViewSwitch& option : viewSwitches()) {
        if (!option.onBar) {
            continue;
        }
        auto* button = m_switches.emplace_back(option, new QToolButton).second;
        button->setText(QString(option.text).remove('&'));
        button->setCheckable(true);
        addButton(button, option.id, option.help);
        connect(button, &QToolButton::clicked, this, [this, option] { option.toggle(m_context.view); });
    }
    m_counts->setObjectName("view.counts");
    m_counts->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout->addWidget(m_counts, 1);

    m_countsDue.setSingleShot(true);
    m_countsDue.callOnTimeout([this] { showCounts(); });
    m_connections.push_back(countsChanged.connect([this] {
        if (!m_countsDue.isActive()) {
            m_countsDue.start(kCountsMilliseconds);
        }
    }));
    m_connections.push_back(context.view.optionsChanged.connect([this] { showOptions(); }));
    showOptions();
}

void ViewBar::fillModeMenu() {
    QMenu& menu = *m_mode->menu();
    menu.clear();
    auto modes = m_context.viewModes.items();
    std::ranges::stable_sort(modes, {}, [](const auto& mode) { return mode->section; });
    int section = modes.empty() ? 0 : modes.front()->section;
    for (const auto& mode : modes) {
        if (std::exchange(section, mode->section) != mode->section) {
            menu.addSeparator();
        }
        QAction* item = menu.addAction(mode->text + '\t' + mode->shortcuts.value(0).toString(QKeySequence::NativeText),
                                       this, [this, mode] { chooseViewMode(m_context.view, *mode); });
        item->setStatusTip(mode->help);
        item->setCheckable(true);
        item->setChecked(mode.get() == m_context.viewMode());
    }
}

void ViewBar::showOptions() {
    const ViewMode* mode = m_context.viewMode();
    m_mode->setText(mode != nullptr ? QString(mode->text).remove('&') : QString());
    const EditOptions& editing = m_context.editing.options();
    m_grid->setText(QString(editing.snap ? "Grid %1" : "Grid %1, free").arg(editing.grid));
    for (const auto& [option, button] : m_switches) {
        button->setChecked(option.isOn(m_context.view.options()));
    }
}

void ViewBar::showCounts() {
    const FaceCounts& counts = m_context.view.counts;
    QString text = QString("%1 of %2 faces drawn").arg(counts.drawn).arg(counts.total);
    text += counts.inPvs ? QString("  ·  %1 in the PVS").arg(*counts.inPvs) : QString();
    m_counts->setText(counts.drawn > 0 || counts.inPvs ? text : QString());
}

ToolOptionsBar::ToolOptionsBar(EditorContext& context) {
    setObjectName("tool_options");
    setAttribute(Qt::WA_StyledBackground);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    (new QHBoxLayout(this))->setContentsMargins(6, 2, 6, 3);
    hide();
    m_following = context.stateChanged.connect([this, &context] {
        if (std::exchange(m_mode, context.mode()) == context.mode()) {
            return;
        }
        delete m_shown.data();
        if (m_mode != nullptr && m_mode->options) {
            m_shown = m_mode->options();
            layout()->addWidget(m_shown);
        }
        setVisible(!m_shown.isNull());
    });
}

} // namespace trichord
