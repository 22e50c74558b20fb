#include "core/model/machine_classes.h"

#include "core/model/lighting_fields.h"
#include "core/schema/describe.h"

namespace trichord {
namespace {

Field quakeNumber(const std::string& name, double usual, std::string unit, std::string help) {
    return looseField<double>(name, {.unit = std::move(unit), .help = std::move(help), .source = "Quake"}, usual);
}

Field quakeText(const std::string& name, std::string help) {
    return looseField<std::string>(name, {.help = std::move(help), .source = "Quake"});
}

Field quakeFlags(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"256: Not on easy", "512: Not on normal", "1024: Not on hard"});
    return looseField<std::int64_t>(
        "spawnflags",
        {.range = {0, 1 << 24}, .help = "A sum of flags.", .source = "Quake", .choices = std::move(flags)});
}

/// Adds the keys with which one entity sets off others.
std::vector<Field> firing(std::vector<Field> fields) {
    fields.push_back(quakeText("target", "The targetname of the entities that it sets off."));
    fields.push_back(quakeText("killtarget", "The targetname of the entities that it removes."));
    fields.push_back(quakeNumber("delay", 0, "s", "Before it does either."));
    return fields;
}

std::vector<Field> drawn(std::vector<Field> fields) {
    for (Field& field : brushLightingFields()) {
        fields.push_back(std::move(field));
    }
    return fields;
}

Field quakeSpeed(double usual) {
    return quakeNumber("speed", usual, "level units/s", "How fast it moves.");
}

Field crushing(double usual) {
    return quakeNumber("dmg", usual, "shields", "Dealt twice a second to a body that blocks it.");
}

} // namespace

std::vector<EntityClass> machineClasses() {
    const Field origin = looseField<Vec3>("origin", {.unit = "level units", .help = "Position."});
    const Field name = quakeText("targetname", "What other entities call it.");
    const Field awaited = quakeText("targetname", "With one, it waits for another entity to set it off.");
    const Field way = quakeNumber("angle", 0, "degrees", "Its direction: 0 is +x, 90 is +y, -1 is up and -2 is down.");
    const Field facing =
        quakeNumber("angle", 0, "degrees", "Unless it is 0, a ship must face this way. Use 360 for +x.");
    const Field health =
        quakeNumber("health", 0, "shields", "Above 0, this much damage sets it off, and a touch does not.");
    const Field message = quakeText("message", "Quoted in its events.");
    const Field flags = quakeFlags({});
    const Field noTouch = quakeFlags({"1: Ignores touch"});
    const auto wait = [](double usual) { return quakeNumber("wait", usual, "s", "Before it returns. -1 is never."); };
    const auto lip = [](double usual) {
        return quakeNumber("lip", usual, "level units", "It moves its own length, less this.");
    };
    const Box marker{Vec3(-8), Vec3(8)};
    const Box item{{-16, -16, -24}, {16, 16, 32}};
    const Vec3 amber{1, 0.6, 0.15};
    return {
        {{"func_door", "Slides open for a ship or robot that comes near. Doors that touch open together.",
          drawn(firing({way, quakeSpeed(100), wait(3), lip(8), crushing(2), health, message, awaited,
                        quakeFlags({"1: Starts open", "4: Does not link", "8: Needs the gold key",
                                    "16: Needs the silver key", "32: Toggles"})}))}},
        {{"func_door_secret", "Moves aside and then along its angle, when shot or set off.",
          drawn(firing({way, quakeSpeed(50), wait(5), crushing(2), message, awaited,
                        quakeNumber("t_width", 0, "level units", "How far aside. 0 means its own width."),
                        quakeNumber("t_length", 0, "level units", "How far along. 0 means its own length."),
                        quakeFlags({"1: Stays open", "2: Left first", "4: Down first", "8: Ignores shots",
                                    "16: Never ignores shots"})}))}},
        {{"func_button", "Fires its targets once a ship, or a shot, has pressed it in.",
          drawn(firing({way, quakeSpeed(40), wait(1), lip(4), health, name, flags}))}},
        {{"func_plat", "A lift, built at the top of its travel. It rises when a ship is above it.",
          drawn({quakeSpeed(150),
                 quakeNumber("height", 0, "level units", "Its travel. 0 means its own height, less 8."), crushing(1),
                 quakeText("targetname", "With one, it stays at the top until it is set off."),
                 quakeFlags({"1: Senses only a low ship"})})}},
        {{"func_train", "Carries its lowest corner from one path_corner to the next.",
          drawn({quakeText("target", "Its first path_corner."), quakeSpeed(100), crushing(2), awaited, flags})}},
        {{"func_forcefield", "Mirrors what hits it, and throws a ship back three times as fast.",
          drawn({quakeText("targetname", "Being set off switches it on or off."), quakeFlags({"1: Starts off"})})}},
        {{"func_lava", "A wall of Descent 3's lava, which mirrors a ship's velocity.", drawn({name, flags})}},
        {{"trigger_once", "Fires its targets when a ship first enters it.",
          firing({facing, health, message, name, noTouch})}},
        {{"trigger_multiple", "Fires its targets whenever a ship is in it.",
          firing({quakeNumber("wait", 0.2, "s", "Between firings."), facing, health, message, name, noTouch})}},
        {{"trigger_secret", "A trigger_once that marks a secret.", firing({message, name, noTouch})}},
        {{"trigger_teleport",
          "Sends ships and robots to its target.",
          {quakeText("target", "An info_teleport_destination."),
           quakeText("targetname", "With one, it works for only 0.2 s each time that it is set off."),
           quakeFlags({"1: Takes only ships"})}}},
        {{"trigger_push",
          "Throws ships and robots along its angle.",
          {way,
           quakeNumber("speed", 1000, "", "A tenth of the speed that it gives, which is at most 2000 on each axis."),
           name, quakeFlags({"1: Works only once"})}}},
        {{"trigger_hurt",
          "Damages the ships and robots in it.",
          {quakeNumber("dmg", 5, "shields", "Dealt once a second."), name, flags}}},
        {{"trigger_changelevel", "The exit.",
          firing({quakeText("map", "The next level, named in the event."), flags})}},
        {{"trigger_relay", "Passes a firing on to its targets.", firing({origin, name, message, flags})},
         marker,
         amber},
        {{"trigger_counter", "Fires its targets once it has been set off enough times.",
          firing({origin, quakeNumber("count", 2, "", "How many times."), name, flags})},
         marker,
         amber},
        {{"path_corner",
          "A point on a train's path.",
          {origin, name, quakeText("target", "The next path_corner."),
           quakeNumber("wait", 0, "s", "How long a train stops here. -1 is for good.")}},
         marker,
         {0.6, 0.4, 0.2}},
        {{"info_teleport_destination",
          "Where a teleporter leads. A body arrives 27 units above it.",
          {origin, quakeNumber("angle", 0, "degrees", "Facing: 0 is +x and 90 is +y."), name}},
         marker,
         {0.4, 0.75, 1}},
        {{"item_key1", "The silver key. Once one ship has it, all do.", firing({origin, flags})}, item, Vec3(0.85)},
        {{"item_key2", "The gold key. Once one ship has it, all do.", firing({origin, flags})}, item, {1, 0.85, 0.25}},
    };
}

} // namespace trichord
