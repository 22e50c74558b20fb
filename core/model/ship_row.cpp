#include "core/model/ship_row.h"

#include "core/model/loadout_fields.h"

namespace trichord {

const Schema& ShipRow::schema() {
    using S = ShipRow;
    constexpr const char* kBlackPyro = "Descent 3's Black Pyro";
    static const Schema kSchema = describeArmedRow<S>(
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
            field<&S::color>("color", colorInfo("Colour of the hull.")),
        });
    return kSchema;
}

} // namespace trichord
