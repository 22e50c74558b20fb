#include "core/model/ship_row.h"

#include "core/model/loadout_fields.h"

namespace trichord {

const Schema& ForsakenFigures::schema() {
    using F = ForsakenFigures;
    constexpr const char* kGame = "Forsaken";
    static const Schema kSchema = describeStruct<F>(
        "forsaken ships", "For physics forsaken. A tick is 1/71 s, and forsaken_global_scale multiplies each length.",
        {
            field<&F::radius>("radius", {.unit = "units",
                                         .range = {1, 10000},
                                         .help = "How far the feelers keep it from walls.",
                                         .source = kGame}),
            field<&F::acceleration>("acceleration", {.unit = "units/tick²",
                                                     .range = {0, 1000},
                                                     .help = "What a held key adds to its axis.",
                                                     .source = kGame}),
            field<&F::decay>(
                "decay", {.range = {0.01, 1}, .help = "The share of its speed that a tick leaves.", .source = kGame}),
            field<&F::nitroAcceleration>("nitro_acceleration", {.unit = "units/tick²",
                                                                .range = {0, 1000},
                                                                .help = "What the afterburner control adds, forwards.",
                                                                .source = kGame}),
            field<&F::nitroDecay>(
                "nitro_decay",
                {.range = {0.01, 1}, .help = "The decay of forward speed under nitro.", .source = kGame}),
            field<&F::kick>(
                "kick",
                {.range = {0, 1}, .help = "The share of its speed with which a wall pushes it off.", .source = kGame}),
        });
    return kSchema;
}

const Schema& DoomWalkFigures::schema() {
    using D = DoomWalkFigures;
    constexpr const char* kGame = "Doom, running";
    static const Schema kSchema = describeStruct<D>(
        "doom ships", "For physics doom. A tic is 1/35 s.",
        {
            field<&D::forwardMove>(
                "forward_move",
                {.range = {0, 1000}, .help = "Each tic adds 1/32 of this to forward speed.", .source = kGame}),
            field<&D::sideMove>("side_move",
                                {.range = {0, 1000}, .help = "The same, sideways and vertically.", .source = kGame}),
            field<&D::friction>(
                "friction", {.range = {0, 1}, .help = "The share of its speed that a tic leaves.", .source = kGame}),
        });
    return kSchema;
}

const Schema& QuakeWalkFigures::schema() {
    using Q = QuakeWalkFigures;
    constexpr const char* kGame = "Quake";
    static const Schema kSchema = describeStruct<Q>(
        "quake ships", "For physics quake, in level units.",
        {
            field<&Q::maxSpeed>("max_speed", {.unit = "level units/s",
                                              .range = kAmount,
                                              .help = "The wish speed, at which it stops accelerating.",
                                              .source = kGame}),
            field<&Q::accelerate>("accelerate", {.unit = "1/s",
                                                 .range = {0, 1000},
                                                 .help = "Acceleration, as a multiple of the wish speed.",
                                                 .source = kGame}),
            field<&Q::friction>(
                "friction",
                {.unit = "1/s", .range = {0, 1000}, .help = "Slowing, as a multiple of its speed.", .source = kGame}),
            field<&Q::stopSpeed>("stop_speed", {.unit = "level units/s",
                                                .range = kAmount,
                                                .help = "Below this, friction acts as it does at this speed.",
                                                .source = kGame}),
        });
    return kSchema;
}

const Schema& ShipRow::schema() {
    using S = ShipRow;
    constexpr const char* kBlackPyro = "Descent 3's Black Pyro";
    constexpr const char* kDescent = "Descent 3";
    static const Schema kSchema = describeArmedRow<S>(
        kTable, "Ships that fly as in Descent 3 or Forsaken, or move as Doom's and Quake's players do.",
        {
            nameField(),
            field<&S::mass>("mass", {.range = kAmount,
                                     .help = "Speed and turning settle in about mass / drag s.",
                                     .source = kBlackPyro,
                                     .group = "Thrust"}),
            field<&S::drag>("drag",
                            {.range = kAmount, .help = "Resistance for each unit of speed.", .source = kBlackPyro}),
            field<&S::fullThrust>("full_thrust", {.unit = "force",
                                                  .range = kForce,
                                                  .help = "Push along each axis. Speed settles at this / drag.",
                                                  .source = kBlackPyro}),
            field<&S::rotdrag>("rotdrag", {.range = kAmount,
                                           .help = "Resistance to turning. At 0 the ship cannot turn.",
                                           .source = kBlackPyro,
                                           .group = "Turning"}),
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
            field<&S::maxTurnrollRate>("max_turnroll_rate", {.unit = "angle/s",
                                                             .range = kAmount,
                                                             .help = "How fast the lean changes.",
                                                             .source = kBlackPyro,
                                                             .hint = FieldHint::BinaryAngle}),
            field<&S::size>("size", {.unit = "units",
                                     .range = kRadius,
                                     .help = "Radius as a target. Walls stop the ship at 0.8 of it.",
                                     .source = kBlackPyro,
                                     .hint = FieldHint::Distance,
                                     .group = "Hull"}),
            field<&S::shields>("shields", {.unit = "shields", .range = kAmount, .help = "Damage that destroys it."}),
            field<&S::color>("color", colorInfo("Colour of the hull.")),
            field<&S::model>("model", {.help = "What it looks like."}),
            field<&S::physics>("physics", {.help = "Whose movement and collision it has. Each turns as in Descent 3.",
                                           .choices = {"descent3", "forsaken", "doom", "quake"},
                                           .group = "Handling"}),
            field<&S::movementScalar>("movement_scalar",
                                      {.range = {0, 100}, .help = "Multiplies its thrust.", .source = kDescent}),
            field<&S::turnScalar>("turn_scalar",
                                  {.range = {0, 100}, .help = "Multiplies its torque.", .source = kDescent}),
            field<&S::gravity>("gravity", {.help = "It falls, at 32.2 units/s²."}),
            field<&S::fixedVelocity>("fixed_velocity",
                                     {.help = "It keeps the velocity that it starts with, whatever the forces."}),
            field<&S::levelling>(
                "levelling",
                {.help = "When it rights itself. by_hand is while the auto_level control is held, as it is in Play.",
                 .choices = {"by_hand", "always", "never"}}),
            field<&S::wiggleAmplitude>("wiggle_amplitude", {.unit = "units",
                                                            .range = {0, 1000},
                                                            .help = "How far it bobs up and down when idle.",
                                                            .hint = FieldHint::Distance}),
            field<&S::wigglesPerSec>("wiggles_per_sec",
                                     {.unit = "1/s", .range = {0, 100}, .help = "How often it bobs."}),
            field<&S::energy>("energy",
                              {.range = {0, 200},
                               .help = "What it starts with. Refilling the tank takes 1 for each second of burn.",
                               .source = kDescent,
                               .group = "Afterburner"}),
            field<&S::afterburnerItem>("afterburner_item",
                                       {.help = "It starts with the item that refills the tank twice as fast."}),
            field<&S::afterburnerLocked>("afterburner_locked", {.help = "The afterburner control does nothing."}),
            field<&S::wallResponse>("wall_response",
                                    {.help = "What a wall does to it. With stick, it first uses any bounces.",
                                     .choices = {"slide", "bounce", "stick"},
                                     .group = "Walls"}),
            field<&S::restitution>(
                "restitution", {.range = {0, 2}, .help = "The share of its speed into a wall that a bounce returns."}),
            field<&S::numBounces>(
                "num_bounces",
                {.range = {-1, 1e6}, .help = "A hit with none left destroys a ship that bounces. -1 is no limit."}),
            field<&S::wallDamage>("wall_damage",
                                  {.help = "Hitting a wall at over 65 units/s costs 0.5 shields.", .source = kDescent}),
            field<&S::forsaken>("forsaken", {.help = "For physics forsaken.", .group = "Other games"}),
            field<&S::doom>("doom", {.help = "For physics doom."}),
            field<&S::quake>("quake", {.help = "For physics quake."}),
        });
    return kSchema;
}

} // namespace trichord
