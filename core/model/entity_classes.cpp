#include "core/model/entity_classes.h"

#include "core/base/text.h"
#include "core/model/aircraft_row.h"
#include "core/model/lighting_fields.h"
#include "core/model/machine_classes.h"
#include "core/model/prop.h"
#include "core/model/robot_row.h"
#include "core/schema/describe.h"
#include "core/sky/weather.h"

#include <algorithm>

namespace trichord {
namespace {

constexpr const char* kQuake = "Quake";

Field choiceField(const std::string& name, std::string help, std::vector<std::string> choices) {
    enum class Choice : std::uint8_t {};
    return looseField<Choice>(name, {.help = std::move(help), .choices = std::move(choices)});
}

std::vector<Field> joined(std::vector<Field> fields, const std::vector<Field>& more) {
    fields.insert(fields.end(), more.begin(), more.end());
    return fields;
}

std::vector<EntityClass> describeClasses() {
    const Field origin = looseField<Vec3>("origin", {.unit = "level units", .help = "Position."});
    const Field angle =
        looseField<double>("angle", {.unit = "degrees", .help = "Facing: 0 is +x and 90 is +y.", .source = kQuake});
    const Field startDamage =
        looseField<double>("damage", {.unit = "shields", .range = {0, 1e6}, .help = "Already lost at the start."});
    const Field airspeed = looseField<double>(
        "airspeed", {.unit = "knots",
                     .range = {0, 10000},
                     .help = "An aircraft starts in flight at this speed. At 0 it stands on the ground below."});
    const std::vector<Field> brushLighting = brushLightingFields();
    const std::vector<Field> detail = joined(
        {looseField<double>("order", {.help = "Its place in CSG order, so that earlier subtractions leave it whole."})},
        brushLighting);
    const Box player{{-16, -16, -24}, {16, 16, 32}};
    return {
        {{"worldspawn", "The level itself and its ordinary brushes.",
          joined(
              {
                  looseField<std::string>("message", {.help = "The level's title."}),
                  looseField<std::string>("wad", {.help = "Texture files, separated by semicolons."}),
                  choiceField("_background", "What fills space before any brush does.", {"empty", "solid"}),
              },
              joined(worldLightingFields(), weatherFields()))}},
        {{"csg_brush",
          "Brushes that add or carve. The last brush containing a point decides it.",
          {
              choiceField("operation", "Whether the brushes fill space or clear it.", {"add", "subtract"}),
              looseField<std::int64_t>("order", {.help = "Higher comes later. World brushes are at 0."}),
          }}},
        {{"func_group", "World brushes that are selected together.", brushLighting}},
        {{"func_detail", "Solid brushes that neither seal the level nor divide it for visibility.", detail}},
        {{"func_detail_wall", "Detail that leaves the faces behind it whole.", detail}},
        {{"func_detail_illusionary", "Detail that is drawn but stops nothing.", detail}},
        {{"func_detail_fence", "Solid detail that can be seen through.", detail}},
        {{"func_wall", "A solid model of its own.", brushLighting}},
        {{"func_illusionary", "A model of its own that stops nothing.", brushLighting}},
        {{"info_player_start",
          "Where play begins.",
          {origin, angle,
           looseField<Ref<AircraftRow>>(
               "aircraft", {.help = "The player flies this row of the aircraft table. Empty means a ship."}),
           airspeed}},
         player,
         {0.3, 0.9, 0.4}},
        {{"info_player_deathmatch", "Where play begins if there is no info_player_start.", {origin, angle}},
         player,
         {0.3, 0.7, 0.9}},
        {{"light", "A point of light.", joined({origin}, lightFields())}, {Vec3(-8), Vec3(8)}, {1, 0.9, 0.5}},
        propClass(origin, angle),
        {{"landscape",
          "A height field, centred on its origin. The lowest one also lays flat ground all around.",
          {
              origin,
              looseField<std::string>(
                  "file", {.help = "Its .dmf file, from the level's folder. Empty lays only the flat ground."}),
              looseField<std::string>("texture", {.help = "The ground's texture. Empty means the built-in one."}),
              looseField<std::string>("tree_texture", {.help = "The trees' texture. Empty means the built-in one."}),
          }},
         {Vec3(-16), Vec3(16)},
         {0.8, 0.55, 0.3}},
        {{"zone_info",
          "Describes the zone that it stands in.",
          {
              origin,
              looseField<std::string>("name", {.help = "The zone's name."}),
              choiceField("outdoor",
                          "1 gives ships 1.3 times their thrust. With auto, a zone that has sky is outdoors.",
                          {"auto", "0", "1"}),
              looseField<Vec3>("wind", {.help = "A ship drifts at 16 times this, in Descent units a second.",
                                        .source = "Descent 3"}),
          }},
         {Vec3(-8), Vec3(8)},
         {0.6, 0.5, 1}},
        {{"robot",
          "A robot, centred on its origin.",
          {
              origin,
              angle,
              looseField<Ref<RobotRow>>("robot", {.help = "Its row in the robots table. Empty means the first."}),
              looseField<std::string>("targetname", {.help = "Its name in events."}),
              looseField<std::int64_t>("team", {.help = "Other teams are enemies. If omitted, its row's."}, 1),
              startDamage,
              looseField<bool>("alert", {.help = "It starts fully aware of its nearest enemy."}),
              looseField<bool>("frightened", {.help = "It starts alert and fleeing."}),
          }},
         {Vec3(-20), Vec3(20)},
         {0.9, 0.3, 0.2}},
        {{"ship",
          "A ship besides the player's.",
          {
              origin,
              angle,
              looseField<Ref<ShipRow>>("ship", {.help = "Its row in the ships table. Empty means the first."}),
              looseField<std::string>("targetname", {.help = "Its name in events."}),
              looseField<std::int64_t>("team", {.help = "0 is the player's, and 1 the robots'."}, 1),
              startDamage,
              looseField<bool>("bot", {.help = "The bot flies it. Otherwise it is parked."}, true),
              looseField<double>(
                  "aim_error", {.unit = "degrees", .range = {0, 90}, .help = "The bot's aim is off by up to this."}, 1),
          }},
         {Vec3(-21), Vec3(21)},
         {0.9, 0.6, 0.3}},
        {{"aircraft",
          "An aircraft besides the player's.",
          {
              origin,
              angle,
              looseField<Ref<AircraftRow>>("aircraft",
                                           {.help = "Its row in the aircraft table. Empty means the first."}),
              airspeed,
              looseField<std::string>("targetname", {.help = "Its name in events."}),
              looseField<std::int64_t>("team", {.help = "0 is the player's, and 1 the robots'."}, 1),
              startDamage,
              looseField<bool>("bot", {.help = "The bot flies it. Otherwise it stays parked or flies straight on."},
                               true),
          }},
         {{-19, -19, -5}, {19, 19, 7}},
         {0.9, 0.6, 0.3}},
        {{"pickup",
          "Something for a ship to collect.",
          {origin,
           looseField<Ref<PickupRow>>("pickup", {.help = "Its row in the pickups table. Empty means the first."})}},
         {Vec3(-12), Vec3(12)},
         {0.3, 0.6, 1}},
    };
}

} // namespace

const std::vector<EntityClass>& entityClasses() {
    static const std::vector<EntityClass> kClasses = [] {
        std::vector<EntityClass> classes = describeClasses();
        std::ranges::move(machineClasses(), std::back_inserter(classes));
        return classes;
    }();
    return kClasses;
}

const EntityClass* findEntityClass(std::string_view classname) {
    const auto& classes = entityClasses();
    const auto found = std::ranges::find_if(
        classes, [&](const EntityClass& candidate) { return equalsIgnoringCase(candidate.name, classname); });
    return found != classes.end() ? &*found : nullptr;
}

Result<Value> entityValue(const Entity& entity, const Field& field) {
    const std::string_view text = entity.get(field.name);
    return text.empty() ? field.defaultValue : parseField(field, text);
}

Result<> setEntityValue(Entity& entity, const Field& field, const Value& value) {
    return conform(field, value).map([&](const Value& conforming) {
        // Engines read numbers, not "true".
        const auto* flag = conforming.getIf<bool>();
        entity.set(field.name, formatValue(flag != nullptr ? Value(static_cast<int>(*flag)) : conforming));
    });
}

} // namespace trichord
