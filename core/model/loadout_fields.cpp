#include "core/model/loadout_fields.h"

#include "core/model/weapon_rows.h"

namespace trichord {

std::vector<Field> withLoadoutFields(std::vector<Field> fields) {
    const auto color = std::ranges::find(fields, "color", &Field::name);
    if (color != fields.end()) {
        color->group = "Looks";
    }
    fields.insert(
        color,
        {
            field<&ArmedRow::launchers>(
                "launchers", {.help = "Its weapons. The first is selected at the start.", .group = "Loadout"}),
            field<&ArmedRow::ammo>("ammo", {.help = "What it starts with. Robots never run out."}),
            field<&ArmedRow::armour>(
                "armour", {.unit = "points", .range = kAmount, .help = "Takes a share of each hit until used up."}),
            field<&ArmedRow::chaff>("chaff", {.help = "What the chaff control drops."}),
        });
    return fields;
}

const Schema& AmmoRow::schema() {
    static const Schema kSchema = describeStruct<AmmoRow>(
        kTable, "What projectiles cost.",
        {nameField(), field<&AmmoRow::capacity>(
                          "capacity", {.unit = "rounds", .range = kAmount, .help = "Pickups fill it up to this."})});
    return kSchema;
}

const Schema& AmmoAmount::schema() {
    static const Schema kSchema = describeStruct<AmmoAmount>(
        "ammo amounts", "So much of one kind of ammo.",
        {
            field<&AmmoAmount::ammo>("ammo", {.help = "The kind."}),
            field<&AmmoAmount::amount>("amount", {.unit = "rounds", .range = kAmount, .help = "How much."}),
        });
    return kSchema;
}

const Schema& FiringMode::schema() {
    using M = FiringMode;
    static const Schema kSchema = describeStruct<M>(
        "firing modes", "One way to fire a launcher.",
        {
            field<&M::projectile>("projectile", {.help = "What this mode fires."}),
            field<&M::reloadTime>("reload_time",
                                  millisecondsInfo("Wait after the launcher's last shot before this mode fires.")),
            field<&M::spinupTime>("spinup_time",
                                  millisecondsInfo("How long the trigger must be held before the first shot.")),
            field<&M::recoilTime>("recoil_time",
                                  millisecondsInfo("After this mode fires, nothing fires or switches for so long.")),
            field<&M::chargeTime>(
                "charge_time",
                millisecondsInfo("Above 0, it charges while held, up to this long, and fires on release.")),
        });
    return kSchema;
}

const Schema& LauncherRow::schema() {
    using L = LauncherRow;
    static const Schema kSchema = describeStruct<L>(
        kTable, "Weapons that ships and robots carry.",
        {
            nameField(),
            field<&L::modes>("modes", {.help = "Primary fire, then secondary, then any that the mode control picks."}),
            field<&L::attributes>("attributes", {.help = "What its holder is spared while it is selected.",
                                                 .choices = {"no_knockback", "fireproof"}}),
            field<&L::abilities>("abilities",
                                 {.help = "What the ability control does. detonate sets off the holder's remote shots.",
                                  .choices = {"detonate"}}),
            field<&L::view>("view", {.help = "What its holder can see while it is selected.",
                                     .choices = {"target_health", "see_cloaked"}}),
            field<&L::lowerTime>("lower_time", millisecondsInfo("Time to put it away.")),
            field<&L::raiseTime>("raise_time", millisecondsInfo("Time to bring it out.")),
            field<&L::soundRange>("sound_range",
                                  {.unit = "units",
                                   .range = kAmount,
                                   .help = "Robots hear it fire within this times their hearing. 0 means 60.",
                                   .hint = FieldHint::Distance}),
            field<&L::model>("model", {.help = "What the cockpit view shows."}),
        });
    return kSchema;
}

const Schema& PickupRow::schema() {
    using P = PickupRow;
    static const Schema kSchema = describeStruct<P>(
        kTable, "What ships collect by touch. One that would add nothing stays where it is.",
        {
            nameField(),
            field<&P::kind>("kind",
                            {.help = "What it gives.",
                             .choices = {"shields", "energy", "armour", "cloak", "afterburner", "ammo", "launcher"}}),
            field<&P::amount>("amount", {.range = kAmount,
                                         .help = "Points of shields, energy or armour, seconds of cloak, or rounds."}),
            field<&P::limit>("limit", {.unit = "points",
                                       .range = kAmount,
                                       .help = "It raises shields, energy or armour no higher than this.",
                                       .source = "Descent 3's most energy"}),
            field<&P::ammo>("ammo", {.help = "The rounds in an ammo or launcher pickup."}),
            field<&P::launcher>("launcher", {.help = "The weapon in a launcher pickup."}),
            field<&P::respawnTime>("respawn_time",
                                   {.unit = "s", .range = kSeconds, .help = "Time until it is back. 0 means never."}),
            field<&P::size>("size",
                            {.unit = "units", .range = kRadius, .help = "Radius.", .hint = FieldHint::Distance}),
            field<&P::color>("color", colorInfo("Colour of the built-in shape.")),
            field<&P::model>("model", {.help = "What it looks like."}),
        });
    return kSchema;
}

} // namespace trichord
