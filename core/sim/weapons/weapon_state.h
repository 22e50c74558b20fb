#pragma once

#include "core/geometry/vec.h"
#include "core/sim/actor_id.h"
#include "core/sim/clock.h"
#include "core/sim/guidance/judgement.h"

#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace trichord {

class GuidanceLaw;
class StateHasher;
struct LauncherKit;
struct ProjectileKit;

inline constexpr Nanoseconds kMillisecond = kSecond / 1000;
inline constexpr Nanoseconds kEndOfTime = std::numeric_limits<Nanoseconds>::max();

struct HeldLauncher {
    std::string name;
    /// In the world's armoury. Null if there is no such row.
    const LauncherKit* kit = nullptr;
    std::optional<Nanoseconds> lastShot;
    bool pickedUp = false;
};

struct HeldTrigger {
    std::size_t mode = 0;
    Nanoseconds since = 0;
    /// This press has already said why it does nothing.
    bool explained = false;
};

/// The state of a body's launchers.
struct Armament {
    /// Those of its row, then those picked up.
    std::vector<HeldLauncher> launchers;
    std::size_t selected = 0;
    /// Rounds gained less rounds spent, so that editing a row's ammo applies at once.
    std::vector<std::pair<std::string, std::int64_t>> ammoChanges;

    // What was pressed since the last step, so that a tap shorter than a step still counts.
    std::optional<std::size_t> tappedMode;
    bool tappedAbility = false;
    bool tappedChaff = false;

    std::optional<HeldTrigger> trigger;
    /// Of any launcher.
    std::optional<Nanoseconds> lastShot;
    Nanoseconds recoilEnds = 0;
    Nanoseconds switchBegan = 0;
    Nanoseconds switchEnds = 0;
    /// The shot that the pilot steers.
    ActorId guided;

    void addTo(StateHasher& hash) const;
};

/// What damage and pickups have done to a body, other than to its shields.
struct Vitals {
    /// Points gained less points lost.
    double armourChange = 0;
    Nanoseconds cloakedUntil = 0;
    /// The fire has been paid for up to `burntUntil`.
    Nanoseconds burntUntil = 0;
    Nanoseconds burnsUntil = 0;
    double burnRate = 0;
    /// Who started the fire, and with which shot.
    ActorId burner;
    ActorId burningShot;
    ActorId lastAttacker;
    std::optional<Nanoseconds> lastHurt;

    void addTo(StateHasher& hash) const;
};

/// All that a guidance law may remember. The meaning of `words` is the law's own.
struct GuidanceState {
    ActorId target;
    std::array<std::int64_t, 16> words{};
};

/// The evidence for explaining a miss. It has no effect on the flight.
struct Pursuit {
    /// The last target locked or, before any, the enemy that the shot was most nearly aimed at.
    ActorId quarry;
    std::string quarryName;
    double closestGap = std::numeric_limits<double>::infinity();
    bool everLocked = false;
    /// Why the lock was lost or, if there was none, the nearest that it came.
    std::optional<Judgement> refusal;
    /// The chaff that it followed last, unless it has locked a real target since.
    std::string decoyName;
};

struct SpamState {
    /// Nothing until the first is due, a period after launch.
    std::optional<Nanoseconds> lastPoll;
    bool reloading = false;
    ActorId target;
    /// When the delay after finding the target ends.
    std::optional<Nanoseconds> armedAt;
    bool waiting = false;
    std::int64_t shots = 0;
};

/// What has been decided for a shot, and happens when it next flies.
enum class ShotFate : std::uint8_t { None, ShotDown, Detonated, Walled, Emptied };

struct ShotState {
    // What every step reads comes first.
    std::shared_ptr<const ProjectileKit> kit;
    /// The law whose `launch` has run.
    const GuidanceLaw* launchedBy = nullptr;
    ActorId shooter;
    /// The time up to which it has flown.
    std::optional<Nanoseconds> flownUntil;
    ShotFate fate = ShotFate::None;
    /// It has ended, and leaves the world when the step does.
    bool spent = false;
    bool burntOut = false;
    /// Stuck to a surface, or lying on one.
    bool resting = false;
    bool byPlayer = true;
    /// Another shot made it.
    bool spawned = false;
    Pursuit pursuit;

    /// Shared by the pellets of one shot and all that they lead to.
    std::uint64_t family = 0;
    /// The shot that was fired and led to this one, which may be itself.
    ActorId root;
    double speedFactor = 1;
    /// From 0 to 1.
    double charge = 1;
    /// Where it started, and its aim before any spread.
    Vec3 origin{0};
    Vec3 aim{1, 0, 0};
    /// The normal of the last surface that it or its parent touched.
    std::optional<Vec3> surface;
    /// The bends in its path from `origin`, so a straight shot has none. For drawing only.
    std::vector<Vec3> trail;
    SpamState spam;
    GuidanceState guidance;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
