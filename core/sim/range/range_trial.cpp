#include "core/sim/range/range_trial.h"

#include "core/model/weapon_figures.h"
#include "core/sim/weapons/armoury.h"
#include "core/sim/weapons/launcher.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr std::size_t kMostRangePaths = 24;
constexpr std::size_t kMostRangeSplashes = 8;
/// How long the end stays on show, in seconds.
constexpr double kRangePause = 1;

class RangeObserver {
public:
    explicit RangeObserver(RangeTrial& trial) : m_trial(trial), m_shooter(trial.start.player()) {
        const World& world = trial.start.world();
        m_target = world.bodies().back();
        m_tracked.push_back(m_target);
        trial.paths.emplace_back();
        const Actor& shooter = *world.find(m_shooter);
        // A homing shot is shown where it starts to search.
        if (const auto preview = previewShot(world, shooter)) {
            noteCones(world, preview->shot);
        } else if (const auto shot = nextShotOf(world, shooter)) {
            noteCones(world, *shot);
        }
    }

    /// After each step. Returns whether anything is still going on.
    bool watch(World& world) {
        for (Event& event : world.takeEvents()) {
            noteEvent(std::move(event));
        }
        bool flying = false;
        for (const ActorId id : world.shots()) {
            if (const Actor& shot = *world.find(id); shot.shot.shooter == m_shooter) {
                flying = true;
                if (m_tracked.size() < kMostRangePaths && std::ranges::find(m_tracked, id) == m_tracked.end()) {
                    m_tracked.push_back(id);
                    m_trial.paths.push_back({shot.shot.origin});
                }
            }
        }
        for (std::size_t index = 0; index < m_tracked.size(); ++index) {
            if (const Actor* actor = world.find(m_tracked[index])) {
                extendPath(m_trial.paths[index], actor->position);
                if (index > 0) {
                    noteCones(world, *actor);
                }
            }
        }
        for (std::size_t index = world.explosions().size();
             index-- > 0 && m_trial.splashes.size() < kMostRangeSplashes;) {
            const Explosion& blast = world.explosions()[index];
            if (blast.splashRadius > 0 &&
                std::ranges::find(m_trial.splashes, blast.position, &RangeSplash::centre) == m_trial.splashes.end()) {
                m_trial.splashes.push_back({blast.position, blast.splashRadius});
            }
        }
        const Actor* shooter = world.find(m_shooter);
        const Actor* target = world.find(m_target);
        if (shooter != nullptr && shooter->mind.bot && shooter->ship.controls.fire > 0 && !m_botPulled) {
            m_botPulled = toSeconds(world.time());
        }
        const bool fighting = target != nullptr && target->kind == ActorKind::Robot && target->robotRow().thinks();
        const bool burning = target != nullptr && target->vitals.burnsUntil > world.time();
        return flying || fighting || burning ||
               (shooter != nullptr && target != nullptr && shooter->ship.controls.fire > 0);
    }

    void conclude() {
        RangeTrial& trial = m_trial;
        const auto after = [&](const Event& event) {
            return toSeconds(event.time) - m_botPulled.value_or(kRangeTriggerTime);
        };
        trial.hit = m_hit.has_value();
        trial.destroyed = m_destroyed.has_value();
        if (m_destroyed) {
            trial.verdict = fmt::format("Destroyed after {:.2f} s", after(*m_destroyed));
        } else if (m_hit) {
            trial.verdict = fmt::format("Hit for {:.4g} after {:.2f} s", trial.damage, after(*m_hit));
        } else {
            trial.verdict = trial.shotsFired > 0 || m_miss ? "Missed" : "Did not fire";
        }
        if (trial.shotsFired > 1) {
            trial.verdict += fmt::format(", {} shots", trial.shotsFired);
        }
        const std::optional<Event>& why = m_problem ? m_problem : m_hit ? m_lastHit : m_miss;
        trial.reason = why ? describe(*why) : "Nothing that it fired came near the target";
        if (why && !why->fieldToTune.empty()) {
            trial.reason += fmt::format(". Try {}", why->fieldToTune);
        }
    }

private:
    static void extendPath(std::vector<Vec3>& path, const Vec3& point) {
        constexpr double kShortestLeg = 6;
        if (path.empty() || glm::distance(path.back(), point) > kShortestLeg) {
            path.push_back(point);
        }
    }

    /// A carrier's cone is shown where it comes to rest, if it does, and any other where it first looks.
    void noteCones(const World& world, const Actor& shot) {
        for (RangeCone& cone : conesOfShot(world, shot)) {
            const auto known =
                std::ranges::find_if(m_trial.cones, [&](const RangeCone& each) { return each.isSameCell(cone); });
            if (known == m_trial.cones.end()) {
                m_trial.cones.push_back(std::move(cone));
            } else if (cone.kind == RangeCone::Kind::Spam && shot.shot.resting) {
                *known = std::move(cone);
            }
        }
    }

    void noteEvent(Event event) {
        std::optional<Event>* first = nullptr;
        if (event.kind == EventKind::Fired && event.actor == m_shooter) {
            m_trial.shotsFired += m_destroyed ? 0 : 1;
        } else if (event.kind == EventKind::Destroyed && event.actor == m_target) {
            first = &m_destroyed;
        } else if (event.kind == EventKind::Problem ||
                   (event.kind == EventKind::OutOfAmmo && m_trial.shotsFired == 0)) {
            first = &m_problem;
        } else if (event.other != m_target) {
            return;
        } else if (event.kind == EventKind::Missed || event.kind == EventKind::InFlight) {
            first = &m_miss;
        } else if (event.kind == EventKind::Hit || event.kind == EventKind::Splashed ||
                   event.kind == EventKind::Burned) {
            first = &m_hit;
            m_lastHit = event;
            for (const auto& [name, number] : event.numbers) {
                m_trial.damage += name == "damage" ? number : 0;
            }
        }
        if (first != nullptr && !*first) {
            *first = std::move(event);
        }
    }

    RangeTrial& m_trial;
    ActorId m_shooter;
    ActorId m_target;
    /// Parallel to the trial's paths.
    std::vector<ActorId> m_tracked;
    /// The first event of each kind.
    std::optional<Event> m_hit;
    std::optional<Event> m_miss;
    std::optional<Event> m_destroyed;
    std::optional<Event> m_problem;
    std::optional<Event> m_lastHit;
    /// In seconds. A bot pulls the trigger when it has aimed, and not at the script's time.
    std::optional<double> m_botPulled;
};

} // namespace

Result<RangeTrial> tryOnRange(const Project& project, const RangeSetup& setup,
                              std::shared_ptr<const GuidanceRegistry> guidance) {
    Result<Scenario> scenario = rangeScenario(project, setup);
    if (!scenario) {
        return fail(scenario.error());
    }
    scenario->guidance = std::move(guidance);
    return ScenarioRun::start(*scenario, rangeLevel()).map([&](ScenarioRun run) {
        RangeTrial trial{.start = run, .mode = firingModeOf(project.tables, setup.weapon)};
        const std::int64_t ready = timeToFireOf(trial.mode) + std::max(trial.mode.reloadTime, trial.mode.recoilTime);
        double busyUntil = kRangeTriggerTime + static_cast<double>(ready) / 1000;
        RangeObserver observer(trial);
        while (!run.finished() && trial.seconds < busyUntil + kRangePause) {
            run.step();
            trial.seconds = toSeconds(run.world().time());
            if (observer.watch(run.world())) {
                busyUntil = std::max(busyUntil, trial.seconds);
            }
        }
        observer.conclude();
        return trial;
    });
}

} // namespace trichord
