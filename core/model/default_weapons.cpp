#include "core/model/default_weapons.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <stdexcept>

namespace trichord {
namespace {

/// Adds rows written as "field=value; field=value", each with some cells in common.
class DefaultRowWriter {
public:
    DefaultRowWriter(Tables& tables, std::string_view table, std::string_view common = "")
        : m_table(*tables.table(table)), m_common(common) {}

    void operator()(const char* name, std::string_view cells) const {
        ValueRecord record{{"Name", name}};
        for (std::string_view rest : {m_common, cells}) {
            while (!rest.empty()) {
                const std::string_view cell = rest.substr(0, rest.find(';'));
                const std::size_t equals = cell.find('=');
                record.push_back({std::string(trimmed(cell.substr(0, equals))), std::string(cell.substr(equals + 1))});
                rest.remove_prefix(std::min(rest.size(), cell.size() + 1));
            }
        }
        if (const auto added = m_table.add(record); !added) {
            throw std::logic_error(added.error().message);
        }
    }

private:
    Table& m_table;
    std::string_view m_common;
};

/// Speeds, damage, radii, times, ranges, spread, bounce and knockback are from Quake 3's source. We chose the sizes,
/// colours, models and starting ammo.
void addQuake3Weapons(Tables& tables) {
    const DefaultRowWriter direct(tables, "damages", "units=quake3; whole_points=true; hit_event=blood");
    direct("Q3GT", "value=50; knockback=250; miss_event=none");
    direct("Q3MG", "value=7; knockback=35; miss_event=ricochet");
    direct("Q3SG", "value=10; knockback=50; miss_event=ricochet");
    direct("Q3LG", "value=8; knockback=40; miss_event=sparks");
    direct("Q3RG", "value=100; knockback=500; miss_event=ripple");
    direct("Q3PG", "value=20; knockback=100; miss_event=sparks");
    const DefaultRowWriter blast(tables, "damages", "units=quake3; whole_points=true; lift=24; self_share=0.5");
    blast("Q3EX", "value=100; knockback=500");
    blast("Q3GS", "value=100; knockback=500; radius=150");
    blast("Q3RS", "value=100; knockback=500; radius=120");
    blast("Q3PS", "value=15; knockback=75; radius=20; miss_event=sparks");

    const DefaultRowWriter shot(tables, "projectiles", "units=quake3; size=3");
    shot("Q3 Blade", "category=contact; speed=-1; range=32; impact_damage=Q3GT; trail=none");
    shot("Q3 Bullet", "category=hitscan; speed=-1; range=131072; spread=1.3985; impact_damage=Q3MG; trail=tracer; "
                      "cost=((ammo=Bullets))");
    shot("Q3 Buckshot", "category=hitscan; speed=-1; range=131072; pellets=11; spread=4.884; spread_shape=square; "
                        "impact_damage=Q3SG; trail=tracer; cost=((ammo=Shells))");
    shot("Q3 Grenade",
         "trajectory=ballistic; speed=700; range=2500; loft=0.2; bounce=0.65; head_start=50; impact_damage=Q3EX; "
         "splash_damage=Q3GS; trail=smoke; color=0.4 0.7 0.3; model=(file=builtin:grenade); cost=((ammo=Grenades))");
    shot("Q3 Rocket", "trajectory=linear; speed=900; range=15000; head_start=50; impact_damage=Q3EX; "
                      "splash_damage=Q3RS; trail=smoke; cost=((ammo=Rockets))");
    shot("Q3 Lightning", "category=beam; speed=-1; range=768; impact_damage=Q3LG; trail=lightning; color=0.6 0.7 1; "
                         "cost=((ammo=Cells))");
    shot("Q3 Slug", "category=hitscan; speed=-1; range=8192; victims=4; impact_damage=Q3RG; trail=rail; color=0.3 1 "
                    "0.5; cost=((ammo=Slugs))");
    shot("Q3 Plasma",
         "trajectory=linear; speed=2000; range=10000; head_start=50; impact_damage=Q3PG; splash_damage=Q3PS; "
         "trail=none; color=0.4 0.6 1; model=(file=builtin:ball); cost=((ammo=Cells))");
    shot("Q3 BFG Ball",
         "trajectory=linear; speed=2000; range=10000; head_start=50; impact_damage=Q3EX; splash_damage=Q3RS; "
         "trail=none; color=0.4 1 0.3; model=(file=builtin:ball); cost=((ammo=BFG Charges))");

    // Quake 3's one timer stops both firing and switching, so it is recoil.
    const DefaultRowWriter launcher(tables, "launchers", "lower_time=200; raise_time=250");
    const auto gun = [&](const char* name, const char* projectile, int refire, const char* model) {
        launcher(name, fmt::format("modes=((projectile={}, recoil_time={}, reload_time=0)); model=(file=builtin:{})",
                                   projectile, refire, model));
    };
    gun("Q3 Gauntlet", "Q3 Blade", 400, "saw");
    gun("Q3 Machine Gun", "Q3 Bullet", 100, "chaingun");
    gun("Q3 Shotgun", "Q3 Buckshot", 1000, "shotgun");
    gun("Q3 Grenade Launcher", "Q3 Grenade", 800, "tube");
    gun("Q3 Rocket Launcher", "Q3 Rocket", 800, "tube");
    gun("Q3 Lightning Gun", "Q3 Lightning", 50, "coil");
    gun("Q3 Railgun", "Q3 Slug", 1500, "railgun");
    gun("Q3 Plasma Gun", "Q3 Plasma", 100, "blaster");
    gun("Q3 BFG", "Q3 BFG Ball", 200, "coil");
}

/// FI's description gives the railgun's times and its halved damage. We chose the rest.
void addFiGuns(Tables& tables) {
    const DefaultRowWriter damage(tables, "damages", "units=quake3; hit_event=blood; miss_event=ricochet");
    damage("FIRF", "value=100; knockback=500");
    damage("FIRH", "value=50; knockback=250");
    damage("FIMC", "value=4; knockback=120");
    damage("FISN", "value=200; knockback=300; effects=(scale_by_charge); uncharged_share=0.25");
    damage("FIDT", "value=10; effects=(ignore_armour, burn); burn_rate=4; burn_time=3000");

    const DefaultRowWriter shot(tables, "projectiles", "units=quake3; size=1");
    shot("FI Full Slug",
         "speed=-1; range=8192; impact_damage=FIRF; trail=rail; color=0.3 0.6 1; cost=((ammo=Slugs, amount=2))");
    shot("FI Half Slug", "speed=-1; range=8192; impact_damage=FIRH; trail=rail; color=0.6 0.9 1; cost=((ammo=Slugs))");
    shot("FI Chain Bullet", "speed=-1; spread=2; impact_damage=FIMC; trail=tracer; cost=((ammo=Bullets))");
    shot("FI Sniper Round", "speed=-1; impact_damage=FISN; trail=tracer; cost=((ammo=Bullets))");
    shot("FI Dart", "trajectory=linear; speed=1500; range=3000; bounce=-1; impact_damage=FIDT; color=0.7 1 0.4; "
                    "model=(file=builtin:dart); energy_cost=2");

    const DefaultRowWriter launcher(tables, "launchers");
    launcher("FI Railgun", "modes=((projectile=FI Full Slug, reload_time=1500, recoil_time=500), (projectile=FI Half "
                           "Slug, reload_time=750, recoil_time=500)); model=(file=builtin:railgun)");
    launcher("FI Megachaingun", "modes=((projectile=FI Chain Bullet, spinup_time=750, reload_time=40)); "
                                "attributes=(no_knockback); model=(file=builtin:chaingun)");
    launcher("FI Sniper Rifle", "modes=((projectile=FI Sniper Round, charge_time=2000, recoil_time=400, "
                                "reload_time=1000)); view=(see_cloaked); model=(file=builtin:rifle)");
    launcher("FI Dart Gun", "modes=((projectile=FI Dart, recoil_time=150, reload_time=400)); view=(target_health); "
                            "attributes=(fireproof); model=(file=builtin:blaster)");
}

/// FI's description gives the turret's four shots and the grenade dropped every 0.1 s. We chose the rest.
void addFiExplosives(Tables& tables) {
    const DefaultRowWriter damage(tables, "damages", "units=quake3");
    damage("FIHT", "value=80; knockback=400");
    damage("FIBL", "value=80; knockback=400; radius=160; self_share=0.5");
    damage("FIBT", "value=30; knockback=150; radius=110; self_share=0.5");
    damage("FITU", "value=15; hit_event=sparks; miss_event=ricochet");
    damage("FIGV", "value=0; knockback=120; radius=400; effects=(pull); hit_event=ripple; miss_event=ripple");
    damage("FICL", "value=8; knockback=30; hit_event=blood; miss_event=ricochet");
    damage("FIAL", "value=0; radius=1000; effects=(alarm); hit_event=none; miss_event=none");

    const DefaultRowWriter spam(tables, "spams");
    spam("FI Turret Fire", "dirtype=auto; target=enemies; dist=600; omega=45; delay=300; reload=500; shots=4; "
                           "projectile=FI Turret Round; expires_when_empty=true");
    spam("FI Gravitron Pull", "period=100; projectile=FI Gravitron Pulse");
    spam("FI Claymore Trip", "dirtype=normal; period=50; target=enemies; dist=256; angle=30; delay=100; shots=1; "
                             "projectile=FI Claymore Shot; expires_when_empty=true");
    spam("FI Alarm Watch", "dirtype=up; period=250; target=enemies; dist=300; reload=2000; projectile=FI Alarm Call");
    spam("FI Grenade Drop", "dirtype=down; period=100; projectile=FI Dropped Grenade");
    spam("FI Rocket Homing", "dirtype=auto; period=50; target=enemies; dist=1500; angle=45; omega=4");

    const DefaultRowWriter thrown(tables, "projectiles",
                                  "units=quake3; trajectory=ballistic; size=4; speed=500; loft=0.2; "
                                  "explodes_on_touch=false; cost=((ammo=Grenades))");
    thrown("FI Pipebomb", "range=120000; bounce=0.3; remote=true; health=10; splash_damage=FIBL; color=0.9 0.8 0.2; "
                          "model=(file=builtin:pipebomb)");
    thrown("FI Cluster Grenade",
           "range=1500; bounce=0.4; splash_damage=FIBL; death_proj=FI Bomblet; model=(file=builtin:grenade)");
    thrown("FI Turret Grenade",
           "range=1000; bounce=0.4; transit=FI Turret; color=0.6 0.7 0.8; model=(file=builtin:grenade)");
    thrown("FI Gravitron Grenade",
           "range=1000; bounce=0.4; transit=FI Gravitron; color=0.7 0.4 1; model=(file=builtin:grenade)");
    thrown("FI Claymore",
           "range=120000; bounce=-1; health=10; spam=FI Claymore Trip; color=0.4 0.5 0.3; model=(file=builtin:mine)");
    thrown("FI Alarm",
           "range=120000; bounce=-1; health=10; spam=FI Alarm Watch; color=1 0.25 0.2; model=(file=builtin:mine)");

    const DefaultRowWriter stage(tables, "projectiles", "units=quake3; size=3");
    stage("FI Bomblet", "trajectory=ballistic; speed=350; range=1000; pellets=6; dirtype=up; spread=35; bounce=0.4; "
                        "explodes_on_touch=false; splash_damage=FIBT; model=(file=builtin:grenade)");
    stage("FI Turret", "trajectory=stationary; range=10000; health=30; explodes_on_touch=false; spam=FI Turret Fire; "
                       "color=0.6 0.7 0.8; model=(file=builtin:turret)");
    stage("FI Turret Round", "speed=-1; range=700; dirtype=auto; impact_damage=FITU; trail=tracer");
    stage("FI Gravitron", "trajectory=stationary; range=3000; explodes_on_touch=false; spam=FI Gravitron Pull; "
                          "splash_damage=FIBL; color=0.7 0.4 1; model=(file=builtin:ball)");
    stage("FI Gravitron Pulse",
          "trajectory=stationary; range=1; explodes_on_touch=false; splash_damage=FIGV; color=0.7 0.4 1");
    stage("FI Claymore Shot",
          "speed=-1; range=400; pellets=24; dirtype=normal; spread=20; impact_damage=FICL; trail=tracer");
    stage("FI Alarm Call", "trajectory=stationary; range=1; explodes_on_touch=false; splash_damage=FIAL");
    stage("FI Dropped Grenade",
          "trajectory=ballistic; speed=100; range=3000; splash_damage=FIBT; trail=none; model=(file=builtin:grenade)");

    const DefaultRowWriter rocket(
        tables, "projectiles",
        "units=quake3; trajectory=linear; size=4; impact_damage=FIHT; splash_damage=FIBL; cost=((ammo=Rockets))");
    rocket("FI Carpet Rocket", "speed=300; range=3000; health=15; spam=FI Grenade Drop; trail=smoke");
    rocket("FI Homing Rocket", "speed=500; range=6000; spam=FI Rocket Homing; color=1 0.4 0.6");

    const DefaultRowWriter launcher(tables, "launchers", "model=(file=builtin:tube)");
    launcher("FI Pipebombs",
             "modes=((projectile=FI Pipebomb, recoil_time=300, reload_time=600)); abilities=(detonate)");
    for (const char* name : {"FI Cluster Grenade", "FI Turret Grenade", "FI Gravitron Grenade", "FI Claymore",
                             "FI Alarm", "FI Carpet Rocket", "FI Homing Rocket"}) {
        launcher(name, fmt::format("modes=((projectile={}, recoil_time=300, reload_time=1000))", name));
    }
}

/// Descent 3 keeps its missiles' figures in its data, so we chose them.
void addSeekingMissiles(Tables& tables) {
    const DefaultRowWriter damage(tables, "damages");
    damage("D3HT", "value=45; knockback=20");
    damage("D3BL", "value=15; radius=15; knockback=10");

    const DefaultRowWriter missile(tables, "projectiles",
                                   "guidance=descent3; impact_damage=D3HT; splash_damage=D3BL; cost=((ammo=Missiles))");
    missile("D3 Turning Missile", "color=1 0.75 0.2");
    missile("D3 Weaving Missile", "rotdrag=20; full_rotthrust=480000; color=0.9 0.4 1");
    missile("D3 Guided Missile", "guided=true; speed=70; full_thrust=280; full_rotthrust=16384; color=0.3 1 0.8");
    DefaultRowWriter(tables, "projectiles")(
        "D3 Chaff", "chaff=true; dirtype=backward; trajectory=linear; speed=12; range=6000; pellets=3; spread=40; "
                    "size=1.5; health=1; bounce=0.5; explodes_on_touch=false; trail=none; color=0.9 0.9 1; "
                    "model=(file=builtin:ball); cost=((ammo=Chaff Packs))");

    const DefaultRowWriter launcher(tables, "launchers", "model=(file=builtin:tube)");
    launcher("D3 Homing Rack", "modes=((projectile=D3 Turning Missile), (projectile=D3 Weaving Missile))");
    launcher("D3 Guided Rack", "modes=((projectile=D3 Guided Missile, reload_time=1500))");
}

/// We chose all of these.
void addSuppliesAndCarriers(Tables& tables) {
    const DefaultRowWriter ammo(tables, "ammo");
    const DefaultRowWriter pickup(tables, "pickups", "respawn_time=30");
    pickup("Shield Boost", "kind=shields; model=(file=builtin:shield)");
    pickup("Energy Boost", "kind=energy; color=1 0.85 0.2; model=(file=builtin:energy)");
    pickup("Armour Plate", "kind=armour; amount=50; color=0.9 0.7 0.3; model=(file=builtin:armour)");
    pickup("Cloak", "kind=cloak; amount=30; color=0.6 0.4 0.9; model=(file=builtin:cloak)");
    pickup("Afterburner", "kind=afterburner; color=1 0.45 0.2; model=(file=builtin:afterburner)");
    pickup("Rocket Launcher", "kind=launcher; launcher=Q3 Rocket Launcher; ammo=Rockets; amount=10; size=5; color=1 "
                              "0.4 0.2; model=(file=builtin:tube)");
    const auto supply = [&](const char* name, int capacity, int boxed) {
        ammo(name, fmt::format("capacity={}", capacity));
        pickup(fmt::format("Box of {}", name).c_str(),
               fmt::format("kind=ammo; ammo={}; amount={}; color=0.5 0.7 0.4; model=(file=builtin:ammo)", name, boxed));
    };
    supply("Bullets", 200, 50);
    supply("Shells", 200, 10);
    supply("Grenades", 200, 5);
    supply("Rockets", 200, 5);
    supply("Cells", 200, 60);
    supply("Slugs", 200, 10);
    supply("BFG Charges", 200, 15);
    supply("Missiles", 40, 4);
    supply("Chaff Packs", 20, 4);

    const DefaultRowWriter ship(tables, "ships");
    ship("Arena Fighter",
         "launchers=(Q3 Gauntlet, Q3 Machine Gun, Q3 Shotgun, Q3 Grenade Launcher, Q3 Rocket Launcher, Q3 Lightning "
         "Gun, Q3 Railgun, Q3 Plasma Gun, Q3 BFG); ammo=((ammo=Bullets, amount=200), (ammo=Shells, amount=30), "
         "(ammo=Grenades, amount=30), (ammo=Rockets, amount=30), (ammo=Cells, amount=200), (ammo=Slugs, amount=30), "
         "(ammo=BFG Charges, amount=30)); armour=50; color=0.8 0.3 0.25");
    ship("Fortress Gunner", "launchers=(FI Railgun, FI Megachaingun, FI Sniper Rifle, FI Dart Gun); "
                            "ammo=((ammo=Bullets, amount=200), (ammo=Slugs, amount=60)); color=0.3 0.45 0.8");
    ship("Fortress Sapper", "launchers=(FI Pipebombs, FI Cluster Grenade, FI Turret Grenade, FI Gravitron Grenade, FI "
                            "Claymore, FI Alarm, FI Carpet Rocket, FI Homing Rocket); ammo=((ammo=Grenades, "
                            "amount=60), (ammo=Rockets, amount=30)); color=0.75 0.65 0.25");
    ship("Missile Boat", "launchers=(D3 Homing Rack, D3 Guided Rack); ammo=((ammo=Missiles, amount=40), "
                         "(ammo=Chaff Packs, amount=20)); chaff=D3 Chaff; color=0.4 0.7 0.7");
}

} // namespace

void addDefaultWeapons(Tables& tables) {
    addQuake3Weapons(tables);
    addFiGuns(tables);
    addFiExplosives(tables);
    addSeekingMissiles(tables);
    addSuppliesAndCarriers(tables);
}

} // namespace trichord
