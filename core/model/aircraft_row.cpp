#include "core/model/aircraft_row.h"

#include "core/model/aircraft_figures.h"
#include "core/model/loadout_fields.h"
#include "core/model/table_extras.h"

#include <fmt/core.h>

namespace trichord {
namespace {

using A = AircraftRow;

constexpr const char* kJet = "JSBSim's F-80C";
constexpr Range kFeet{0.5, 2000};
constexpr Range kKnots{1, 10000};
constexpr Range kTurnRate{0, 1000};
constexpr Range kLag{0, 1000};
constexpr Range kSlant{0, 45};

std::vector<Field> airframeFields() {
    return {
        nameField(),
        field<&A::flightModel>("flight_model", {.help = "The model that it starts in. The pilot may switch.",
                                                .choices = {"arcade", "aerodynamic"},
                                                .group = "Airframe"}),
        field<&A::span>("span", {.unit = "ft", .range = kFeet, .help = "From wing tip to wing tip.", .source = kJet}),
        field<&A::length>("length", {.unit = "ft",
                                     .range = kFeet,
                                     .help = "The greater of this and span is the side of its bounding square.",
                                     .source = kJet}),
        field<&A::gearHeight>("gear_height",
                              {.unit = "ft", .range = kFeet, .help = "From its centre down to its wheels."}),
        field<&A::shields>("shields", {.unit = "shields", .range = kAmount, .help = "Damage that destroys it."}),
        field<&A::energy>("energy", {.range = {0, 200}, .help = "What it starts with, for weapons that cost some."}),
        field<&A::color>("color", colorInfo("Colour of the hull.")),
        field<&A::model>("model", {.help = "What it looks like."}),
        field<&A::pitchRate>("pitch_rate",
                             {.unit = "°/s", .range = kTurnRate, .help = "At full stick.", .group = "Controls"}),
        field<&A::rollRate>("roll_rate", {.unit = "°/s", .range = kTurnRate, .help = "At full stick."}),
        field<&A::yawRate>("yaw_rate", {.unit = "°/s", .range = kTurnRate, .help = "At full rudder."}),
        field<&A::controlLag>("control_lag",
                              {.unit = "s", .range = kLag, .help = "Those rates settle in about this long."}),
        field<&A::engineLag>("engine_lag",
                             {.unit = "s", .range = kLag, .help = "The engine follows its lever in about this long."}),
    };
}

std::vector<Field> arcadeFields() {
    return {
        field<&A::topSpeed>("top_speed", {.unit = "knots",
                                          .range = kKnots,
                                          .help = "Level speed settles at the thrust's share of this.",
                                          .group = "Arcade"}),
        field<&A::speedLag>("speed_lag",
                            {.unit = "s", .range = {0.01, 1000}, .help = "Speed settles in about this long."}),
        field<&A::flyingSpeed>(
            "flying_speed",
            {.unit = "knots", .range = kKnots, .help = "Below this it cannot take off, sinks and drops its nose."}),
        field<&A::bankTurnRate>(
            "bank_turn_rate",
            {.unit = "°/s", .range = kTurnRate, .help = "It turns at this times the sine of its roll."}),
        field<&A::bankDrift>("bank_drift",
                             {.range = {0, 1}, .help = "The share of its speed at which it slips to the low wing."}),
        field<&A::noseDropRate>("nose_drop_rate",
                                {.unit = "°/s", .range = kTurnRate, .help = "How fast the nose falls with no speed."}),
    };
}

std::vector<Field> aerodynamicFields() {
    return {
        field<&A::weight>(
            "weight", {.unit = "lb", .range = {1, 1e7}, .help = "With fuel.", .source = kJet, .group = "Aerodynamic"}),
        field<&A::wingArea>("wing_area",
                            {.unit = "ft²", .range = {0.1, 1e5}, .help = "Of both wings.", .source = kJet}),
        field<&A::maxThrust>("max_thrust", {.unit = "lbf", .range = {0, 1e7}, .help = "The same at every speed."}),
        field<&A::liftAtZero>("lift_at_zero", {.range = {0, 2}, .help = "Lift coefficient at no angle of attack."}),
        field<&A::liftSlope>(
            "lift_slope",
            {.unit = "1/°", .range = {0.005, 0.5}, .help = "What each degree of attack adds to the lift coefficient."}),
        field<&A::maxLift>("max_lift", {.range = {0.1, 5}, .help = "The lift coefficient at which it stalls."}),
        field<&A::zeroLiftDrag>("zero_lift_drag",
                                {.range = {0.001, 2}, .help = "Drag coefficient with no lift.", .source = kJet}),
        field<&A::spanEfficiency>(
            "span_efficiency",
            {.range = {0.1, 1}, .help = "Oswald's factor. The lower it is, the more drag comes with lift."}),
        field<&A::gearDrag>("gear_drag", {.range = {0, 2}, .help = "What the gear adds to the drag coefficient."}),
        field<&A::maxLoad>("max_load",
                           {.unit = "g", .range = {1.1, 100}, .help = "The stick pulls no harder than about this."}),
    };
}

std::vector<Field> groundFields() {
    return {
        field<&A::landingSpeed>(
            "landing_speed",
            {.unit = "knots", .range = kKnots, .help = "It crashes if it touches down faster.", .group = "Ground"}),
        field<&A::landingSink>("landing_sink",
                               {.unit = "ft/s", .range = {0.1, 1000}, .help = "The same, for its speed downwards."}),
        field<&A::landingPitch>("landing_pitch",
                                {.unit = "degrees", .range = kSlant, .help = "The same, for its nose, up or down."}),
        field<&A::landingRoll>("landing_roll",
                               {.unit = "degrees", .range = kSlant, .help = "The same, for its wings."}),
        field<&A::landingSlope>("landing_slope",
                                {.unit = "degrees", .range = kSlant, .help = "The same, for the ground."}),
        field<&A::rollingFriction>(
            "rolling_friction",
            {.range = {0, 2}, .help = "The wheels drag with this share of the weight on them.", .source = kJet}),
        field<&A::brakeFriction>("brake_friction", {.range = {0, 2}, .help = "What full brakes add to that share."}),
        field<&A::steeringRate>("steering_rate",
                                {.unit = "°/s", .range = kTurnRate, .help = "How fast it turns while it taxis."}),
    };
}

ComputedColumn aircraftColumn(const char* name, const char* unit, const char* help,
                              std::optional<double> (*figure)(const A& row)) {
    return {name, {.unit = unit, .help = help}, [figure](const Row& row, const Tables&, const Rules&) {
                const std::optional<double> value = figure(static_cast<const A&>(row));
                return value ? Value(*value) : Value();
            }};
}

std::vector<TableProblem> aircraftProblems(const Tables& tables) {
    constexpr double kSteepestStall = 45;
    std::vector<TableProblem> problems;
    for (const Table::RowPointer& each : tables.table(A::kTable)->rows()) {
        const auto& row = static_cast<const A&>(*each);
        const auto warn = [&](const char* path, const std::string& cause) {
            problems.push_back({std::string(A::kTable), row.name, path,
                                fmt::format("{}, row \"{}\": {}: {}", A::kTable, row.name, path, cause),
                                Severity::Warning});
        };
        if (const double angle = stallAngleOf(row); angle <= 0 || angle > kSteepestStall) {
            warn("max_lift", fmt::format("with lift_at_zero and lift_slope, it stalls at {:.0f}° of attack; real "
                                         "wings do at 10° to 25°",
                                         angle));
        }
        if (const double stall = stallSpeedOf(row) / kKnot;
            row.flightModel == FlightModel::Aerodynamic && stall > row.landingSpeed) {
            warn("landing_speed", fmt::format("it cannot land, since it stalls at {:.0f} knots", stall));
        }
        if (row.flightModel == FlightModel::Arcade && row.flyingSpeed >= row.topSpeed) {
            warn("flying_speed", "it cannot take off, since this is not below top_speed");
        }
    }
    return problems;
}

} // namespace

const Schema& AircraftRow::schema() {
    static const Schema kSchema = [] {
        std::vector<Field> fields;
        for (const std::vector<Field>& group :
             {airframeFields(), arcadeFields(), aerodynamicFields(), groundFields()}) {
            fields.insert(fields.end(), group.begin(), group.end());
        }
        return describeArmedRow<A>(kTable, "Aircraft, with an arcade and an aerodynamic flight model each.",
                                   std::move(fields));
    }();
    return kSchema;
}

const TableExtras& AircraftRow::extras() {
    using Figure = std::optional<double>;
    static const TableExtras kExtras{
        .computed = {aircraftColumn("stall_speed", "knots", "Aerodynamic: the least for level flight.",
                                    [](const A& row) -> Figure { return stallSpeedOf(row) / kKnot; }),
                     aircraftColumn("level_top_speed", "knots", "Aerodynamic: at full thrust, with the gear up.",
                                    [](const A& row) -> Figure {
                                        const Figure speed = topSpeedOf(row);
                                        return speed ? Figure(*speed / kKnot) : speed;
                                    }),
                     aircraftColumn("glide_ratio", "", "Aerodynamic: the most feet ahead for each foot down.",
                                    [](const A& row) -> Figure { return glideRatioOf(row); }),
                     aircraftColumn("glide_speed", "knots", "Aerodynamic: the speed of that glide.",
                                    [](const A& row) -> Figure { return glideSpeedOf(row) / kKnot; }),
                     aircraftColumn("stall_angle", "degrees", "Aerodynamic: the angle of attack of its greatest lift.",
                                    [](const A& row) -> Figure { return stallAngleOf(row); })},
        .validators = {aircraftProblems}};
    return kExtras;
}

} // namespace trichord
