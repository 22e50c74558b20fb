#include "core/sim/robots/robots.h"

#include "core/sim/robots/batteries.h"
#include "core/sim/robots/bot.h"
#include "core/sim/robots/dodging.h"
#include "core/sim/robots/fear.h"
#include "core/sim/robots/steering.h"

#include <fmt/format.h>

namespace trichord {
namespace {

void runRobot(World& world, const Roster& roster, Actor& robot, double seconds) {
    if (!std::exchange(robot.mind.started, true)) {
        if (robot.mind.alert()) {
            senseNearestEnemy(world, roster, robot);
        }
        beginFear(world, robot);
    }
    sense(world, roster, robot, seconds);
    const Vec3 dodgePush = dodge(world, roster, robot);
    checkFear(world, robot);
    steer(world, robot, dodgePush, runBatteries(world, robot, seconds), seconds);
}

} // namespace

void beginActor(World& world, Actor& actor, const Spawn& spawn) {
    const StartState& start = spawn.start;
    if (start.damage > 0 && start.damage >= actor.fullShields()) {
        world.report(EventKind::Problem, actor,
                     fmt::format("cannot start with {:g} damage: it has only {:g} shields. It starts with 1% of them",
                                 start.damage, actor.fullShields()));
        actor.damageTaken = actor.fullShields() * 0.99;
    } else {
        actor.damageTaken = std::max(start.damage, 0.0);
    }
    actor.mind.damageFelt = actor.damageTaken;
    if (actor.kind == ActorKind::Robot && (start.alert || start.frightened)) {
        actor.mind.awareness = Mind::kFullAwareness;
        actor.mind.startsFrightened = start.frightened;
    }
    if (spawn.bot) {
        setBot(world, actor.id, spawn.bot);
    }
}

void setBot(World& world, ActorId ship, const std::optional<BotSettings>& bot) {
    Actor* actor = world.edit(ship);
    if (actor == nullptr || actor->kind != ActorKind::Ship || (!bot && !actor->mind.bot)) {
        return;
    }
    actor->mind = {};
    actor->mind.bot = bot ? std::make_shared<const BotSettings>(*bot) : nullptr;
    world.setControls(ship, actor->isAircraft() ? actor->ship.controls.released()
                                                : Controls{.weapon = actor->ship.controls.weapon});
}

void runMinds(World& world, double seconds) {
    const Roster roster(world);
    for (const ActorId id : roster.ships) {
        if (Actor* ship = world.edit(id); ship != nullptr && ship->mind.bot) {
            flyBot(world, *ship);
        }
    }
    for (const ActorId id : roster.robots) {
        if (Actor* robot = world.edit(id)) {
            runRobot(world, roster, *robot, seconds);
        }
    }
}

} // namespace trichord
