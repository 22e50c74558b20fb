#include "core/model/project_settings.h"
#include "core/sim/robots/robots.h"
#include "editor/api/debugger.h"

#include <QGuiApplication>

// How the debugger's run follows edits.
namespace trichord {
namespace {

void runReplayTo(Replay& replay, Nanoseconds time, const Progress& progress) {
    replay.seek(std::min(time, replay.recordedUntil()));
    while (replay.world().nextStepTime() <= time) {
        progress.throwIfCancelled();
        replay.step();
    }
}

} // namespace

Tables withCellEdits(Tables tables, const Tables& before, const Tables& after) {
    for (const Table& table : after.all()) {
        const Table* old = table.isGeneric() ? nullptr : before.table(table.name());
        for (std::size_t row = 0; old != nullptr && row < table.size(); ++row) {
            const std::optional<std::size_t> oldRow = old->indexOf(table.rows()[row]->name);
            // A row that is new, or newly named, has no edits to lay over the scenario's.
            if (oldRow ? old->rows()[*oldRow] == table.rows()[row]
                       : tables.findRow(table.name(), table.rows()[row]->name) != nullptr) {
                continue;
            }
            ValueRecord edits = table.record(row);
            std::erase_if(edits, [was = oldRow ? old->record(*oldRow) : ValueRecord()](const NamedValue& cell) {
                return cell.name != "Name" && std::ranges::find(was, cell) != was.end();
            });
            // It cannot fail: every value comes from a table of the same schema.
            std::ignore = tables.table(table.name())->merge(edits);
        }
    }
    return tables;
}

Result<Scenario> Debugger::remade() const {
    Result<Scenario> made = m_source->make(m_context.workspace.project());
    if (made) {
        made->guidance = m_context.core.guidance();
        const std::size_t flown = m_flown ? std::min(made->actors.size(), m_replay->scenario().actors.size()) : 0;
        for (std::size_t index = 0; index < flown; ++index) {
            made->actors[index].controls = m_replay->scenario().actors[index].controls;
        }
    }
    return made;
}

Result<Scenario> Debugger::scenario() const {
    if (!m_replay) {
        return fail("nothing has been played yet");
    }
    Result<Scenario> made = remade();
    if (made && isOpenEnded()) {
        made->seconds = toSeconds(end());
        made->expectations.clear();
    }
    return made;
}

void Debugger::followEdit() {
    if (!m_replay) {
        return;
    }
    m_stale = true;
    if (!paused() && isOpenEnded() && atHead()) {
        applyEditFromNow();
    } else if (m_shown || !m_source->openEnded) {
        rerun();
    }
}

void Debugger::applyEditFromNow() {
    m_stale = false;
    m_job.cancel();
    const Result<Scenario> made = remade();
    if (!made) {
        m_context.log.add({"Play", made.error()});
        return;
    }
    m_editedLive = true;
    m_replay->intervene([tables = made->project.tables, rules = made->project.settings->rules,
                         level = m_source->needsLevel ? levelFor(*m_source) : nullptr](World& world) {
        world.setTables(tables);
        world.setRules(rules);
        if (level && level != world.sharedLevel()) {
            world.setLevel(level);
        }
    });
}

void Debugger::recordAhead() {
    m_job.start([this, run = std::make_shared<Replay>(*m_replay)](const Progress& progress) -> std::function<void()> {
        run->recordToEnd(progress);
        return [this, run] { adopt(std::move(*run)); };
    });
}

void Debugger::rerun() {
    m_stale = true;
    const auto level = levelFor(*m_source);
    if (!level) {
        return;
    }
    Result<Replay> fresh = remade().and_then([&](Scenario made) { return Replay::start(std::move(made), level); });
    if (!fresh) {
        m_job.cancel();
        Diagnostic fault = fresh.error();
        fault.severity = Severity::Warning;
        fault.message = "cannot run " + m_source->title + " again: " + fault.message;
        m_context.log.add({"Play", std::move(fault)});
        return;
    }
    // A drag is many edits, and is compared with how things were before the first.
    m_dragHasEarlier = m_dragHasEarlier && m_drag.isActive();
    if (QGuiApplication::mouseButtons() != Qt::NoButton) {
        m_drag.start();
    }
    std::shared_ptr<const Replay> before =
        m_earlier && (keepsEarlier || m_dragHasEarlier) ? m_earlier : std::make_shared<const Replay>(*m_replay);
    const auto until = isOpenEnded() ? std::optional(end()) : std::nullopt;
    m_job.start([this, run = std::make_shared<Replay>(std::move(*fresh)), before, until,
                 takeovers = m_takeovers](const Progress& progress) mutable -> std::function<void()> {
        for (const Takeover& takeover : takeovers) {
            runReplayTo(*run, takeover.time, progress);
            run->intervene([id = takeover.ship](World& world) { setBot(world, id, std::nullopt); });
        }
        const auto endOf = [&](const Replay& replay) {
            return until.value_or(toNanoseconds(replay.scenario().seconds));
        };
        runReplayTo(*run, endOf(*run), progress);
        if (before->recordedUntil() < endOf(*before)) {
            auto whole = std::make_shared<Replay>(*before);
            runReplayTo(*whole, endOf(*whole), progress);
            before = whole;
        }
        return [this, run, before, comparison = std::make_shared<const Comparison>(compareRuns(*before, *run))] {
            m_earlier = before;
            m_comparison = comparison;
            m_dragHasEarlier = m_drag.isActive();
            m_stale = m_editedLive = false;
            adopt(std::move(*run));
        };
    });
}

void Debugger::adopt(Replay replay) {
    const Nanoseconds present = m_replay->time();
    const bool wasShortened = !isOpenEnded() && replay.scenario().seconds < m_replay->scenario().seconds;
    replay.seek(wasShortened ? std::min(present, replay.recordedUntil()) : present);
    *m_replay = std::move(replay);
    m_time = m_replay->time() == present ? m_time : m_replay->time();
    const Actor* ship = m_replay->world().find(m_ship);
    const ActorTrack* track = m_replay->history().trackOf(m_ship);
    if ((ship == nullptr || ship->kind != ActorKind::Ship) && (track == nullptr || track->kind != ActorKind::Ship)) {
        // A run without a ship may still have a camera on a robot.
        m_ship = m_replay->player() || track == nullptr ? m_replay->player() : m_ship;
    }
    historyReplaced();
    showTime();
}

void Debugger::forgetEarlier() {
    m_earlier = nullptr;
    m_comparison = nullptr;
    announce();
}

} // namespace trichord
