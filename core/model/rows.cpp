#include "core/model/rows.h"

#include "core/schema/describe.h"

namespace trichord {
namespace {

constexpr const char* kBlackPyro = "Descent 3's Black Pyro";
// The upper limits keep every product in the simulation finite.
constexpr Range kAmount{0, 1e6};
constexpr Range kForce{0, 1e10};
constexpr Range kRadius{0.01, 1000};
constexpr Range kSeconds{0, 3600};

Field nameField() {
    return field<&Row::name>("Name", {.help = "What other rows, levels and scenarios call this row."});
}

FieldInfo colorInfo(std::string help) {
    return {.range = {0, 1}, .help = std::move(help), .hint = FieldHint::Color};
}

} // namespace

const Schema& DamageRow::schema() {
    static const Schema kSchema = describeStruct<DamageRow>(
        kTable, "What a hit does.",
        {
            nameField(),
            field<&DamageRow::value>("value", {.unit = "shields", .range = kAmount, .help = "Shields taken away."}),
            field<&DamageRow::radius>(
                "radius", {.unit = "units",
                           .range = kAmount,
                           .help = "Reach of splash damage, which fades to nothing there and is blocked by walls."}),
        });
    return kSchema;
}

const Schema& ProjectileRow::schema() {
    using P = ProjectileRow;
    static const Schema kSchema = describeStruct<P>(
        kTable, "What launchers fire.",
        {
            nameField(),
            field<&P::guidance>("guidance", {.help = "The guidance law: none, descent3, or one that a plugin adds.",
                                             .choices = {"none", "descent3"}}),
            field<&P::homingFov>(
                "homing_fov",
                {.unit = "cosine",
                 .range = {-1, 1},
                 .help = "Cosine of the largest angle off the nose at which it homes. Also takes degrees: 25deg.",
                 .hint = FieldHint::Cosine}),
            field<&P::speed>("speed", {.unit = "units/s", .range = kAmount, .help = "Speed at launch."}),
            field<&P::fullThrust>(
                "full_thrust",
                {.unit = "force", .range = kForce, .help = "Push along the nose. Speed settles at this / drag."}),
            field<&P::fullRotthrust>("full_rotthrust",
                                     {.unit = "angle/s",
                                      .range = kForce,
                                      .help = "Homing turn rate, 65536 to a turn. With rotdrag above 0 it is a torque, "
                                              "and the rate settles at this / rotdrag."}),
            field<&P::rotdrag>("rotdrag", {.range = kAmount,
                                           .help = "At 0 it turns straight at its target and never skids. Above 0 it "
                                                   "steers by full torque either way, and weaves."}),
            field<&P::thrustTime>(
                "thrust_time",
                {.unit = "s", .range = kSeconds, .help = "Age at which it stops thrusting and homing, and falls."}),
            field<&P::lifetime>("lifetime", {.unit = "s", .range = kSeconds, .help = "Age at which it explodes."}),
            field<&P::mass>("mass", {.range = kAmount, .help = "Speed and turning settle in about mass / drag s."}),
            field<&P::drag>("drag", {.range = kAmount, .help = "Resistance for each unit of speed."}),
            field<&P::size>("size", {.unit = "units", .range = kRadius, .help = "Radius."}),
            field<&P::inheritsVelocity>(
                "inherits_velocity",
                {.help = "Adds the shooter's forward speed, and a tenth of its drift, at launch."}),
            field<&P::impactDamage>("impact_damage", {.help = "Dealt to what it hits."}),
            field<&P::splashDamage>("splash_damage", {.help = "Dealt to the others near the explosion."}),
            field<&P::color>("color", colorInfo("Colour of the missile and its trail.")),
        });
    return kSchema;
}

const Schema& FiringMode::schema() {
    static const Schema kSchema = describeStruct<FiringMode>(
        "firing modes", "One way to fire a launcher.",
        {
            field<&FiringMode::projectile>("projectile", {.help = "What this mode fires."}),
            field<&FiringMode::reloadTime>("reload_time",
                                           {.unit = "ms",
                                            .range = kAmount,
                                            .help = "Wait after the launcher's last shot before this mode fires."}),
        });
    return kSchema;
}

const Schema& LauncherRow::schema() {
    static const Schema kSchema = describeStruct<LauncherRow>(
        kTable, "Weapons that ships carry.",
        {nameField(), field<&LauncherRow::modes>("modes", {.help = "Primary fire, then secondary."})});
    return kSchema;
}

const Schema& ShipRow::schema() {
    using S = ShipRow;
    static const Schema kSchema = describeStruct<S>(
        kTable, "Ships that fly as in Descent 3.",
        {
            nameField(),
            field<&S::mass>(
                "mass",
                {.range = kAmount, .help = "Speed and turning settle in about mass / drag s.", .source = kBlackPyro}),
            field<&S::drag>("drag",
                            {.range = kAmount, .help = "Resistance for each unit of speed.", .source = kBlackPyro}),
            field<&S::fullThrust>("full_thrust", {.unit = "force",
                                                  .range = kForce,
                                                  .help = "Push along each axis. Speed settles at this / drag.",
                                                  .source = kBlackPyro}),
            field<&S::rotdrag>(
                "rotdrag",
                {.range = kAmount, .help = "Resistance to turning. At 0 the ship cannot turn.", .source = kBlackPyro}),
            field<&S::fullRotthrust>(
                "full_rotthrust",
                {.unit = "torque",
                 .range = kForce,
                 .help = "Torque about each axis. The turn rate, 65536 to a turn, settles at this / rotdrag.",
                 .source = kBlackPyro}),
            field<&S::turnrollRatio>("turnroll_ratio", {.unit = "s",
                                                        .range = {-10, 10},
                                                        .help = "Lean into a turn, for each unit of turn rate.",
                                                        .source = kBlackPyro}),
            field<&S::maxTurnrollRate>(
                "max_turnroll_rate",
                {.unit = "angle/s", .range = kAmount, .help = "How fast the lean changes.", .source = kBlackPyro}),
            field<&S::size>("size", {.unit = "units",
                                     .range = kRadius,
                                     .help = "Radius as a target. Walls stop the ship at 0.8 of it.",
                                     .source = kBlackPyro}),
            field<&S::shields>("shields", {.unit = "shields", .range = kAmount, .help = "Damage that destroys it."}),
            field<&S::launchers>("launchers", {.help = "Its weapons. The first is selected at the start."}),
            field<&S::color>("color", colorInfo("Colour of the hull.")),
        });
    return kSchema;
}

const Schema& RobotRow::schema() {
    static const Schema kSchema = describeStruct<RobotRow>(
        kTable, "Targets that stand in a level.",
        {
            nameField(),
            field<&RobotRow::hitPoints>("hit_points",
                                        {.unit = "shields", .range = kAmount, .help = "Damage that destroys it."}),
            field<&RobotRow::size>("size", {.unit = "units", .range = kRadius, .help = "Radius."}),
            field<&RobotRow::color>("color", colorInfo("Colour of the body.")),
        });
    return kSchema;
}

} // namespace trichord
