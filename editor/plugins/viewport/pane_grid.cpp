#include "editor/plugins/viewport/pane_grid.h"

#include "editor/plugins/viewport/guides.h"

#include <QAction>
#include <QSettings>

namespace trichord {

PaneGrid::PaneGrid(EditorContext& context) : m_context(context) {
    const QSettings settings;
    for (QSplitter*& column : m_columns) {
        column = new QSplitter(Qt::Vertical, this);
    }
    for (std::size_t index = 0; index < m_panes.size(); ++index) {
        m_panes[index] = new Viewport(context, context.view.panes[index], m_wires);
        m_columns[index == 0 || index == 3 ? 0 : 1]->addWidget(m_panes[index]);
    }
    int number = 0;
    for (QSplitter* splitter : {static_cast<QSplitter*>(this), m_columns[0], m_columns[1]}) {
        const QString key = QString("panes/split%1").arg(number++);
        splitter->setChildrenCollapsible(false);
        splitter->setSizes({1000, 1000});
        splitter->restoreState(settings.value(key).toByteArray());
        connect(splitter, &QSplitter::splitterMoved, this,
                [splitter, key] { QSettings().setValue(key, splitter->saveState()); });
    }
    m_count = std::clamp(settings.value("panes/count").toInt(), 1, 4);
    arrange();
    addLayoutActions();
    for (Signal<>* signal : {&context.editing.scopeChanged, &context.game.definitionsChanged}) {
        m_registrations.push_back(signal->connect([this] { m_wires.reset(); }));
    }
    m_registrations.push_back(context.workspace.opened.connect([this] {
        trichord::Box bounds;
        for (const ObjectRef& object : m_context.editing.index().search([](const auto&) { return true; })) {
            bounds.add(m_context.editing.index().boundsOfObject(object));
        }
        for (Pane& pane : std::span(m_context.view.panes).subspan(1)) {
            pane.camera.frame(bounds);
        }
        m_panes[0]->setFocus();
    }));
    m_registrations.push_back(context.stateChanged.connect([this] {
        if (std::exchange(m_playing, m_context.inGameView()) != m_context.inGameView()) {
            arrange();
        }
    }));
}

void PaneGrid::arrange() {
    // Play has the whole space.
    const std::optional<PaneKind> alone = m_playing ? PaneKind::Perspective : m_alone;
    for (int index = 0; index < 4; ++index) {
        m_panes[index]->setVisible(alone ? static_cast<int>(*alone) == index : index < m_count);
    }
    m_columns[0]->setVisible(!m_panes[0]->isHidden() || !m_panes[3]->isHidden());
    m_columns[1]->setVisible(!m_panes[1]->isHidden() || !m_panes[2]->isHidden());
    if (m_context.view.pane().widget->isHidden()) {
        m_context.view.current = alone.value_or(PaneKind::Perspective);
        m_context.view.pane().widget->setFocus();
    }
}

void PaneGrid::addLayoutActions() {
    const auto add = [this](Action action, std::function<void()> change, std::function<bool()> isOn) {
        action.menu = "&View";
        action.submenu = "&Panes";
        action.section = 36;
        action.run = [this, change = std::move(change)] {
            change();
            QSettings().setValue("panes/count", m_count);
            arrange();
            m_context.stateChanged();
        };
        action.update = [isOn = std::move(isOn)](QAction& shown) {
            shown.setCheckable(true);
            shown.setChecked(isOn());
        };
        m_registrations.push_back(m_context.actions.add(std::move(action)));
    };
    for (int count = 1; count <= 4; ++count) {
        add(
            {.id = QString("view.panes%1").arg(count),
             .text = std::array{"&One Pane", "&Two Panes", "T&hree Panes", "&Four Panes"}[count - 1],
             .shortcuts = {Qt::SHIFT | Qt::ALT | Qt::Key(Qt::Key_F1 + count - 1)}},
            [this, count] {
                m_count = count;
                m_alone.reset();
            },
            [this, count] { return m_count == count && !m_alone; });
    }
    add(
        {.id = "view.maximise",
         .text = "&Maximise Pane",
         .shortcuts = {Qt::Key_F11},
         .help = "Give all the space to the pane under the mouse, or bring the others back"},
        [this] {
            if (m_alone || m_count == 1) {
                m_alone.reset();
                m_count = m_count == 1 ? 4 : m_count;
            } else {
                m_alone = m_context.view.current;
            }
        },
        [this] { return m_alone.has_value(); });
    for (const Pane& pane : m_context.view.panes) {
        add(
            {.id = "view." + nameOfPane(pane.kind).toLower(), .text = nameOfPane(pane.kind) + " Alone"},
            [this, &pane] { m_alone = pane.kind; }, [this, &pane] { return m_alone == pane.kind; });
    }
}

} // namespace trichord
