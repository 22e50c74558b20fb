#include "core/model/weapon_rows.h"

#include "core/model/loadout_fields.h"

namespace trichord {
namespace {

FieldInfo visualInfo(std::string help) {
    return {.help = std::move(help),
            .choices = {"explosion", "none", "blood", "sparks", "ricochet", "smoke", "ripple"}};
}

FieldInfo dirtypeInfo(std::string help) {
    return {.help = std::move(help), .choices = {"forward", "backward", "up", "down", "normal", "auto"}};
}

/// A length or a speed is in the units that its row names.
Field hinted(FieldHint hint, Field described) {
    described.hint = hint;
    described.units = UnitSystem::PerRow;
    return described;
}

Field startingGroup(std::string group, Field described) {
    described.group = std::move(group);
    return described;
}

} // namespace

const Schema& DamageRow::schema() {
    static const Schema kSchema = describeStruct<DamageRow>(
        kTable, "What a hit does. By custom a name has four letters.",
        {
            nameField(),
            startingGroup("Damage", field<&DamageRow::value>(
                                        "value", {.unit = "shields", .range = kAmount, .help = "Shields taken away."})),
            hinted(FieldHint::Distance,
                   field<&DamageRow::radius>(
                       "radius",
                       {.unit = "units",
                        .range = kAmount,
                        .help = "Reach of splash damage, which fades to nothing there and is blocked by walls."})),
            hinted(FieldHint::Speed, field<&DamageRow::knockback>(
                                         "knockback", {.unit = "units/s",
                                                       .range = kAmount,
                                                       .help = "Speed given to the victim. It fades as splash does."})),
            hinted(
                FieldHint::Distance,
                field<&DamageRow::lift>("lift", {.unit = "units",
                                                 .range = kAmount,
                                                 .help = "Splash pushes towards a point this far above the victim."})),
            field<&DamageRow::units>("units", unitsInfo()),
            field<&DamageRow::selfShare>(
                "self_share",
                {.range = {0, 1}, .help = "The share of splash that the shooter takes. At 0 it is not even pushed."}),
            field<&DamageRow::wholePoints>("whole_points",
                                           {.help = "Rounds down, but to no less than 1, as Quake 3 does."}),
            startingGroup("Effects",
                          field<&DamageRow::effects>(
                              "effects", {.help = "alarm alerts robots within radius; pull reverses the knockback.",
                                          .choices = {"ignore_armour", "burn", "alarm", "scale_by_charge", "pull"}})),
            field<&DamageRow::burnRate>(
                "burn_rate", {.unit = "shields/s", .range = kAmount, .help = "With burn: what the fire takes."}),
            field<&DamageRow::burnTime>("burn_time", millisecondsInfo("With burn: how long the fire lasts.")),
            field<&DamageRow::unchargedShare>(
                "uncharged_share",
                {.range = {0, 1}, .help = "With scale_by_charge: the share of value and knockback at no charge."}),
            field<&DamageRow::hitEvent>("hit_event", visualInfo("What shows where it hits someone.")),
            field<&DamageRow::missEvent>("miss_event", visualInfo("What shows where it ends otherwise.")),
        });
    return kSchema;
}

const Schema& ProjectileRow::schema() {
    using P = ProjectileRow;
    static const Schema kSchema = describeStruct<P>(
        kTable, "What launchers fire.",
        {
            nameField(),
            startingGroup("Homing",
                          field<&P::guidance>(
                              "guidance", {.help = "The guidance law: none, descent3, doom, or one that a plugin adds.",
                                           .choices = {"none", "descent3", "doom"}})),
            field<&P::homingFov>(
                "homing_fov",
                {.unit = "cosine",
                 .range = {-1, 1},
                 .help = "Cosine of the largest angle off the nose at which it homes. Also takes degrees: 25deg.",
                 .hint = FieldHint::Cosine}),
            hinted(FieldHint::BinaryAngle,
                   field<&P::fullRotthrust>(
                       "full_rotthrust",
                       {.unit = "angle/s",
                        .range = kForce,
                        .help = "Homing turn rate, 65536 to a turn. With rotdrag above 0 it is a torque, "
                                "and the rate settles at this / rotdrag."})),
            field<&P::rotdrag>("rotdrag", {.range = kAmount,
                                           .help = "At 0 it turns straight at its target and never skids. Above 0 it "
                                                   "steers by full torque either way, and weaves."}),
            field<&P::guided>("guided", {.help = "The pilot steers it, at full_rotthrust. It homes only once let go."}),
            field<&P::chaff>("chaff", {.help = "It lures the enemy's searching missiles."}),
            startingGroup("Flight",
                          hinted(FieldHint::Speed,
                                 field<&P::speed>("speed", {.unit = "units/s",
                                                            .range = {-1, kAmount.max},
                                                            .help = "Speed at launch. -1 makes it a hitscan."}))),
            field<&P::category>("category", {.help = "ballistic flies; the others arrive at once. A beam stays visible "
                                                     "between shots, and contact fires only when it would hit.",
                                             .choices = {"ballistic", "hitscan", "beam", "contact"}}),
            field<&P::trajectory>("trajectory",
                                  {.help = "thrust is Descent 3's physics, and alone uses mass, drag and thrust_time. "
                                           "linear keeps its speed, ballistic falls, stationary stays put.",
                                   .choices = {"thrust", "linear", "ballistic", "stationary"}}),
            field<&P::units>("units", unitsInfo()),
            field<&P::range>("range", {.range = {0, 1e7},
                                       .help = "Reach in units if it arrives at once, where 0 means no limit. "
                                               "Otherwise its life in ms, where 0 leaves that to lifetime."}),
            field<&P::lifetime>(
                "lifetime", {.unit = "s", .range = kSeconds, .help = "Age at which it expires, unless range is set."}),
            field<&P::fullThrust>(
                "full_thrust",
                {.unit = "force", .range = kForce, .help = "Push along the nose. Speed settles at this / drag."}),
            field<&P::thrustTime>(
                "thrust_time",
                {.unit = "s", .range = kSeconds, .help = "Age at which it stops thrusting and homing, and falls."}),
            field<&P::mass>("mass", {.range = kAmount, .help = "Speed and turning settle in about mass / drag s."}),
            field<&P::drag>("drag", {.range = kAmount, .help = "Resistance for each unit of speed."}),
            hinted(FieldHint::Distance,
                   field<&P::size>("size", {.unit = "units", .range = kRadius, .help = "Radius."})),
            field<&P::bounce>(
                "bounce", {.range = {-1, 10},
                           .help = "The share of its speed left after a wall. 0 explodes there, and below 0 sticks."}),
            startingGroup("Damage", field<&P::impactDamage>("impact_damage", {.help = "Dealt to what it hits."})),
            field<&P::splashDamage>("splash_damage", {.help = "Dealt to the others near the explosion."}),
            field<&P::victims>("victims",
                               {.range = {1, 64}, .help = "How many in a line it can hit, if it arrives at once."}),
            field<&P::explodesOnTouch>("explodes_on_touch", {.help = "Otherwise it flies through ships and robots."}),
            field<&P::health>(
                "health", {.unit = "shields", .range = kAmount, .help = "Above 0, this much damage shoots it down."}),
            field<&P::remote>("remote", {.help = "Its shooter's detonate ability sets it off."}),
            startingGroup(
                "Firing",
                field<&P::cost>("cost", {.help = "Ammo that a ship pays for each shot, whatever the pellets."})),
            field<&P::energyCost>(
                "energy_cost", {.unit = "energy", .range = kAmount, .help = "Energy that a ship pays for each shot."}),
            field<&P::pellets>("pellets", {.range = {1, 1000}, .help = "How many leave at once."}),
            field<&P::dirtype>("dirtype", dirtypeInfo("Its aim. normal is out of the surface that its parent last "
                                                      "touched; auto is at the nearest enemy in sight.")),
            field<&P::spread>(
                "spread",
                {.unit = "degrees", .range = {0, 89}, .help = "The largest random error, sideways and upwards."}),
            field<&P::spreadShape>(
                "spread_shape",
                {.help = "round bunches in the middle, as Quake 3's bullets do; square is even, as its pellets are.",
                 .choices = {"round", "square"}}),
            field<&P::loft>("loft", {.range = {-10, 10}, .help = "Added to the upward part of the unit aim."}),
            field<&P::headStart>("head_start",
                                 {.unit = "ms", .range = {0, 1000}, .help = "It starts this far into its flight."}),
            field<&P::inheritsVelocity>(
                "inherits_velocity",
                {.help = "Adds the shooter's forward speed, and a tenth of its drift, at launch."}),
            startingGroup("Stages", field<&P::deathProj>("death_proj",
                                                         {.help = "Spawned when it explodes, for whatever reason."})),
            field<&P::transit>("transit", {.help = "What it turns into when it expires, in place of exploding."}),
            field<&P::spam>("spam", {.help = "What it does while it lives."}),
            startingGroup("Look", field<&P::color>("color", colorInfo("Colour of the missile and its trail."))),
            field<&P::trail>("trail", {.help = "What it leaves in the air.",
                                       .choices = {"line", "none", "tracer", "rail", "lightning", "smoke"}}),
            field<&P::model>("model", {.help = "What it looks like in flight."}),
            startingGroup("Doom", field<&P::doom>("doom", {.help = "Used by Doom's guidance laws."})),
        });
    return kSchema;
}

const Schema& SpamRow::schema() {
    using S = SpamRow;
    static const Schema kSchema = describeStruct<S>(
        kTable, "What a projectile does over and over: look, turn, wait, fire, reload.",
        {
            nameField(),
            field<&S::dirtype>(
                "dirtype",
                dirtypeInfo("Where it looks and fires. forward is the way its carrier was fired; auto looks along the "
                            "carrier's nose and fires at the target; normal waits for a surface.")),
            field<&S::period>("period", {.unit = "ms", .range = {1, kAmount.max}, .help = "Time between polls."}),
            field<&S::target>("target", {.help = "What it waits for, nearest first. With none it fires regardless. "
                                                 "shots are enemy projectiles that have health.",
                                         .choices = {"none", "enemies", "friends", "anyone", "shots"}}),
            hinted(FieldHint::Distance,
                   field<&S::dist>("dist", {.unit = "units", .range = kAmount, .help = "How far it looks."})),
            field<&S::angle>("angle",
                             {.unit = "degrees", .range = {0, 180}, .help = "How far off its direction it looks."}),
            field<&S::omega>("omega", {.unit = "degrees",
                                       .range = {0, 180},
                                       .help = "How far each poll turns the carrier towards the target. Above 0, it "
                                               "fires only once it faces it."}),
            field<&S::delay>("delay", millisecondsInfo("Wait between finding a target and firing.")),
            field<&S::reload>("reload", millisecondsInfo("Wait between firing and the next poll. 0 means one period.")),
            field<&S::shots>("shots", {.range = kAmount, .help = "The most times that it fires. 0 means no limit."}),
            field<&S::projectile>("projectile",
                                  {.help = "What it fires. With none it only turns, as a homing rocket does."}),
            field<&S::expiresWhenEmpty>("expires_when_empty",
                                        {.help = "The carrier expires after the last of its shots."}),
            field<&S::units>("units", unitsInfo()),
        });
    return kSchema;
}

} // namespace trichord
