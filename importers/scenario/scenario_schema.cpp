#include "importers/scenario/scenario_schema.h"

#include "core/schema/describe.h"

namespace trichord {

const Schema& ActorEntry::schema() {
    using A = ActorEntry;
    constexpr Range kSpace{-1e7, 1e7};
    static const Schema kSchema = describeStruct<A>(
        "scenario actors", "A ship or a robot in a scenario.",
        {
            field<&A::name>("name", {.help = "Its name in events and traces. Empty means its row and a number."}),
            field<&A::ship>("ship", {.help = "Makes it a ship of this row."}),
            field<&A::robot>("robot", {.help = "Makes it a robot of this row."}),
            field<&A::position>("position", {.unit = "level units",
                                             .range = kSpace,
                                             .help = "Its centre. If omitted, a ship begins at the player start."}),
            field<&A::yaw>("yaw", {.unit = "degrees", .help = "0 faces +x and 90 faces +y."}),
            field<&A::pitch>("pitch", {.unit = "degrees", .help = "Positive looks up."}),
            field<&A::velocity>("velocity",
                                {.unit = "level units/s", .range = kSpace, .help = "A ship's, at the start."}),
            field<&A::team>("team", {.help = "Other teams are enemies. If omitted, ships are in 0 and robots in 1."}),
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
            field<&S::stepHz>("step_hz",
                              {.unit = "Hz", .range = {1, 10000}, .help = "Steps in a second.", .source = "Descent 3"}),
        });
    return kSchema;
}

} // namespace trichord
