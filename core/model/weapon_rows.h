#pragma once

#include "core/model/doom_seeker_fields.h"
#include "core/model/model_use.h"
#include "core/model/row.h"

#include <algorithm>

namespace trichord {

struct TableExtras;

/// Whose units a row's lengths and speeds are in. Each has a scale among the rules.
enum class GameUnits : std::uint8_t { Descent, Quake3, Doom };

enum class DamageEffect : std::uint8_t { IgnoreArmour, Burn, Alarm, ScaleByCharge, Pull };
/// What the viewport shows where something happened. Rows can choose up to `Ripple`.
enum class Visual : std::uint8_t { Explosion, None, Blood, Sparks, Ricochet, Smoke, Ripple, Alarm, Streak };

template <typename Choice>
[[nodiscard]] bool listed(const std::vector<Choice>& list, Choice choice) {
    return std::ranges::find(list, choice) != list.end();
}

struct DamageRow : Row {
    static constexpr std::string_view kTable = "damages";
    static const Schema& schema();
    static const TableExtras& extras();

    double value = 20;
    double radius = 0;
    GameUnits units = GameUnits::Descent;
    double knockback = 0;
    double lift = 0;
    std::vector<DamageEffect> effects;
    double burnRate = 5;
    std::int64_t burnTime = 3000;
    double unchargedShare = 0;
    double selfShare = 0;
    bool wholePoints = false;
    Visual hitEvent = Visual::Explosion;
    Visual missEvent = Visual::Explosion;
};

struct AmmoRow : Row {
    static constexpr std::string_view kTable = "ammo";
    static const Schema& schema();

    std::int64_t capacity = 200;
};

struct AmmoAmount {
    static const Schema& schema();

    Ref<AmmoRow> ammo;
    std::int64_t amount = 1;
    ValueRecord unknown;
};

enum class ProjectileCategory : std::uint8_t { Ballistic, Hitscan, Beam, Contact };
/// `Thrust` is Descent 3's physics.
enum class Trajectory : std::uint8_t { Thrust, Linear, Ballistic, Stationary };
enum class DirType : std::uint8_t { Forward, Backward, Up, Down, Normal, Auto };
enum class SpreadShape : std::uint8_t { Round, Square };
enum class TrailStyle : std::uint8_t { Line, None, Tracer, Rail, Lightning, Smoke };
enum class SpamTarget : std::uint8_t { None, Enemies, Friends, Anyone, Shots };

struct ProjectileRow;

struct SpamRow : Row {
    static constexpr std::string_view kTable = "spams";
    static const Schema& schema();
    static const TableExtras& extras();

    DirType dirtype = DirType::Forward;
    std::int64_t period = 100;
    SpamTarget target = SpamTarget::None;
    double dist = 512;
    double angle = 180;
    double omega = 0;
    std::int64_t delay = 0;
    std::int64_t reload = 0;
    std::int64_t shots = 0;
    Ref<ProjectileRow> projectile;
    bool expiresWhenEmpty = false;
    GameUnits units = GameUnits::Quake3;
};

struct ProjectileRow : Row {
    static constexpr std::string_view kTable = "projectiles";
    static const Schema& schema();
    static const TableExtras& extras();

    std::string guidance = "none";
    double homingFov = 0.8;
    double speed = 120;
    double fullThrust = 480;
    double fullRotthrust = 24000;
    double rotdrag = 0;
    double thrustTime = 5;
    double lifetime = 8;
    double mass = 1;
    double drag = 4;
    double size = 1;
    bool inheritsVelocity = false;
    Ref<DamageRow> impactDamage;
    Ref<DamageRow> splashDamage;
    Vec3 color{1, 0.6, 0.2};

    GameUnits units = GameUnits::Descent;
    ProjectileCategory category = ProjectileCategory::Ballistic;
    Trajectory trajectory = Trajectory::Thrust;
    double range = 0;
    std::vector<AmmoAmount> cost;
    double energyCost = 0;
    std::int64_t pellets = 1;
    DirType dirtype = DirType::Forward;
    double spread = 0;
    SpreadShape spreadShape = SpreadShape::Round;
    double loft = 0;
    std::int64_t headStart = 0;
    std::int64_t victims = 1;
    double bounce = 0;
    bool explodesOnTouch = true;
    Ref<ProjectileRow> deathProj;
    double health = 0;
    Ref<ProjectileRow> transit;
    Ref<SpamRow> spam;
    bool remote = false;
    bool guided = false;
    bool chaff = false;
    TrailStyle trail = TrailStyle::Line;
    ModelUse model;
    DoomSeekerFields doom;

    /// Whether it arrives in no time, as all but the ballistic category do, and any with a speed of -1.
    [[nodiscard]] bool isInstant() const { return category != ProjectileCategory::Ballistic || speed < 0; }
    /// The age at which one that flies expires.
    [[nodiscard]] double secondsToLive() const { return range > 0 ? range / 1000 : lifetime; }
};

struct FiringMode {
    static const Schema& schema();

    Ref<ProjectileRow> projectile;
    std::int64_t reloadTime = 500;
    std::int64_t spinupTime = 0;
    std::int64_t recoilTime = 0;
    std::int64_t chargeTime = 0;
    ValueRecord unknown;
};

enum class LauncherAttribute : std::uint8_t { NoKnockback, Fireproof };
enum class LauncherAbility : std::uint8_t { Detonate };
enum class LauncherView : std::uint8_t { TargetHealth, SeeCloaked };

struct LauncherRow : Row {
    static constexpr std::string_view kTable = "launchers";
    static const Schema& schema();
    static const TableExtras& extras();

    std::vector<FiringMode> modes;
    std::vector<LauncherAttribute> attributes;
    std::vector<LauncherAbility> abilities;
    std::vector<LauncherView> view;
    std::int64_t lowerTime = 0;
    std::int64_t raiseTime = 0;
    ModelUse model;
    double soundRange = 0;
};

enum class PickupKind : std::uint8_t { Shields, Energy, Armour, Cloak, Afterburner, Ammo, Launcher };

struct PickupRow : Row {
    static constexpr std::string_view kTable = "pickups";
    static const Schema& schema();

    PickupKind kind = PickupKind::Shields;
    double amount = 25;
    double limit = 200;
    Ref<AmmoRow> ammo;
    Ref<LauncherRow> launcher;
    double respawnTime = 0;
    double size = 3;
    Vec3 color{0.3, 0.6, 1};
    ModelUse model;
};

/// The loadout that ships and robots start with. `describeArmedRow` adds its fields to a schema.
struct ArmedRow : Row {
    std::vector<Ref<LauncherRow>> launchers;
    std::vector<AmmoAmount> ammo;
    double armour = 0;
    Ref<ProjectileRow> chaff;
};

} // namespace trichord
