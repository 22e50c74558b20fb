#include "importers/descent3/page_links.h"

#include "core/base/text.h"
#include "core/model/robot_row.h"
#include "core/model/ship_row.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace trichord::descent3 {
namespace {

namespace physics {
constexpr std::uint32_t kTurnRoll = 0x1;
constexpr std::uint32_t kBounce = 0x4;
constexpr std::uint32_t kWiggle = 0x8;
constexpr std::uint32_t kStick = 0x10;
constexpr std::uint32_t kThrust = 0x40;
constexpr std::uint32_t kGravity = 0x80;
constexpr std::uint32_t kInherits = 0x400;
constexpr std::uint32_t kFixedVelocity = 0x800;
constexpr std::uint32_t kReversedGravity = 0x8000;
/// Survives hits, meets nothing, meets no robot, or is a point against walls.
constexpr std::uint32_t kPassesThrough = 0x70020;
constexpr std::uint32_t kHoming = 0x80000;
constexpr std::uint32_t kGuided = 0x100000;
} // namespace physics

constexpr std::uint32_t kElectricalOrSpray = 1U << 4U | 1U << 6U;
constexpr std::uint32_t kSpawns = 1U << 15U | 1U << 16U | 1U << 24U;
constexpr std::uint32_t kCustomSize = 1U << 31U;
constexpr std::uint32_t kHasAi = 0x1;
constexpr std::uint32_t kPersistent = 0x40;
constexpr std::uint32_t kDodges = 0x80;
constexpr std::uint32_t kFires = 0x100;
constexpr std::uint32_t kTeamShift = 16;
constexpr std::uint32_t kRandomOrder = 8;
constexpr std::uint32_t kUsesAimCosine = 32;
constexpr std::uint32_t kUsesRange = 128;
constexpr int kRobotKind = 2;
constexpr int kBuildingKind = 16;
constexpr int kStalker = 1;
constexpr int kEvader = 2;
constexpr int kMelee = 6;
constexpr int kFlying = 1;

constexpr std::size_t kFusionSlot = 4;
constexpr std::array<std::string_view, 21> kShipSlots = {
    "Laser",  "Vauss", "Microwave", "Plasma",        "Fusion",  "Super Laser",   "Mass Driver",
    "Napalm", "EMD",   "Omega",     "Concussion",    "Homing",  "Impact Mortar", "Smart",
    "Mega",   "Frag",  "Guided",    "Napalm Rocket", "Cyclone", "Black Shark",   "Flare"};

double asNumber(const Value& value) {
    const auto* whole = value.getIf<std::int64_t>();
    return whole != nullptr ? static_cast<double>(*whole) : value.as<double>();
}

/// Links cells of one row to a page.
class RowLinker {
public:
    struct Choice {
        const char* name;
        std::uint32_t bit;
    };

    RowLinker(const Page& page, std::string_view table, std::string name, std::string via = "")
        : row{std::string(table), std::move(name), std::move(via)}, m_page(page) {}

    /// One that is imported and cannot be exported.
    void fixed(std::string path, Value value) { row.cells.push_back({std::move(path), std::move(value)}); }

    void cell(const std::string& path, Value value, std::function<void(Page&, const Value&)> write) {
        fixed(path, std::move(value));
        row.writers.emplace_back(path, std::move(write));
    }

    void number(const std::string& path, Slot slot) {
        if (slot.type != Slot::Type::Absent) {
            cell(path, m_page.get(slot), [slot](Page& page, const Value& value) { page.set(slot, asNumber(value)); });
        }
    }

    /// Fields whose cells have their names.
    void numbers(std::initializer_list<const char*> fields) {
        for (const char* field : fields) {
            number(field, m_page.at(field));
        }
    }

    void flag(const std::string& path, Slot flags, std::uint32_t bit) {
        cell(path, m_page.has(flags, bit),
             [flags, bit](Page& page, const Value& value) { page.setBits(flags, bit, value.as<bool>()); });
    }

    /// A number that counts only while a flag is set, and is otherwise as good as `off`.
    void switched(const std::string& path, Slot slot, Slot flags, std::uint32_t bit, double off) {
        cell(path, m_page.has(flags, bit) ? m_page.get(slot) : off, [=](Page& page, const Value& value) {
            page.setBits(flags, bit, asNumber(value) != off);
            if (asNumber(value) != off) {
                page.set(slot, asNumber(value));
            }
        });
    }

    /// The first choice whose bit is set, or else `none`.
    void choice(const std::string& path, Slot flags, const std::vector<Choice>& choices, const char* none) {
        const auto chosen =
            std::ranges::find_if(choices, [&](const Choice& each) { return m_page.has(flags, each.bit); });
        cell(path, chosen != choices.end() ? chosen->name : none, [flags, choices](Page& page, const Value& value) {
            for (const Choice& each : choices) {
                page.setBits(flags, each.bit, value == Value(each.name));
            }
        });
    }

    LinkedRow row;

private:
    const Page& m_page;
};

std::size_t maskCountOf(const Page& page, const PageBattery& battery) {
    return std::min(static_cast<std::size_t>(page.get(battery.maskCount)), PageBattery::kSize);
}

unsigned gunsOf(const Page& page, const PageBattery& battery) {
    unsigned guns = 0;
    for (std::size_t mask = 0; mask < maskCountOf(page, battery); ++mask) {
        guns |= static_cast<unsigned>(page.get(battery.guns[mask]));
    }
    return guns;
}

/// The weapon, or empty if the battery is unused or cannot be linked.
std::string usableWeapon(const Page& page, const PageBattery& battery, const LinkContext& context, PageLinks& links) {
    std::string weapon = weaponOf(page, battery);
    if (!weapon.empty() && !context.hasWeapon(weapon)) {
        links.losses.emplace_back("batteries whose weapon is in neither the file nor the project");
        return "";
    }
    for (std::size_t gun = 0; gun < PageBattery::kSize; ++gun) {
        if ((gunsOf(page, battery) >> gun & 1U) != 0 && !equalsIgnoringCase(battery.weapons[gun], weapon)) {
            links.losses.emplace_back("a battery's weapons after its first");
        }
    }
    return weapon;
}

/// The game overwrites this wait as it loads its three first ships.
std::optional<double> forcedFusionWait(const std::string& ship) {
    static const std::map<std::string, double> kWaits = {{"pyro-gl", 0.66}, {"phoenix", 0.792}, {"magnum-aht", 1.122}};
    const auto found = kWaits.find(lowercase(ship));
    return found != kWaits.end() ? std::optional(found->second) : std::nullopt;
}

RowLinker launcherFiring(const Page& page, std::string name, const std::string& weapon) {
    RowLinker launcher(page, LauncherRow::kTable, std::move(name));
    launcher.fixed("modes", ValueList{ValueRecord{{"projectile", weapon}}});
    return launcher;
}

void linkShip(const Page& page, const LinkContext& context, PageLinks& links) {
    RowLinker ship(page, ShipRow::kTable, page.name);
    const Slot flags = page.at("physics flags");
    ship.fixed("physics", "descent3");
    ship.numbers({"mass", "drag", "full_thrust", "rotdrag", "full_rotthrust", "max_turnroll_rate", "size",
                  "wiggles_per_sec", "restitution", "num_bounces"});
    ship.switched("turnroll_ratio", page.at("turnroll_ratio"), flags, physics::kTurnRoll, 0);
    ship.switched("wiggle_amplitude", page.at("wiggle_amplitude"), flags, physics::kWiggle, 0);
    ship.flag("gravity", flags, physics::kGravity);
    ship.flag("fixed_velocity", flags, physics::kFixedVelocity);
    ship.choice("wall_response", flags, {{"stick", physics::kStick}, {"bounce", physics::kBounce}}, "slide");
    if (page.get("armour scalar") != 1) {
        links.losses.emplace_back("the armour scalar");
    }
    ValueList carried;
    if (const auto known = context.tables.find<ShipRow>(page.name)) {
        std::ranges::transform(known->launchers, std::back_inserter(carried), &Ref<LauncherRow>::name);
    }
    for (std::size_t slot = 0; slot < kShipSlots.size(); ++slot) {
        const std::string weapon = usableWeapon(page, page.batteries[slot], context, links);
        if (weapon.empty()) {
            continue;
        }
        RowLinker launcher = launcherFiring(page, fmt::format("{} {}", page.name, kShipSlots[slot]), weapon);
        const Slot wait = page.batteries[slot].waits[0];
        if (const auto forced = slot == kFusionSlot ? forcedFusionWait(page.name) : std::nullopt) {
            launcher.fixed("modes.0.reload_time", std::round(*forced * 1000));
        } else {
            launcher.cell("modes.0.reload_time", std::round(page.get(wait) * 1000),
                          [wait](Page& edited, const Value& value) { edited.set(wait, asNumber(value) / 1000); });
        }
        if (std::ranges::count(carried, Value(launcher.row.name)) == 0) {
            carried.emplace_back(launcher.row.name);
        }
        links.rows.push_back(std::move(launcher.row));
    }
    ship.fixed("launchers", carried);
    links.rows.insert(links.rows.begin(), std::move(ship.row));
}

/// Where the game's two damages agree, an edit changes both.
void linkDamage(RowLinker& damage, const Page& page, Slot taken, Slot other, PageLinks& links) {
    const bool agree = page.get(taken) == page.get(other);
    damage.fixed("units", "descent");
    damage.cell("value", page.get(taken), [=](Page& edited, const Value& value) {
        edited.set(taken, asNumber(value));
        edited.set(agree ? other : Slot(), asNumber(value));
    });
    if (!agree) {
        links.losses.emplace_back("the second of a weapon's two damages");
    }
}

void linkWeapon(const Page& page, const LinkContext& context, PageLinks& links) {
    RowLinker shot(page, ProjectileRow::kTable, page.name);
    const Slot flags = page.at("physics flags");
    shot.fixed("units", "descent");
    shot.numbers({"homing_fov", "speed", "full_thrust", "full_rotthrust", "rotdrag", "thrust_time", "mass", "drag"});
    // The game overwrites this one as it loads.
    equalsIgnoringCase(page.name, "EMDBlob") ? shot.fixed("lifetime", 1.7) : shot.numbers({"lifetime"});
    shot.number("size", page.at(page.has(page.at("flags"), kCustomSize) ? "custom size" : "size"));
    shot.choice("guidance", flags, {{"descent3", physics::kHoming}}, "none");
    shot.choice("trajectory", flags, {{"thrust", physics::kThrust}, {"ballistic", physics::kGravity}}, "linear");
    shot.flag("guided", flags, physics::kGuided);
    shot.flag("inherits_velocity", flags, physics::kInherits);
    const Slot restitution = page.at("restitution");
    const double bounce = page.has(flags, physics::kBounce) ? page.get(restitution) : 0;
    shot.cell("bounce", page.has(flags, physics::kStick) ? -1 : bounce, [=](Page& edited, const Value& value) {
        edited.setBits(flags, physics::kStick, asNumber(value) < 0);
        edited.setBits(flags, physics::kBounce, asNumber(value) > 0);
        edited.set(asNumber(value) > 0 ? restitution : Slot(), asNumber(value));
    });

    const bool players = context.hitsPlayers(page.name);
    const auto damageOf = [&](std::string_view suffix, const char* via, const char* player, const char* generic) {
        RowLinker damage(page, DamageRow::kTable, page.name + std::string(suffix), via);
        linkDamage(damage, page, page.at(players ? player : generic), page.at(players ? generic : player), links);
        return damage;
    };
    RowLinker hit = damageOf(players ? kPlayerHitSuffix : " Hit", "impact_damage", "player damage", "generic damage");
    RowLinker blast = damageOf(" Blast", "splash_damage", "blast player damage", "blast generic damage");
    blast.number("radius", page.at("blast size"));
    const bool blasts = page.get("blast size") > 0;
    const Slot blastSize = page.at("blast size");
    shot.fixed("impact_damage", hit.row.name);
    shot.cell("splash_damage", blasts ? blast.row.name : "", [blastSize](Page& edited, const Value& value) {
        edited.set(value == Value("") ? blastSize : Slot(), 0);
    });
    // Without a name it is no row yet, but one that the projectile is given can still be exported.
    blast.row.name = blasts ? blast.row.name : "";
    links.rows = {std::move(shot.row), std::move(hit.row), std::move(blast.row)};

    const bool slows = !page.has(flags, physics::kThrust | physics::kFixedVelocity) && page.get("drag") > 0;
    for (const auto& [applies, what] :
         {std::pair(page.has(page.at("flags"), kSpawns), "what a weapon spawns"),
          {page.has(page.at("flags"), kElectricalOrSpray), "electrical and spray effects"},
          {page.has(flags, physics::kThrust) && page.has(flags, physics::kGravity), "gravity on a weapon with thrust"},
          {page.has(flags, physics::kReversedGravity), "reversed gravity"},
          {page.has(flags, physics::kPassesThrough), "flags that let a weapon pass through things"},
          {slows, "the drag of a weapon without thrust"}}) {
        if (applies) {
            links.losses.emplace_back(what);
        }
    }
}

void linkBatteries(const Page& page, const LinkContext& context, RowLinker& robot, PageLinks& links) {
    const auto known = context.tables.find<RobotRow>(page.name);
    std::vector<const PageBattery*> used;
    ValueList batteries;
    for (const PageBattery& battery : page.batteries) {
        const std::string weapon =
            page.has(page.at("AI flags"), kFires) ? usableWeapon(page, battery, context, links) : "";
        if (weapon.empty()) {
            continue;
        }
        // Gun points are in the model, so they start at the nose. Those that a user has placed stay.
        const double nose = std::isfinite(page.get("size")) ? std::clamp(page.get("size"), 0.0, 1000.0) : 0;
        ValueList points(std::bit_width(gunsOf(page, battery)), Vec3(0, 0, nose));
        if (known && used.size() < known->batteries.size()) {
            const std::vector<Vec3>& placed = known->batteries[used.size()].gunPoints;
            std::copy_n(placed.begin(), std::min(placed.size(), points.size()), points.begin());
        }
        links.rows.push_back(launcherFiring(page, weapon + " Gun", weapon).row);
        batteries.emplace_back(ValueRecord{{"launcher", links.rows.back().name},
                                           {"gun_points", points},
                                           {"masks", ValueList(maskCountOf(page, battery), ValueRecord())}});
        used.push_back(&battery);
    }
    robot.fixed("launchers", ValueList());
    robot.fixed("batteries", batteries);
    for (std::size_t index = 0; index < used.size(); ++index) {
        const PageBattery& battery = *used[index];
        const std::string path = fmt::format("batteries.{}.", index);
        robot.flag(path + "random_order", battery.flags, kRandomOrder);
        robot.switched(path + "aim_cosine", battery.aimCosine, battery.flags, kUsesAimCosine, Battery().aimCosine);
        robot.switched(path + "range", battery.range, battery.flags, kUsesRange, 0);
        for (std::size_t mask = 0; mask < maskCountOf(page, battery); ++mask) {
            robot.number(fmt::format("{}masks.{}.guns", path, mask), battery.guns[mask]);
            robot.number(fmt::format("{}masks.{}.wait", path, mask), battery.waits[mask]);
        }
    }
}

void linkRobot(const Page& page, const LinkContext& context, PageLinks& links) {
    RowLinker robot(page, RobotRow::kTable, page.name);
    const Slot flags = page.at("AI flags");
    robot.fixed("kind", page.get("kind") == kRobotKind ? "robot" : "building");
    robot.numbers({"hit_points", "size", "mass", "drag", "fov", "hearing", "max_velocity", "max_delta_velocity",
                   "max_turn_rate", "circle_distance", "attack_vel_percent", "avoid_friends_distance",
                   "dodge_vel_percent", "life_preservation", "flee_vel_percent", "lead_accuracy", "fire_spread"});
    robot.switched("dodge_percent", page.at("dodge_percent"), flags, kDodges, 0);
    robot.flag("persistent", flags, kPersistent);
    // The game's team 1, the rebels, is the player's, which here is team 0.
    const auto swapped = [](std::uint32_t team) { return team < 2 ? 1 - team : team; };
    const std::uint32_t team = static_cast<std::uint32_t>(page.get(flags)) >> kTeamShift & 3U;
    robot.cell("team", static_cast<int>(swapped(team)), [=](Page& edited, const Value& value) {
        if (asNumber(value) >= 0 && asNumber(value) <= 3) {
            edited.setBits(flags, 3U << kTeamShift, false);
            edited.setBits(flags, swapped(static_cast<std::uint32_t>(asNumber(value))) << kTeamShift, true);
        }
    });
    const Slot type = page.at("AI type");
    const bool stalks = page.get(type) == kStalker || page.get(type) == kMelee;
    robot.cell("tactic", stalks ? "stalker" : "evader", [type](Page& edited, const Value& value) {
        edited.set(type, value == Value("stalker") ? kStalker : kEvader);
    });
    if (page.get(type) < kStalker || page.get(type) > kEvader + 1) {
        links.losses.emplace_back("AI types other than stalker and evader");
    }
    if (page.get("movement type") != kFlying && page.get("max_velocity") > 0) {
        links.losses.emplace_back("standing, rolling, walking and jumping");
    }
    linkBatteries(page, context, robot, links);
    links.rows.insert(links.rows.begin(), std::move(robot.row));
}

} // namespace

std::string_view tableOf(const Page& page) {
    if (!page.isRead || page.type != PageType::Generic) {
        return !page.isRead ? "" : page.type == PageType::Ship ? ShipRow::kTable : ProjectileRow::kTable;
    }
    const bool acts = page.get("kind") == kBuildingKind && page.has(page.at("flags"), kHasAi);
    return page.get("kind") == kRobotKind || acts ? RobotRow::kTable : "";
}

std::string weaponOf(const Page& page, const PageBattery& battery) {
    const unsigned guns = gunsOf(page, battery);
    return guns != 0 ? battery.weapons.at(std::countr_zero(guns)) : "";
}

PageLinks linksOf(const Page& page, const LinkContext& context) {
    PageLinks links;
    if (const std::string_view table = tableOf(page); !table.empty()) {
        (table == ShipRow::kTable    ? linkShip
         : table == RobotRow::kTable ? linkRobot
                                     : linkWeapon)(page, context, links);
    }
    return links;
}

} // namespace trichord::descent3
