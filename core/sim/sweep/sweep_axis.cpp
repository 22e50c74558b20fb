#include "core/sim/sweep/sweep_axis.h"

#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "core/sim/scenario_schema.h"

#include <fmt/core.h>

namespace trichord {
namespace {

constexpr double kMostSweepSteps = 10000;

std::vector<std::string> piecesBetween(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

/// On a copy of the ship's row, so that other ships of that row keep their weapons.
Result<> giveOnlyLauncher(Scenario& scenario, ScenarioActor& actor, const std::string& launcher) {
    Tables& tables = scenario.project.tables;
    Table& ships = *tables.table(actor.spawn.table());
    const std::optional<std::size_t> row = actor.spawn.row.empty() ? 0 : ships.indexOf(actor.spawn.row);
    if (actor.spawn.kind != ActorKind::Ship || !row || *row >= ships.size()) {
        return fail("launcher: only a ship can be given one");
    }
    if (!tables.findRow(LauncherRow::kTable, launcher)) {
        return fail(describeMissingRow(tables, LauncherRow::kTable, launcher));
    }
    ValueList ammo;
    for (const Table::RowPointer& kind : tables.table(AmmoRow::kTable)->rows()) {
        ammo.emplace_back(ValueRecord{{"ammo", kind->name}, {"amount", static_cast<const AmmoRow&>(*kind).capacity}});
    }
    ValueRecord record = ships.record(*row);
    actor.spawn.row = fmt::format("{} with {}", ships.rows()[*row]->name, launcher);
    record.front().value = actor.spawn.row;
    // A mode that this launcher lacks would never fire, so its first stands in.
    const std::size_t modes = tables.find<LauncherRow>(launcher)->modes.size();
    for (ControlChange& change : actor.controls) {
        Controls& controls = change.controls;
        controls.weapon = 0;
        controls.mode = controls.mode < static_cast<double>(modes) ? controls.mode : 0;
        if (modes < 2) {
            controls.fire = std::max(controls.fire, std::exchange(controls.fireSecondary, 0));
        }
    }
    if (actor.spawn.bot) {
        actor.spawn.bot->weapon = 0;
        actor.spawn.bot->secondary &= modes > 1;
    }
    return ships.merge(record).and_then([&] {
        return ships.merge({{"Name", actor.spawn.row}, {"launchers", ValueList{launcher}}, {"ammo", ammo}});
    });
}

Result<> assignInActor(Scenario& scenario, std::string_view path, const std::string& value) {
    for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
        ScenarioActor& actor = scenario.actors[index];
        for (const std::string& name : {actor.spawn.name + '.', std::to_string(index) + '.'}) {
            if (name.size() > 1 && equalsIgnoringCase(path.substr(0, name.size()), name)) {
                const std::string key = lowercase(path.substr(name.size()));
                return key == "launcher" ? giveOnlyLauncher(scenario, actor, value) : setActorField(actor, key, value);
            }
        }
    }
    std::string names;
    for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
        const std::string& name = scenario.actors[index].spawn.name;
        names += (index > 0 ? ", " : "") + (name.empty() ? std::to_string(index) : name);
    }
    return fail(fmt::format("expected actors.NAME.KEY; the scenario's actors are {}", names.empty() ? "none" : names));
}

/// Names are checked too, so that a sweep does not fail half-way.
Result<SweepAxis> triedAxis(const Scenario& scenario, SweepAxis axis) {
    for (const std::string& value : axis.values) {
        Scenario tried = scenario;
        Result<> done = assignInScenario(tried, axis.path, value);
        const bool mayBeName = value.empty() || std::string_view("+-.0123456789").find(value[0]) == std::string::npos;
        for (const Diagnostic& fault : done&& mayBeName ? validate(tried) : Diagnostics()) {
            done = done && fault.severity == Severity::Error ? fail(fault) : done;
        }
        if (!done) {
            return fail(done.error());
        }
    }
    return axis;
}

struct NumberWithUnit {
    double number = 0;
    std::string unit;
};

std::optional<NumberWithUnit> numberWithUnit(std::string_view text) {
    const std::size_t end = text.find_last_of("0123456789.") + 1;
    const std::optional<double> number = parseNumber(trimmed(text.substr(0, end)));
    return number ? std::optional(NumberWithUnit{*number, std::string(trimmed(text.substr(end)))}) : std::nullopt;
}

std::optional<std::size_t> stepCountIn(std::string_view text) {
    const double steps = parseNumber(text).value_or(0);
    return steps >= 1 && steps <= kMostSweepSteps && steps == std::floor(steps) ? std::optional<std::size_t>(steps)
                                                                                : std::nullopt;
}

Result<SweepAxis> everyRowAxis(const Scenario& scenario, const std::string& path) {
    const std::string key = lowercase(path.substr(path.rfind('.') + 1));
    if (key != "ship" && key != "robot" && key != "launcher" && key != "aircraft") {
        return fail("* stands for every row only for an actor's ship, robot or launcher, or its aircraft");
    }
    SweepAxis axis{path};
    const std::string table = key == "aircraft" ? key : key + 's';
    for (const Table::RowPointer& row : scenario.project.tables.table(table)->rows()) {
        if (key != "robot" || static_cast<const RobotRow&>(*row).isTarget()) {
            axis.values.push_back(row->name);
        }
    }
    if (axis.values.empty()) {
        return fail(fmt::format("the {} table has no rows to try", table));
    }
    Scenario tried = scenario;
    return assignInScenario(tried, path, axis.values.front()).map([&] { return axis; });
}

} // namespace

Result<> assignInScenario(Scenario& scenario, std::string_view path, const std::string& value) {
    const std::size_t dot = std::min(path.find('.'), path.size());
    const std::string head = lowercase(trimmed(path.substr(0, dot)));
    const std::string_view rest = path.substr(std::min(dot + 1, path.size()));
    if (head == "actors") {
        return assignInActor(scenario, rest, value);
    }
    if (head == "scenario") {
        return setScenarioField(scenario, rest, value);
    }
    if (head != "rules") {
        return scenario.project.tables.assign(fmt::format("{}={}", path, value));
    }
    auto settings = std::make_shared<ProjectSettings>(*scenario.project.settings);
    return setField(Rules::schema(), &settings->rules, rest, value).map([&] { scenario.project.settings = settings; });
}

Result<SweepAxis> rangeAxis(const Scenario& scenario, const std::string& path, std::string_view from,
                            std::string_view to, std::size_t steps) {
    const auto first = numberWithUnit(from);
    const auto last = numberWithUnit(to);
    if (!first || !last || steps == 0 || (!first->unit.empty() && !last->unit.empty() && first->unit != last->unit)) {
        return fail(fmt::format(R"(expected two numbers in one unit, found "{}" and "{}")", from, to));
    }
    const std::string& unit = last->unit.empty() ? first->unit : last->unit;
    const auto spaced = [&](bool whole) {
        SweepAxis axis{path};
        for (std::size_t step = 0; step < steps; ++step) {
            const double share = steps > 1 ? static_cast<double>(step) / static_cast<double>(steps - 1) : 0;
            const double exact = first->number * (1 - share) + last->number * share;
            // Twelve digits hide the rounding noise, so that 0.3 is labelled 0.3.
            const double noise = 1e-12 * std::max(std::abs(first->number), std::abs(last->number));
            const double tidy = std::abs(exact) < noise ? 0 : *parseNumber(fmt::format("{:.12g}", exact));
            axis.values.push_back(formatNumber((whole ? std::round(tidy) : tidy) + 0.0) + unit);
        }
        return triedAxis(scenario, std::move(axis));
    };
    Result<SweepAxis> axis = spaced(false);
    const bool wantsWhole = !axis && axis.error().message.find("a whole number") != std::string::npos;
    return wantsWhole ? spaced(true) : axis;
}

bool hasSweepAxisForm(std::string_view text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos || text.find('.') > sign || trimmed(text.substr(sign + 1)).empty()) {
        return false;
    }
    const std::vector<std::string> range = piecesBetween(text.substr(sign + 1), ':');
    return range.size() == 1 ||
           (range.size() == 3 && numberWithUnit(range[0]) && numberWithUnit(range[1]) && stepCountIn(range[2]));
}

Result<SweepAxis> parseSweepAxis(const Scenario& scenario, std::string_view text) {
    if (!hasSweepAxisForm(text)) {
        return fail(fmt::format("expected TABLE.ROW.FIELD=FROM:TO:STEPS, with 1 to {} steps, or TABLE.ROW.FIELD=A,B,C; "
                                "found \"{}\"",
                                kMostSweepSteps, text));
    }
    const std::size_t sign = text.find('=');
    const std::string path(trimmed(text.substr(0, sign)));
    const std::vector<std::string> range = piecesBetween(text.substr(sign + 1), ':');
    if (range.size() == 3) {
        return rangeAxis(scenario, path, range[0], range[1], *stepCountIn(range[2]));
    }
    return range[0] == "*" ? everyRowAxis(scenario, path) : triedAxis(scenario, {path, piecesBetween(range[0], ',')});
}

Result<std::size_t> shooterIndex(const Scenario& scenario) {
    for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
        const Spawn& spawn = scenario.actors[index].spawn;
        if (scenario.shooter.empty() ? spawn.kind == ActorKind::Ship : nameMatches(scenario.shooter, spawn.name)) {
            return index;
        }
    }
    return fail("the scenario needs a ship among its actors, to do the shooting");
}

Result<std::size_t> targetIndex(const Scenario& scenario) {
    const std::size_t shooter = shooterIndex(scenario).value_or(scenario.actors.size());
    const std::int64_t ownTeam =
        shooter < scenario.actors.size() ? scenario.actors[shooter].spawn.team.value_or(kPlayerTeam) : kPlayerTeam;
    for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
        const Spawn& spawn = scenario.actors[index].spawn;
        const bool isEnemy = spawn.team.value_or(spawn.kind == ActorKind::Robot ? kRobotTeam : kPlayerTeam) != ownTeam;
        if (index != shooter && (scenario.target.empty() ? isEnemy : nameMatches(scenario.target, spawn.name))) {
            return index;
        }
    }
    return fail("the scenario needs a target among its own actors; the level's robots cannot be varied");
}

Result<std::vector<SweepAxis>> weaponRobotAxes(const Scenario& scenario) {
    std::vector<SweepAxis> axes;
    for (const auto& [index, key] : {std::pair(shooterIndex(scenario), "launcher"), {targetIndex(scenario), "robot"}}) {
        const Result<SweepAxis> axis = index.and_then([&, field = key](std::size_t actor) {
            const std::string& name = scenario.actors[actor].spawn.name;
            return everyRowAxis(scenario,
                                fmt::format("actors.{}.{}", name.empty() ? std::to_string(actor) : name, field));
        });
        if (!axis) {
            return fail(axis.error());
        }
        axes.push_back(*axis);
    }
    return axes;
}

} // namespace trichord
