#include "editor/api/panel_parts.h"
#include "editor/plugins/timeline/lanes_view.h"
#include "editor/plugins/timeline/panels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScrollBar>
#include <QToolButton>

namespace trichord {
namespace {

class TimelinePanel : public QWidget {
public:
    explicit TimelinePanel(EditorContext& context) : m_debugger(debuggerOf(context)) {
        QHBoxLayout* bar = makePanelBar();
        m_controls << addPanelButton(*bar, "timeline.rewind", "rewind", "Go to the start (Home)",
                                     [this] { m_debugger.seek(0); })
                   << addPanelButton(*bar, "timeline.back", "step_back", "Step back (Alt+,)",
                                     [this] { m_debugger.step(false); });
        m_play = addPanelButton(*bar, "timeline.play", "play", "Pause or resume (Alt+K)",
                                [this] { m_debugger.setPaused(!m_debugger.paused()); });
        m_controls << m_play << m_speed
                   << addPanelButton(*bar, "timeline.step", "step_forward", "Step forward (Alt+.)",
                                     [this] { m_debugger.step(true); });
        for (const int eighths : {0, 1, 2, 4, 8, 16, 32}) {
            const double speed = std::max(eighths / 8.0, Debugger::kSlowest);
            m_speed->addItem(speed < 1 ? QString("1/%1×").arg(1 / speed) : QString("%1×").arg(speed), speed);
        }
        m_speed->setToolTip("The speed of time (Alt+[ and Alt+])");
        m_speed->setFocusPolicy(Qt::NoFocus);
        connect(m_speed, &QComboBox::activated, this,
                [this] { m_debugger.setSpeed(m_speed->currentData().toDouble()); });
        bar->addWidget(m_speed);
        m_status->setObjectName("timeline.status");
        m_status->setTextFormat(Qt::PlainText);
        m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_status->setIndent(6);
        bar->addWidget(m_status, 1);

        auto* scrollBar = new QScrollBar;
        auto* lanes = new QHBoxLayout;
        lanes->addWidget(new LanesView(context, *scrollBar), 1);
        lanes->addWidget(scrollBar);
        scrollBar->hide();
        connect(
            scrollBar, &QScrollBar::rangeChanged, this,
            [scrollBar] { scrollBar->setVisible(scrollBar->maximum() > 0); }, Qt::QueuedConnection);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addLayout(bar);
        layout->addLayout(lanes, 1);

        m_changed = m_debugger.changed.connect([this] { showState(); });
        m_timeChanged = m_debugger.timeChanged.connect([this] { showStatus(); });
        showState();
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { showStatus(); }

private:
    void showState() {
        for (QWidget* control : m_controls) {
            control->setEnabled(m_debugger.replay() != nullptr);
        }
        m_play->setIcon(m_debugger.paused() ? m_playIcon : m_pauseIcon);
        m_speed->setCurrentIndex(m_speed->findData(m_debugger.speed()));
        showStatus();
    }

    void showStatus() {
        const auto seconds = [](Nanoseconds time) { return QString::number(toSeconds(time), 'f', 2); };
        QString text = m_debugger.waiting() ? "Waiting for the level to compile…" : "";
        if (const Replay* replay = m_debugger.replay()) {
            text = QString("%1/%2 s · %3%4")
                       .arg(seconds(replay->time()), seconds(m_debugger.end()), m_debugger.busy() ? "running · " : "",
                            toQString(m_debugger.title()));
        }
        m_status->setText(fontMetrics().elidedText(text, Qt::ElideRight, m_status->width() - m_status->indent()));
        m_status->setToolTip(plainTip(text));
    }

    Debugger& m_debugger;
    QList<QWidget*> m_controls;
    QToolButton* m_play = nullptr;
    QComboBox* m_speed = new QComboBox;
    QLabel* m_status = new QLabel;
    QIcon m_playIcon{":/icons/play.svg"};
    QIcon m_pauseIcon{":/icons/pause.svg"};
    Registration m_changed;
    Registration m_timeChanged;
};

} // namespace

QWidget* makeTimelinePanel(EditorContext& context) {
    return new TimelinePanel(context);
}

} // namespace trichord
