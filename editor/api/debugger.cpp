#include "editor/api/debugger.h"

#include "core/sim/robots/robots.h"

#include <QGuiApplication>

namespace trichord {
namespace {

constexpr int kDragPollMilliseconds = 50;

std::map<const EditorContext*, Debugger*>& livingDebuggers() {
    static std::map<const EditorContext*, Debugger*> debuggers;
    return debuggers;
}

} // namespace

Debugger& debuggerOf(const EditorContext& context) {
    return *livingDebuggers().at(&context);
}

Debugger::~Debugger() {
    m_context.world = nullptr;
    livingDebuggers().erase(&m_context);
}

Debugger::Debugger(EditorContext& context) : m_context(context) {
    livingDebuggers()[&context] = this;
    const auto on = [this](Signal<>& signal, std::function<void()> callback) {
        m_connections.push_back(signal.connect(std::move(callback)));
    };
    on(context.workspace.opened, [this] { close(); });
    on(context.workspace.tablesChanged, [this] { followEdit(); });
    on(context.workspace.terrainChanged, [this] {
        if (m_replay && m_source->needsLevel) {
            followEdit();
        }
    });
    on(context.builds.job.changed, [this] { startIfBuilt(); });
    on(context.builds.currentChanged, [this] {
        const auto& build = m_context.builds.current();
        if (m_replay && m_source->needsLevel && build && build->stage == BuildStage::Faces) {
            followEdit();
        }
        startIfBuilt();
    });
    on(m_job.changed, [this] { announce(); });
    m_connections.push_back(m_job.failed.connect([this](const std::string& reason) {
        m_context.log.add("Play", Severity::Error, "the run stopped: " + reason);
    }));
    m_drag.setInterval(kDragPollMilliseconds);
    m_drag.callOnTimeout([this] {
        if (QGuiApplication::mouseButtons() == Qt::NoButton) {
            m_drag.stop();
        }
    });
}

void Debugger::start(RunSource source, RunStart how) {
    startSource(std::make_shared<const RunSource>(std::move(source)), how);
}

void Debugger::setOpenScenario(std::shared_ptr<const RunSource> source, bool revises, RunStart how) {
    const bool wasRunning = runsOpenScenario();
    m_openScenario = std::move(source);
    if (!m_openScenario) {
        wasRunning ? close() : announce();
    } else if (wasRunning && revises) {
        m_source = m_openScenario;
        m_flown = false;
        m_handFlown = {};
        m_takeovers.clear();
        if (m_seat == Seat::Possessed) {
            setSeat(Seat::Following);
        }
        rerun();
    } else {
        runOpenScenario(how);
    }
}

void Debugger::renameOpenScenario(std::shared_ptr<const RunSource> source) {
    m_source = runsOpenScenario() ? source : m_source;
    m_openScenario = std::move(source);
    announce();
}

void Debugger::runOpenScenario(RunStart how) {
    if (runsOpenScenario() && !m_flown && how.shown) {
        // The same run again, so its ghosts stay.
        show(how.seat);
        seek(toNanoseconds(how.seconds));
        setPaused(how.paused);
    } else if (m_openScenario) {
        startSource(m_openScenario, how);
    }
}

void Debugger::startSource(std::shared_ptr<const RunSource> source, RunStart how) {
    // A run that is in view gives way without moving a free camera.
    const bool staysFree = m_shown && m_seat == Seat::Free && how.shown && how.seat != Seat::Possessed;
    const Camera camera = m_context.view.camera();
    close();
    if (staysFree) {
        how.seat = Seat::Free;
        m_context.view.setCamera(camera);
    }
    if (!source->needsLevel) {
        begin(std::move(source), how);
        return;
    }
    Builds& builds = m_context.builds;
    if (!builds.current() && !builds.job.busy()) {
        builds.compile(m_context.workspace.level(), m_context.workspace.textures());
    }
    m_waiting = [this, source = std::move(source), how] { begin(source, how); };
    startIfBuilt();
    announce();
}

/// Cancelling the build cancels the start that was waiting for it.
void Debugger::startIfBuilt() {
    if (m_waiting && m_context.builds.pendingStage() != BuildStage::Faces) {
        if (const auto start = std::exchange(m_waiting, nullptr); m_context.builds.current()) {
            start();
        }
        announce();
    }
}

std::shared_ptr<const CollisionLevel> Debugger::levelFor(const RunSource& source) const {
    if (!source.needsLevel) {
        return std::make_shared<CollisionLevel>();
    }
    const auto& build = m_context.builds.current();
    if (!build) {
        return nullptr;
    }
    // Giving the world another level resets its doors, so the one in use is kept if it will do.
    const bool inUse = m_replay && m_replay->world().level().terrain() &&
                       &m_replay->world().level().compiled() == &build->collision->compiled();
    return onTerrain(inUse ? m_replay->world().sharedLevel() : build->collision, m_context.workspace.terrain());
}

void Debugger::begin(std::shared_ptr<const RunSource> source, const RunStart& how) {
    m_context.log.clear("Play");
    m_source = std::move(source);
    Result<Replay> replay =
        remade().and_then([&](Scenario scenario) { return Replay::start(std::move(scenario), levelFor(*m_source)); });
    if (!replay) {
        m_source = nullptr;
        m_context.log.add({"Play", replay.error()});
        return;
    }
    m_replay = std::move(*replay);
    m_replay->seek(toNanoseconds(how.seconds));
    m_time = m_replay->time();
    m_ship = m_replay->player();
    started();
    historyReplaced();
    if (!m_source->openEnded) {
        recordAhead();
    }
    if (how.shown) {
        show(how.seat);
        setPaused(how.paused);
    }
    showTime();
    announce();
}

void Debugger::restart() {
    const auto level = m_replay ? levelFor(*m_source) : nullptr;
    if (!level) {
        return;
    }
    const bool wasFlown = std::exchange(m_flown, false);
    Result<Replay> fresh = remade().and_then([&](Scenario made) { return Replay::start(std::move(made), level); });
    if (!fresh) {
        m_flown = wasFlown;
        m_context.log.add({"Play", fresh.error()});
        return;
    }
    m_job.cancel();
    m_context.log.clear("Play");
    forgetFlight();
    *m_replay = std::move(*fresh);
    m_time = m_replay->time();
    m_ship = m_replay->world().find(m_ship) != nullptr ? m_ship : m_replay->player();
    started();
    historyReplaced();
    if (!m_source->openEnded) {
        recordAhead();
    }
    setPaused(false);
}

void Debugger::forgetFlight() {
    m_earlier = nullptr;
    m_comparison = nullptr;
    m_takeovers.clear();
    m_handFlown = {};
    m_flown = m_editedLive = m_stale = false;
}

void Debugger::close() {
    stop();
    const bool hadRun = m_replay.has_value();
    m_replay.reset();
    m_source = nullptr;
    forgetFlight();
    if (hadRun) {
        started();
        historyReplaced();
    }
    m_job.cancel();
    announce();
}

void Debugger::show(Seat seat) {
    if (!m_replay || m_shown) {
        return;
    }
    m_shown = true;
    m_context.world = &m_replay->world();
    if (!m_source->needsLevel) {
        m_context.builds.clear();
    }
    if (m_stale && !m_job.busy()) {
        rerun();
    }
    setSeat(seat);
    showTime();
}

void Debugger::stop() {
    m_waiting = nullptr;
    m_ticking.reset();
    m_speed = 1;
    if (std::exchange(m_shown, false)) {
        m_context.world = nullptr;
        if (!m_source->needsLevel && (!m_context.workspace.level().brushes.empty() || m_context.workspace.terrain())) {
            m_context.builds.compile(m_context.workspace.level(), m_context.workspace.textures());
        }
    }
    announce();
}

void Debugger::setSeat(Seat seat, ActorId ship) {
    m_ship = ship ? ship : m_ship;
    m_seat = m_ship ? seat : Seat::Free;
    announce();
}

void Debugger::setControls(const Controls& controls) {
    const Actor* ship = m_replay ? m_replay->world().find(m_ship) : nullptr;
    if (ship == nullptr) {
        return;
    }
    const bool cutsHistory = !atHead();
    const bool hasBot = ship->mind.bot != nullptr;
    m_flown = true;
    m_handFlown = m_ship;
    m_job.cancel();
    m_replay->setControls(m_ship, controls);
    std::erase_if(m_takeovers, [&](const Takeover& takeover) { return takeover.time > m_replay->time(); });
    if (hasBot) {
        m_takeovers.push_back({m_replay->time(), m_ship});
        m_replay->intervene([id = m_ship](World& world) { setBot(world, id, std::nullopt); });
    }
    if (m_stale) {
        applyEditFromNow();
    }
    if (cutsHistory) {
        historyReplaced();
    }
    if (m_earlier) {
        forgetEarlier();
    }
}

void Debugger::announce() {
    changed();
    m_context.stateChanged();
    m_context.view.redraw();
}

} // namespace trichord
