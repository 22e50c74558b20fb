#include "core/sim/scenario_schema.h"

#include "core/base/text.h"
#include "core/model/aircraft_row.h"
#include "core/schema/describe.h"
#include "core/sim/aircraft/instruments.h"

namespace trichord {

const Schema& ActorEntry::schema() {
    using A = ActorEntry;
    constexpr Range kSpace{-1e7, 1e7};
    static const Schema kSchema = describeStruct<A>(
        "scenario actors", "A ship, a robot or an aircraft in a scenario.",
        {
            field<&A::name>("name", {.help = "Its name in events and traces. Empty means its row and a number."}),
            field<&A::ship>("ship", {.help = "Makes it a ship of this row."}),
            field<&A::robot>("robot", {.help = "Makes it a robot of this row."}),
            field<&A::aircraft>("aircraft",
                                {.help = "Makes it an aircraft of this row, which otherwise counts as a ship."}),
            field<&A::position>("position", {.unit = "level units",
                                             .range = kSpace,
                                             .help = "Its centre. If omitted, a ship begins at the player start."}),
            field<&A::yaw>("yaw", {.unit = "degrees", .help = "0 faces +x and 90 faces +y."}),
            field<&A::pitch>("pitch", {.unit = "degrees", .help = "Positive looks up."}),
            field<&A::roll>("roll", {.unit = "degrees", .help = "Positive lowers the right wing."}),
            field<&A::velocity>(
                "velocity",
                {.unit = "level units/s", .range = kSpace, .help = "At the start. A robot that never moves has none."}),
            field<&A::airspeed>("airspeed", {.unit = "knots",
                                             .range = {0, 10000},
                                             .help = "An aircraft's speed along its nose, added to its velocity."}),
            field<&A::onGround>("on_ground", {.help = "An aircraft begins on its wheels, on what is below it. So does "
                                                      "one at the player start with no speed."}),
            field<&A::team>("team",
                            {.help = "Other teams are enemies. If omitted, 0 for a ship and its row's for a robot."}),
            field<&A::scatter>("scatter", {.unit = "level units",
                                           .range = {0, 1e7},
                                           .help = "The seed moves its start by up to this much either way on each "
                                                   "axis, within sight of its position."}),
            field<&A::yawScatter>(
                "yaw_scatter",
                {.unit = "degrees", .range = {0, 180}, .help = "The seed turns it by up to this much either way."}),
            field<&A::damage>("damage", {.unit = "shields", .range = {0, 1e6}, .help = "Already lost at the start."}),
            field<&A::alert>("alert", {.help = "A robot begins fully aware of its nearest enemy."}),
            field<&A::frightened>("frightened", {.help = "A robot begins fleeing."}),
            field<&A::bot>("bot", {.help = "If given, even as {}, the bot flies the ship."}),
            field<&A::ammo>("ammo", {.help = "What it starts with, in place of its row's amounts of these kinds."}),
        });
    return kSchema;
}

std::string& ActorEntry::rowOf(const Spawn& spawn) {
    if (spawn.kind != ActorKind::Ship) {
        return robot.name;
    }
    return spawn.aircraft ? aircraft.name : ship.name;
}

const Schema& ScenarioPickup::schema() {
    using P = ScenarioPickup;
    static const Schema kSchema = describeStruct<P>(
        "scenario pickups", "A pickup that a scenario places.",
        {
            field<&P::pickup>("pickup", {.help = "Its row. Empty means the first."}),
            field<&P::position>("position", {.unit = "level units", .range = {-1e7, 1e7}, .help = "Its centre."}),
        });
    return kSchema;
}

const Schema& ScenarioHeader::schema() {
    using S = ScenarioHeader;
    static const Schema kSchema = describeStruct<S>(
        "scenario", "A scenario's settings.",
        {
            field<&S::description>("description", {.help = "What it shows. It heads the plot."}),
            field<&S::level>("level", {.help = "Relative to the scenario. If omitted, the world is empty space.",
                                       .hint = FieldHint::Path}),
            field<&S::levelRobots>("level_robots", {.help = "Whether the level's own robots and monsters take part."}),
            field<&S::seconds>("seconds", {.unit = "s", .range = {0, 3600}, .help = "How long it runs."}),
            field<&S::seed>("seed", {.help = "Seeds each actor's random stream."}),
            field<&S::stepHz>(
                "step_hz", {.unit = "Hz",
                            .range = {1, 10000},
                            .help = "Steps in a second. If given, it overrides Forsaken's 71 too, but never Doom's 35.",
                            .source = "Descent 3"}),
            field<&S::frameJitter>(
                "frame_jitter",
                {.range = {0, 0.9}, .help = "The seed makes each step up to this share longer or shorter."}),
            field<&S::shooter>("shooter", {.help = "Whose shots sweeps and comparisons count. * stands for any text. "
                                                   "Empty means the first ship."}),
            field<&S::target>("target", {.help = "Who they count as a target. Empty means the shooter's enemies."}),
            field<&S::pickups>("pickups", {.help = "Besides the level's own."}),
        });
    return kSchema;
}

const Value* givenMember(const ValueRecord& record, std::string_view key) {
    const Value* value = findMember(record, key);
    return value != nullptr && value->getIf<std::monostate>() == nullptr ? value : nullptr;
}

ScenarioActor actorOf(const ActorEntry& entry, const ValueRecord& written) {
    const auto has = [&](std::string_view key) { return givenMember(written, key) != nullptr; };
    const bool isShip = !entry.ship.name.empty() || !entry.aircraft.name.empty();
    ScenarioActor actor{
        .scatter = entry.scatter, .yawScatter = entry.yawScatter, .ammo = entry.ammo, .written = written};
    Spawn& spawn = actor.spawn;
    spawn.kind = isShip ? ActorKind::Ship : ActorKind::Robot;
    spawn.aircraft = !entry.aircraft.name.empty();
    spawn.row = ActorEntry(entry).rowOf(spawn);
    spawn.pose = {entry.position, orientationOf({entry.yaw, entry.pitch, entry.roll})};
    spawn.airspeed = entry.airspeed;
    spawn.onGround = entry.onGround;
    spawn.velocity = entry.velocity;
    spawn.name = entry.name;
    spawn.team = has("team") ? std::optional(entry.team) : std::nullopt;
    spawn.start = {entry.damage, entry.alert, entry.frightened};
    spawn.bot = has("bot") ? std::optional(entry.bot) : std::nullopt;
    actor.atPlayerStart = isShip && !has("position");
    actor.facingAsPlayerStart = actor.atPlayerStart && !has("yaw") && !has("pitch") && !has("roll");
    return actor;
}

ActorEntry entryOf(const ScenarioActor& actor) {
    const Spawn& spawn = actor.spawn;
    ActorEntry entry;
    // The written angles stand while they still give the orientation: 270 does not become -90.
    const bool wasRead = applyRecord(ActorEntry::schema(), &entry, actor.written).has_value();
    const Orientation written = orientationOf({entry.yaw, entry.pitch, entry.roll});
    if (!wasRead || written.forward != spawn.pose.orientation.forward || written.up != spawn.pose.orientation.up) {
        const YawAndPitch angles = yawAndPitchOf(spawn.pose.orientation);
        entry.yaw = angles.yaw;
        entry.pitch = angles.pitch;
        entry.roll = std::round(attitudeOf(spawn.pose.orientation).roll * 1e6) / 1e6 + 0.0;
    }
    entry.name = spawn.name;
    entry.ship.name = entry.robot.name = entry.aircraft.name = "";
    entry.rowOf(spawn) = spawn.row;
    entry.airspeed = spawn.airspeed;
    entry.onGround = spawn.onGround;
    entry.position = spawn.pose.position;
    entry.velocity = spawn.velocity;
    entry.team = spawn.team.value_or(0);
    entry.ammo = actor.ammo;
    entry.scatter = actor.scatter;
    entry.yawScatter = actor.yawScatter;
    entry.damage = spawn.start.damage;
    entry.alert = spawn.start.alert;
    entry.frightened = spawn.start.frightened;
    entry.bot = spawn.bot.value_or(BotSettings());
    return entry;
}

Result<> setActorField(ScenarioActor& actor, std::string_view path, const Value& value) {
    const std::string key = lowercase(path.substr(0, path.find('.')));
    ActorEntry entry = entryOf(actor);
    if (key == "x" || key == "y" || key == "z") {
        if (actor.atPlayerStart) {
            return fail(key + ": the actor begins at the player start; give it a position first");
        }
        return conform(looseField<double>(key, {}), value).and_then([&](const Value& number) {
            entry.position[key[0] - 'x'] = number.as<double>();
            return setActorField(actor, "position", entry.position);
        });
    }
    if (key == "ship" || key == "robot" || key == "aircraft") {
        entry.ship.name = entry.robot.name = entry.aircraft.name = "";
    }
    if (Result<> set = setField(ActorEntry::schema(), &entry, path, value); !set) {
        return set;
    }
    ValueRecord given{{key, true}};
    for (const auto& [name, isGiven] : {std::pair("team", actor.spawn.team.has_value()),
                                        {"bot", actor.spawn.bot.has_value()},
                                        {"position", !actor.atPlayerStart},
                                        {"yaw", !actor.facingAsPlayerStart}}) {
        if (isGiven) {
            given.push_back({name, true});
        }
    }
    ScenarioActor changed = actorOf(entry, given);
    changed.controls = std::move(actor.controls);
    changed.place = std::move(actor.place);
    changed.written = std::move(actor.written);
    actor = std::move(changed);
    return {};
}

Result<> setScenarioField(Scenario& scenario, std::string_view path, const Value& value) {
    if (equalsIgnoringCase(path, "level")) {
        return fail("level: it cannot be changed this way");
    }
    ScenarioHeader header = headerOf(scenario);
    return setField(ScenarioHeader::schema(), &header, path, value).map([&] {
        applyHeader(scenario, header);
        scenario.stepHzGiven |= equalsIgnoringCase(path, "step_hz");
    });
}

void applyHeader(Scenario& scenario, const ScenarioHeader& header) {
    scenario.description = header.description;
    scenario.levelRobots = header.levelRobots;
    scenario.seconds = header.seconds;
    scenario.seed = static_cast<std::uint64_t>(header.seed);
    scenario.stepHz = header.stepHz;
    scenario.frameJitter = header.frameJitter;
    scenario.shooter = header.shooter;
    scenario.target = header.target;
    scenario.pickups = header.pickups;
}

ScenarioHeader headerOf(const Scenario& scenario) {
    ScenarioHeader header;
    header.description = scenario.description;
    header.levelRobots = scenario.levelRobots;
    header.seconds = scenario.seconds;
    header.seed = static_cast<std::int64_t>(scenario.seed);
    header.stepHz = scenario.stepHz;
    header.frameJitter = scenario.frameJitter;
    header.shooter = scenario.shooter;
    header.target = scenario.target;
    header.pickups = scenario.pickups;
    return header;
}

} // namespace trichord
