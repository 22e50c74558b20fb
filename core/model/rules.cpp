#include "core/model/rules.h"

#include "core/base/text.h"
#include "core/schema/describe.h"

namespace trichord {
namespace {

FieldInfo quirkInfo(std::string help) {
    return {.help = std::move(help), .choices = {"preset", "on", "off"}};
}

} // namespace

const Schema& Quirks::schema() {
    static const Schema kSchema = describeStruct<Quirks>(
        "quirks", "Switches for the places where a game's code departs from its description or its evident intent.",
        {
            field<&Quirks::preset>("preset", {.help = "Decides every switch that is left at preset.",
                                              .choices = {"documented", "shipped"}}),
            field<&Quirks::summedAxes>(
                "summed_axes", quirkInfo("Thrust on three axes at once is √3 times as strong. On in both presets.")),
            field<&Quirks::truncatedTurns>("truncated_turns",
                                           quirkInfo("Each step's turn is cut to whole angle units. On when shipped.")),
            field<&Quirks::slideKeepsSpeed>(
                "slide_keeps_speed",
                quirkInfo("A ship gets back half the speed that it loses on a wall. On when shipped.")),
            field<&Quirks::lockThroughWalls>(
                "lock_through_walls",
                quirkInfo("A missile keeps its lock when a wall comes between. On when shipped.")),
            field<&Quirks::missileThrustLag>(
                "missile_thrust_lag",
                quirkInfo("A missile with rotdrag thrusts the way it faced a step ago. On when shipped.")),
            field<&Quirks::lockSurvivesCloak>(
                "lock_survives_cloak",
                quirkInfo("A missile keeps a target that cloaks after the lock. On in both presets.")),
            field<&Quirks::chaffIgnoresSight>(
                "chaff_ignores_sight",
                quirkInfo("Chaff lures from any distance and through walls. On in both presets.")),
            field<&Quirks::chaffRerolls>(
                "chaff_rerolls",
                quirkInfo("A searching missile rolls for chaff every step, not once. On in both presets.")),
            field<&Quirks::shotsAlertOnScreen>(
                "shots_alert_on_screen",
                quirkInfo("A ship's shot alerts every robot on its screen, however far away. On when shipped.")),
            field<&Quirks::emptyFearRecords>(
                "empty_fear_records",
                quirkInfo("A robot's memory starts as zeros, which delays fear tests 2 and 3. On when shipped.")),
            field<&Quirks::fleeIgnoresThreat>(
                "flee_ignores_threat",
                quirkInfo("A frightened robot is as likely to flee past its enemy as away. On when shipped.")),
            field<&Quirks::firstVolleyUnled>(
                "first_volley_unled", quirkInfo("A battery's first volley does not lead its target. On when shipped.")),
            field<&Quirks::steppedSpread>(
                "stepped_spread",
                quirkInfo("A robot's spread narrows only on Insane, not with each difficulty. On when shipped.")),
            field<&Quirks::worldAxisSpread>(
                "world_axis_spread",
                quirkInfo("Spread turns a shot about the level's axes, not the gun's. On when shipped.")),
            field<&Quirks::unclampedTurns>(
                "unclamped_turns",
                quirkInfo("Pitch, heading and bank are not clamped, as in the Macintosh build. Off in both presets.")),
            field<&Quirks::levellingTypo>(
                "levelling_typo",
                quirkInfo(
                    "Levelling takes 16834 for a quarter turn, so it is weaker on a left lean. On when shipped.")),
            field<&Quirks::punchGap>(
                "punch_gap",
                quirkInfo("With exactly 4.5 s in its tank, the afterburner has no punch. On when shipped.")),
            field<&Quirks::refillOvercharge>(
                "refill_overcharge",
                quirkInfo("The afterburner's last step of refilling costs a whole step's energy. On when shipped.")),
            field<&Quirks::tapsKeepPunch>(
                "taps_keep_punch",
                quirkInfo("Punch depends only on the tank, so short taps keep it. On in both presets.")),
            field<&Quirks::wallKick>(
                "wall_kick",
                quirkInfo(
                    "A ship or robot that a wall stops dead gains 1 unit a second away from it. On when shipped.")),
            field<&Quirks::summedWallNormals>(
                "summed_wall_normals",
                quirkInfo(
                    "A ship takes walls in turn, and ones that it meets at once as their mean. On when shipped.")),
            field<&Quirks::forsakenSinglePass>(
                "forsaken_single_pass",
                quirkInfo("A Forsaken ship that meets a wall loses the rest of that frame's move. On when shipped.")),
            field<&Quirks::forsakenKeepsSpeed>(
                "forsaken_keeps_speed", quirkInfo("A Forsaken ship loses no speed when it slides. On when shipped.")),
            field<&Quirks::forsakenFrameBounce>(
                "forsaken_frame_bounce",
                quirkInfo("A wall's kick grows with the length of the frame. On when shipped.")),
        });
    return kSchema;
}

const Schema& RobotClass::schema() {
    static const Schema kSchema = describeStruct<RobotClass>(
        "robot classes", "Makes robots, ships or pickups of another game's entities.",
        {
            field<&RobotClass::classname>("classname", {.help = "An entity class. A final * stands for any ending."}),
            field<&RobotClass::robot>("robot", {.help = "The row that stands in for it. Empty means the first."}),
            field<&RobotClass::ship>("ship", {.help = "Makes it an enemy ship of this row instead, flown by the bot."}),
            field<&RobotClass::pickup>("pickup", {.help = "Makes it a pickup of this row instead."}),
        });
    return kSchema;
}

const Schema& Rules::schema() {
    static const Schema kSchema = describeStruct<Rules>(
        "rules", "How a project's levels and tables are played.",
        {
            field<&Rules::descentScale>(
                "descent_scale", {.unit = "level units",
                                  .range = {0.01, 1000},
                                  .help = "The length of one Descent unit. At 4, the stock ships are 42 units wide."}),
            field<&Rules::doomScale>(
                "doom_scale",
                {.unit = "level units", .range = {0.01, 1000}, .help = "The length of one Doom map unit."}),
            field<&Rules::quake3Scale>(
                "quake3_scale",
                {.unit = "level units", .range = {0.01, 1000}, .help = "The length of one Quake 3 unit."}),
            field<&Rules::forsakenScale>(
                "forsaken_scale", {.unit = "level units",
                                   .range = {0.001, 1000},
                                   .help = "The length of one Forsaken unit. At 0.28, its ship is 42 units wide."}),
            field<&Rules::forsakenGlobalScale>(
                "forsaken_global_scale",
                {.range = {0.001, 1000},
                 .help = "Forsaken's GLOBAL_SCALE, which multiplies its ship's radius, thrust and collision fudge.",
                 .source = "Forsaken"}),
            field<&Rules::mesaScale>("mesa_scale", {.unit = "level units",
                                                    .range = {0.01, 1000},
                                                    .help = "The length of one foot, for aircraft and landscapes."}),
            field<&Rules::levellingIndoors>(
                "levelling_indoors",
                {.range = {0, 2},
                 .help = "A ship that levels itself rolls upright at 1, and at 2 also brings its nose to the horizon.",
                 .source = "Descent 3"}),
            field<&Rules::levellingOutdoors>(
                "levelling_outdoors", {.range = {0, 2}, .help = "The same, in outdoor zones.", .source = "Descent 3"}),
            field<&Rules::lavaRepels>("lava_repels", {.help = "Liquid lava throws a ship back, as Descent 3's does."}),
            field<&Rules::openAllDoors>("open_all_doors", {.help = "Every door is open, and stays so."}),
            field<&Rules::difficulty>("difficulty", {.help = "Scales robots' speed, senses, dodging, aim and missiles.",
                                                     .choices = {"trainee", "rookie", "hotshot", "ace", "insane"}}),
            field<&Rules::multiplayer>("multiplayer",
                                       {.help = "Missiles take every fourth piece of chaff, in place of a roll."}),
            field<&Rules::armourShare>(
                "armour_share",
                {.range = {0, 1}, .help = "The share of a hit that armour takes, rounded up.", .source = "Quake 3"}),
            field<&Rules::spawnCap>("spawn_cap",
                                    {.range = {1, 100000}, .help = "The most projectiles that one shot may lead to."}),
            field<&Rules::playerShip>("player_ship", {.help = "The ship that Play flies. Empty means the first."}),
            field<&Rules::robotClasses>(
                "robot_classes", {.help = "Entities that become robots, ships or pickups. The first match counts."}),
            field<&Rules::viewCone>("view_cone", {.range = {-1, 1},
                                                  .help = "A robot within this of a ship's nose, with no wall "
                                                          "between, is on screen.",
                                                  .hint = FieldHint::Cosine}),
            field<&Rules::quirks>("quirks", {.help = "Oddities of the original games."}),
        });
    return kSchema;
}

const RobotClass* Rules::robotClassOf(std::string_view classname) const {
    for (const RobotClass& mapping : robotClasses) {
        const std::string_view pattern = mapping.classname;
        const std::string_view stem = pattern.substr(0, pattern.size() - 1);
        if (pattern.ends_with('*') ? equalsIgnoringCase(classname.substr(0, stem.size()), stem)
                                   : equalsIgnoringCase(classname, pattern)) {
            return &mapping;
        }
    }
    return nullptr;
}

} // namespace trichord
