#include "core/sim/robots/start_state.h"

#include "core/schema/describe.h"

namespace trichord {

const Schema& BotSettings::schema() {
    using B = BotSettings;
    static const Schema kSchema = describeStruct<B>(
        "bot", "A pilot that pursues the nearest enemy, aims and fires.",
        {
            field<&B::aimError>("aim_error", {.unit = "degrees",
                                              .range = {0, 90},
                                              .help = "Its aim is off by up to this, drawn anew every half second."}),
            field<&B::lead>("lead", {.range = {0, 2}, .help = "The share of the target's travel that it aims ahead."}),
            field<&B::distance>("distance",
                                {.unit = "level units", .range = {0, 1e6}, .help = "The gap that it closes to."}),
            field<&B::strafe>("strafe", {.range = {0, 1}, .help = "How hard it weaves sideways while it attacks."}),
            field<&B::fires>("fires", {.help = "Otherwise it only pursues."}),
            field<&B::weapon>("weapon", {.range = {0, 1000}, .help = "The launcher that it selects, counted from 0."}),
            field<&B::secondary>("secondary", {.help = "It uses secondary fire."}),
        });
    return kSchema;
}

} // namespace trichord
