#include "core/sim/replay/outcome.h"

#include "core/compile/compile.h"
#include "core/sim/expect/event_checks.h"
#include "core/sim/expect/expectation_checker.h"

#include <fmt/core.h>

namespace trichord {
namespace {

bool isAmong(const std::vector<ActorId>& ids, ActorId id) {
    return std::ranges::find(ids, id) != ids.end();
}

std::uint64_t packedId(ActorId id) {
    return static_cast<std::uint64_t>(id.generation) << 32U | id.slot;
}

} // namespace

Sides::Sides(const Scenario& scenario, const ScenarioRun& run) {
    const World& world = run.world();
    const ActorId usual = run.player() || run.actors().empty() ? run.player() : run.actors().front();
    for (const ActorId id : world.bodies()) {
        if (scenario.shooter.empty() ? id == usual : nameMatches(scenario.shooter, world.find(id)->name)) {
            m_shooters.push_back(id);
        }
    }
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        const bool isEnemy = m_shooters.empty() || body.team != world.find(m_shooters.front())->team;
        if (!isAmong(m_shooters, id) && (scenario.target.empty() ? isEnemy : nameMatches(scenario.target, body.name))) {
            m_targets.push_back(id);
        }
    }
}

Outcome Sides::outcomeOf(std::span<const Event> events) const {
    Outcome outcome;
    std::map<std::uint64_t, bool> shotHasHit;
    for (const Event& event : events) {
        const auto shot = shotHasHit.find(packedId(event.origin ? event.origin : event.actor));
        const std::optional<double> damage = numberOf(event, "damage");
        if (event.kind == EventKind::Fired && isAmong(m_shooters, event.actor)) {
            ++outcome.shots;
            shotHasHit[packedId(event.other)] = false;
        } else if (event.kind == EventKind::Destroyed && isAmong(m_targets, event.actor)) {
            ++outcome.kills;
            outcome.firstKill = outcome.firstKill.value_or(toSeconds(event.time));
        } else if (event.kind == EventKind::Destroyed) {
            outcome.shooterDestroyed |= isAmong(m_shooters, event.actor);
        } else if (event.kind == EventKind::Fled) {
            outcome.fled |= isAmong(m_targets, event.actor);
        } else if (damage && isAmong(m_shooters, event.other ? event.other : event.actor)) {
            outcome.damageTaken += *damage;
        } else if (shot == shotHasHit.end()) {
            continue;
        } else if (damage && isAmong(m_targets, event.other)) {
            outcome.damageDealt += *damage;
            outcome.hits += std::exchange(shot->second, true) ? 0 : 1;
            outcome.firstHit = outcome.firstHit.value_or(toSeconds(event.time));
        } else if (const std::optional<double> gap = numberOf(event, "missed_by")) {
            outcome.nearestMiss = std::min(*gap, outcome.nearestMiss.value_or(*gap));
        }
    }
    return outcome;
}

std::string describe(const Outcome& outcome) {
    std::string text = outcome.shots == 0
                           ? "No shot was fired"
                           : fmt::format("{} of {} shot{} hit, for {:.4g} damage", outcome.hits, outcome.shots,
                                         outcome.shots == 1 ? "" : "s", outcome.damageDealt);
    if (outcome.firstKill) {
        text += fmt::format("; first kill at {:.2f} s", *outcome.firstKill);
    } else if (outcome.hits == 0 && outcome.nearestMiss) {
        text += fmt::format("; the nearest missed by {:.0f} units", *outcome.nearestMiss);
    }
    return text + (outcome.fled ? "; a target fled" : "") +
           (outcome.shooterDestroyed ? "; the shooter was destroyed" : "");
}

Result<FinishedRun> runToEnd(const Scenario& scenario, std::shared_ptr<const CollisionLevel> level,
                             const std::function<void(const World&)>& watch) {
    Result<ScenarioRun> run = ScenarioRun::startIn(scenario, std::move(level));
    if (!run) {
        return fail(run.error());
    }
    const Sides sides(scenario, *run);
    ExpectationChecker checker(scenario.expectations, toNanoseconds(scenario.seconds));
    std::vector<Event> events;
    for (;; run->step()) {
        std::ranges::move(run->world().takeEvents(), std::back_inserter(events));
        checker.observe(run->world(), events);
        if (watch) {
            watch(run->world());
        }
        if (run->finished()) {
            break;
        }
    }
    std::vector<ExpectationResult> results = checker.results(events);
    const Outcome outcome = sides.outcomeOf(events);
    return FinishedRun{std::move(run->world()), std::move(events), std::move(results), outcome};
}

std::shared_ptr<const CollisionLevel> compileForPlay(const Scenario& scenario, Diagnostics& diagnostics) {
    auto level = scenario.hasLevel ? compileLevel(scenario.project.level, {.clipHulls = false}) : std::nullopt;
    if (!level) {
        return std::make_shared<CollisionLevel>();
    }
    for (Diagnostic diagnostic : level->diagnostics) {
        diagnostic.severity = std::min(diagnostic.severity, Severity::Warning);
        diagnostics.push_back(std::move(diagnostic));
    }
    return onTerrainOf(std::make_shared<CollisionLevel>(std::make_shared<CompiledLevel>(std::move(*level))),
                       scenario.project);
}

} // namespace trichord
