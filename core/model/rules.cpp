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
        });
    return kSchema;
}

const Schema& RobotClass::schema() {
    static const Schema kSchema = describeStruct<RobotClass>(
        "robot classes", "Makes robots of another game's entities.",
        {
            field<&RobotClass::classname>("classname", {.help = "An entity class. A final * stands for any ending."}),
            field<&RobotClass::robot>("robot", {.help = "The row that stands in for it. Empty means the first."}),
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
            field<&Rules::robotClasses>("robot_classes",
                                        {.help = "Entities that become targets. The first match counts."}),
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
