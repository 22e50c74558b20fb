#include "core/model/weapon_rows.h"

#include "core/model/row_fields.h"

namespace trichord {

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

} // namespace trichord
