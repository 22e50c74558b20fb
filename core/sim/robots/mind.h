#pragma once

#include "core/geometry/vec.h"
#include "core/sim/actor_id.h"
#include "core/sim/clock.h"

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace trichord {

class StateHasher;
struct BotSettings;

enum class Activity : std::uint8_t { Dormant, Idle, Approach, Circle, Retreat, Hold, Flee };
/// In lower case.
[[nodiscard]] std::string_view activityName(Activity activity);

/// The first condition of sight that fails.
enum class SightResult : std::uint8_t { Seen, NoTarget, Cloaked, OutsideView, TooFar, Blocked };
/// The first condition of firing that fails.
enum class HoldReason : std::uint8_t { None, NotAlert, NotSensed, OutOfRange, OffAim, NoWeapon };

/// A path being flown.
struct Route {
    std::vector<Vec3> points;
    /// The point that it is heading for.
    std::size_t next = 0;
    /// What was asked for, which the path may stop short of.
    Vec3 goal{0};
    std::optional<Nanoseconds> planned;
    Nanoseconds nextShortcut = 0;
    /// Where it was when it last made headway, and when.
    Vec3 headwayFrom{0};
    Nanoseconds headwayAt = 0;
    /// A way round whatever has stopped it, taken until `sidestepUntil`.
    Vec3 sidestep{0};
    Nanoseconds sidestepUntil = 0;

    [[nodiscard]] bool finished() const { return next >= points.size(); }
};

struct FearRecord {
    double shields = 0;
    int friends = 0;
    int enemies = 0;
};

struct Dodge {
    ActorId shot;
    /// A direction times its weight; zero until the shot threatens.
    Vec3 push{0};
    /// How long the push outlasts the threat, and when it therefore ends.
    Nanoseconds persistence = 0;
    Nanoseconds until = 0;
};

struct BatteryState {
    std::optional<Nanoseconds> lastVolley;
    std::size_t mask = 0;
    HoldReason held = HoldReason::NotAlert;
};

/// What a robot, or the bot that flies a ship, knows and intends.
struct Mind {
    static constexpr double kOnScreenAwareness = 15;
    static constexpr double kSensedAwareness = 60;
    static constexpr double kFullAwareness = 100;

    double awareness = 0;
    Activity activity = Activity::Dormant;
    ActorId target;
    /// The result of its last look.
    SightResult sight = SightResult::NoTarget;
    bool onScreen = false;
    /// Whether it has had its first step.
    bool started = false;
    bool startsFrightened = false;
    bool dodgedSinceCheck = false;

    std::optional<Nanoseconds> lastOnScreen;
    std::optional<Nanoseconds> lastSeen;
    std::optional<Nanoseconds> lastSensed;
    /// Where the target was then.
    Vec3 sensedPosition{0};
    Nanoseconds nextLook = 0;
    /// The damage that it has already reacted to.
    double damageFelt = 0;

    Nanoseconds circlingSince = 0;
    Route route;
    std::vector<Dodge> dodges;

    /// The newest first.
    std::array<FearRecord, 5> records{};
    Nanoseconds nextFearCheck = 0;
    Nanoseconds fleeUntil = 0;
    /// The test that last frightened it, from 1 to 3; 0 for none.
    int fearTest = 0;

    std::vector<BatteryState> batteries;

    /// Null unless the bot flies this ship.
    std::shared_ptr<const BotSettings> bot;
    /// The bot's error in pitch and heading, in degrees.
    std::array<double, 2> aimError{};
    Nanoseconds nextAimError = 0;

    [[nodiscard]] bool alert() const { return awareness > kOnScreenAwareness; }
    [[nodiscard]] bool fleeing() const { return activity == Activity::Flee; }
    void addTo(StateHasher& hash) const;
};

} // namespace trichord
