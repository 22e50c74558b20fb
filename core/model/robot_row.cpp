#include "core/model/robot_row.h"

#include "core/model/loadout_fields.h"

namespace trichord {
namespace {

constexpr Range kChance{0, 1};

FieldInfo speedFactorInfo(std::string help) {
    return {.unit = "× max_velocity", .range = {0, 100}, .help = std::move(help)};
}

} // namespace

const Schema& GunMask::schema() {
    static const Schema kSchema = describeStruct<GunMask>(
        "gun masks", "One volley in a battery's cycle.",
        {
            field<&GunMask::guns>(
                "guns", {.range = {0, 255}, .help = "The gun points that fire, as a sum: 1 is the first, 2, 4, 8..."}),
            field<&GunMask::wait>("wait",
                                  {.unit = "s", .range = kSeconds, .help = "The time since the volley before it."}),
        });
    return kSchema;
}

const Schema& Battery::schema() {
    using B = Battery;
    static const Schema kSchema = describeStruct<B>(
        "batteries", "A robot's guns that aim together and fire in a cycle of volleys.",
        {
            field<&B::launcher>("launcher", {.help = "What each gun fires."}),
            field<&B::mode>("mode", {.range = {0, 100}, .help = "The launcher's mode, counted from 0."}),
            field<&B::gunPoints>("gun_points", {.unit = "units",
                                                .range = {-1000, 1000},
                                                .help = "Up to 8, each right, up and forward of the robot's centre. "
                                                        "Empty means one at its nose."}),
            field<&B::masks>("masks", {.help = "Up to 8 volleys. Empty means every gun, at the mode's reload time."}),
            field<&B::randomOrder>("random_order", {.help = "Picks each mask at random instead of in turn."}),
            field<&B::aimCosine>("aim_cosine", {.range = {-1, 1},
                                                .help = "How nearly the robot must face its aim point to fire.",
                                                .source = "Descent 3",
                                                .hint = FieldHint::Cosine}),
            field<&B::range>("range", {.unit = "units",
                                       .range = kAmount,
                                       .help = "It holds fire beyond this. 0 is no limit.",
                                       .hint = FieldHint::Distance}),
        });
    return kSchema;
}

const Schema& RobotRow::schema() {
    using R = RobotRow;
    static const Schema kSchema = describeArmedRow<R>(
        kTable,
        "Robots that behave as in Descent 3. One with no max_velocity, life_preservation or weapon is a still target.",
        {
            nameField(),
            field<&R::hitPoints>(
                "hit_points",
                {.unit = "shields", .range = kAmount, .help = "Damage that destroys it.", .group = "Body"}),
            field<&R::size>("size",
                            {.unit = "units", .range = kRadius, .help = "Radius.", .hint = FieldHint::Distance}),
            field<&R::kind>("kind", {.help = "Missiles lock on to robots, and to buildings that act. A building "
                                             "turns but never leaves its place.",
                                     .choices = {"robot", "building", "clutter", "powerup"}}),
            field<&R::team>("team", {.help = "Other teams are its enemies. Ships are in team 0."}),
            field<&R::color>("color", colorInfo("Colour of the body.")),
            field<&R::model>("model", {.help = "How it looks."}),
            field<&R::fov>("fov", {.range = {-1, 1},
                                   .help = "How far from straight ahead it sees.",
                                   .hint = FieldHint::Cosine,
                                   .group = "Senses"}),
            field<&R::hearing>("hearing", {.range = {0, 100},
                                           .help = "It hears a ship fire within this times 60 units, and a sound that "
                                                   "has a range within this times that."}),
            field<&R::persistent>("persistent", {.help = "It keeps looking at awareness 0, when others go dormant."}),
            field<&R::tactic>("tactic", {.help = "An evader circles its target at circle_distance; a stalker closes "
                                                 "to that distance and stays there.",
                                         .choices = {"evader", "stalker"},
                                         .group = "Movement"}),
            field<&R::maxVelocity>("max_velocity", {.unit = "units/s",
                                                    .range = kAmount,
                                                    .help = "Its ordinary speed. 0 stays put.",
                                                    .hint = FieldHint::Speed}),
            field<&R::maxDeltaVelocity>("max_delta_velocity",
                                        {.unit = "units/s²", .range = kAmount, .help = "Its acceleration."}),
            field<&R::maxTurnRate>("max_turn_rate", {.unit = "angle/s",
                                                     .range = kAmount,
                                                     .help = "65536 is one turn a second.",
                                                     .hint = FieldHint::BinaryAngle}),
            field<&R::mass>("mass", {.range = kAmount, .help = "Resistance to being pushed."}),
            field<&R::drag>("drag", {.range = kAmount, .help = "Slows it only beyond twice max_velocity."}),
            field<&R::circleDistance>("circle_distance", {.unit = "units",
                                                          .range = kAmount,
                                                          .help = "The gap that it keeps from its target.",
                                                          .hint = FieldHint::Distance}),
            field<&R::attackVelPercent>("attack_vel_percent", speedFactorInfo("Speed while it goes for its target.")),
            field<&R::avoidFriendsDistance>("avoid_friends_distance",
                                            {.unit = "units",
                                             .range = {0, 100},
                                             .help = "It steers away from a friend within this gap.",
                                             .hint = FieldHint::Distance}),
            field<&R::dodgePercent>(
                "dodge_percent",
                {.range = kChance, .help = "The chance that it reacts to a ship's shot.", .group = "Dodging and fear"}),
            field<&R::dodgeVelPercent>("dodge_vel_percent", speedFactorInfo("Speed while it dodges.")),
            field<&R::lifePreservation>(
                "life_preservation",
                {.range = kChance, .help = "How readily it takes fright. It then flees for 10 times this plus 5 s."}),
            field<&R::fleeVelPercent>("flee_vel_percent", speedFactorInfo("Speed while it flees.")),
            field<&R::batteries>("batteries",
                                 {.help = "Further guns, with their own places and rhythm.", .group = "Gunnery"}),
            field<&R::leadAccuracy>("lead_accuracy",
                                    {.range = {0, 2}, .help = "The share of the target's travel that it aims ahead."}),
            field<&R::fireSpread>(
                "fire_spread", {.range = kChance, .help = "Scatter: 0.1 is at most 4.6° about each axis, on Trainee."}),
        });
    return kSchema;
}

} // namespace trichord
