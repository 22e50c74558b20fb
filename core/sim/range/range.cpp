#include "core/sim/range/range.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/model/brush_geometry.h"
#include "core/model/project_settings.h"
#include "core/model/weapon_figures.h"

#include <set>

namespace trichord {
namespace {

constexpr const char* kRangeRow = "(range)";
constexpr const char* kRangeDummyRow = "(range dummy)";
// We chose all of these. The speed is in level units a second and the rest are seconds.
constexpr double kDummySpeed = 160;
constexpr double kLongestRangeFlight = 10;
/// A weapon that fires at least this often fires a burst.
constexpr double kRapidCycle = 0.25;
constexpr double kBurstSeconds = 1;
constexpr double kDetonationDelay = 1.5;
/// Longer than a step, so that the press is seen.
constexpr double kRangeTap = 0.02;

const Level& rangeFloor() {
    static const Level kFloor = [] {
        constexpr double kReach = 16384;
        Level level;
        Brush slab = boxBrush(level.add(Entity{{{"classname", "worldspawn"}}}),
                              {{-kReach, -kReach, -kRangeHeight - 64}, {kReach, kReach, -kRangeHeight}}, "floor");
        // So that it is not cut into thousands of faces.
        for (BrushFace& face : slab.faces) {
            face.projection.scale = Vec2(256);
        }
        level.add(std::move(slab));
        return level;
    }();
    return kFloor;
}

std::vector<ControlChange> triggerScript(const FiringMode& mode, const LauncherRow& launcher, bool keepsFiring) {
    const double shot = kRangeTriggerTime + static_cast<double>(timeToFireOf(mode)) / 1000;
    const bool charges = mode.chargeTime > 0;
    const bool rapid = static_cast<double>(cycleTimeOf(mode)) / 1000 <= kRapidCycle;
    const double release = shot + (charges       ? kRangeTap
                                   : keepsFiring ? kLongestRangeFlight
                                   : rapid       ? kBurstSeconds
                                                 : kRangeTap);
    std::vector<ControlChange> script{{toNanoseconds(kRangeTriggerTime), {.fire = 1}}, {toNanoseconds(release), {}}};
    if (listed(launcher.abilities, LauncherAbility::Detonate)) {
        script.push_back({toNanoseconds(release + kDetonationDelay), {.ability = 1}});
    }
    return script;
}

/// A launcher with only the chosen mode, a ship that holds it with all the ammo it can carry, and the dummy.
Result<> addRangeRows(Project& project, const RangeWeapon& weapon) {
    Tables& tables = project.tables;
    Table& launchers = *tables.table(LauncherRow::kTable);
    const std::optional<std::size_t> original = launchers.indexOf(weapon.launcher);
    ValueRecord launcher = original ? launchers.record(*original) : ValueRecord{{"Name", kRangeRow}};
    launcher.front().value = kRangeRow;
    const FiringMode mode = firingModeOf(tables, weapon);
    std::erase_if(launcher, [](const NamedValue& each) { return each.name == "modes"; });
    launcher.push_back({"modes", ValueList{toRecord(FiringMode::schema(), &mode)}});

    ValueList ammo;
    for (const Table::RowPointer& row : tables.table(AmmoRow::kTable)->rows()) {
        ammo.emplace_back(ValueRecord{{"ammo", row->name}, {"amount", static_cast<const AmmoRow&>(*row).capacity}});
    }
    Table& ships = *tables.table(ShipRow::kTable);
    const double thrust = ShipRow().drag * kDummySpeed / project.settings->rules.descentScale;
    return launchers.merge(launcher)
        .and_then([&] {
            return ships.merge({{"Name", kRangeRow},
                                {"launchers", ValueList{kRangeRow}},
                                {"ammo", ammo},
                                {"shields", 1e6},
                                {"full_thrust", 0}});
        })
        .and_then([&] {
            return ships.merge({{"Name", kRangeDummyRow},
                                {"size", RobotRow().size},
                                {"color", RobotRow().color},
                                {"full_thrust", thrust},
                                {"model", ValueRecord{{"file", "builtin:drone"}}}});
        });
}

ScenarioActor rangeTarget(const RangeSetup& setup, double shotTime) {
    const Vec3 away = Orientation::fromAngles(setup.bearing).forward;
    ScenarioActor target;
    Spawn& spawn = target.spawn;
    spawn.name = kRangeTargetName;
    spawn.team = kRobotTeam;
    spawn.pose = {away * setup.distance, Orientation::fromAngles(setup.bearing + 180)};
    if (!setup.robot.empty()) {
        spawn.kind = ActorKind::Robot;
        spawn.row = setup.robot;
        spawn.start.alert = true;
        return target;
    }
    spawn.row = kRangeDummyRow;
    if (setup.motion != TargetMotion::Still) {
        const bool crosses = setup.motion == TargetMotion::Crossing;
        spawn.pose.orientation = Orientation::fromAngles(setup.bearing + (crosses ? 90 : 0));
        spawn.velocity = spawn.pose.orientation.forward * kDummySpeed;
        // One that flees must not start behind the shooter.
        const double lead = crosses ? shotTime : std::min(shotTime, setup.distance / 2 / kDummySpeed);
        spawn.pose.position -= spawn.velocity * lead;
        target.controls = {{0, {.forward = 1}}};
    }
    return target;
}

} // namespace

std::string describe(const RangeWeapon& weapon) {
    const std::string mode = weapon.mode == 0   ? ""
                             : weapon.mode == 1 ? ", secondary"
                                                : ", mode " + std::to_string(weapon.mode);
    return weapon.launcher.empty() ? weapon.projectile + ", alone" : weapon.launcher + mode + ": " + weapon.projectile;
}

std::vector<RangeWeapon> weaponsUsing(const Tables& tables, std::string_view table, std::string_view row) {
    std::vector<RangeWeapon> weapons;
    std::vector<RangeWeapon> alone;
    const auto addModes = [&](const LauncherRow& launcher, std::string_view projectile) {
        for (std::size_t mode = 0; mode < launcher.modes.size(); ++mode) {
            if (projectile.empty() || equalsIgnoringCase(launcher.modes[mode].projectile.name, projectile)) {
                weapons.push_back({launcher.name, mode, launcher.modes[mode].projectile.name});
            }
        }
    };
    if (const auto launcher = table == LauncherRow::kTable ? tables.find<LauncherRow>(row) : nullptr) {
        addModes(*launcher, {});
        return weapons;
    }
    // Outwards from the row, through whatever names it.
    std::vector<std::pair<std::string_view, std::string_view>> reached{{table, row}};
    std::set<const Row*> seen{tables.findRow(table, row).get()};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::string_view kind = reached[next].first;
        const std::string_view name = reached[next].second;
        const auto names = [&]<typename Target>(const Ref<Target>& reference) {
            return kind == Target::kTable && equalsIgnoringCase(reference.name, name);
        };
        if (kind == ProjectileRow::kTable) {
            alone.push_back({.projectile = std::string(name)});
            for (const Table::RowPointer& each : tables.table(LauncherRow::kTable)->rows()) {
                addModes(static_cast<const LauncherRow&>(*each), name);
            }
        }
        for (const Table::RowPointer& each : tables.table(ProjectileRow::kTable)->rows()) {
            const auto& shot = static_cast<const ProjectileRow&>(*each);
            if ((names(shot.impactDamage) || names(shot.splashDamage) || names(shot.spam) || names(shot.deathProj) ||
                 names(shot.transit)) &&
                seen.insert(&shot).second) {
                reached.emplace_back(ProjectileRow::kTable, shot.name);
            }
        }
        for (const Table::RowPointer& each : tables.table(SpamRow::kTable)->rows()) {
            if (names(static_cast<const SpamRow&>(*each).projectile) && seen.insert(each.get()).second) {
                reached.emplace_back(SpamRow::kTable, each->name);
            }
        }
    }
    if (!alone.empty() && std::ranges::none_of(weapons, [&](const RangeWeapon& each) {
            return equalsIgnoringCase(each.projectile, alone[0].projectile);
        })) {
        weapons.push_back(alone[0]);
    }
    return weapons;
}

FiringMode firingModeOf(const Tables& tables, const RangeWeapon& weapon) {
    const auto launcher = tables.find<LauncherRow>(weapon.launcher);
    return launcher && weapon.mode < launcher->modes.size() ? launcher->modes[weapon.mode]
                                                            : FiringMode{{weapon.projectile}};
}

const std::shared_ptr<const CompiledLevel>& rangeLevel() {
    static const std::shared_ptr<const CompiledLevel> kLevel =
        std::make_shared<CompiledLevel>(*compileLevel(rangeFloor(), {.threads = 1, .clipHulls = false}));
    return kLevel;
}

Result<Scenario> rangeScenario(const Project& project, const RangeSetup& setup) {
    const FiringMode mode = firingModeOf(project.tables, setup.weapon);
    if (!project.tables.find<ProjectileRow>(mode.projectile.name)) {
        return fail(mode.projectile.name.empty()
                        ? "this mode names no projectile"
                        : describeMissingRow(project.tables, ProjectileRow::kTable, mode.projectile.name));
    }
    Scenario scenario;
    scenario.description = describe(setup.weapon) + " on the firing range";
    scenario.project = project;
    scenario.project.level = rangeFloor();
    scenario.hasLevel = true;
    if (const Result<> added = addRangeRows(scenario.project, setup.weapon); !added) {
        return fail(added.error());
    }
    const double shotTime = kRangeTriggerTime + static_cast<double>(timeToFireOf(mode)) / 1000;
    // However long the spin-up, a run is short enough to repeat at each edit.
    scenario.seconds = std::min(shotTime, 3 * kLongestRangeFlight) + kLongestRangeFlight;

    ScenarioActor shooter;
    shooter.spawn.row = kRangeRow;
    shooter.spawn.name = "Shooter";
    const auto robot = project.tables.find<RobotRow>(setup.robot);
    if (robot && robot->moves()) {
        shooter.spawn.bot = BotSettings{.aimError = 0};
    }
    shooter.controls =
        triggerScript(mode, *scenario.project.tables.find<LauncherRow>(kRangeRow), robot && robot->thinks());
    scenario.actors = {shooter, rangeTarget(setup, shotTime)};
    return scenario;
}

} // namespace trichord
