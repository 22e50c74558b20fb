#include "importers/scenario/scenario_reader.h"

#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "core/schema/describe.h"
#include "core/sim/scenario_schema.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_io.h"
#include "importers/project/saving.h"
#include "importers/scenario/expectation_reader.h"
#include "importers/tables/table_json.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr int kNewestVersion = 1;
constexpr std::size_t kLongestScenarioList = 10'000;

class ScenarioReader {
public:
    ScenarioReader(const JsonDocument& document, Diagnostics& diagnostics, const FormatRegistry& formats)
        : m_document(document), m_root(document.root.as<ValueRecord>()), m_diagnostics(diagnostics),
          m_formats(formats) {}

    /// With `project`, the file's own project and level are not read.
    Result<Scenario> read(const std::filesystem::path& path, const Project* project = nullptr) && {
        ScenarioHeader header;
        for (const char* key : {"actors", "pickups", "expect"}) {
            const Value* value = givenMember(m_root, key);
            const auto* list = value != nullptr ? value->getIf<ValueList>() : nullptr;
            if (list != nullptr && list->size() > kLongestScenarioList) {
                return fail(failAt(key, fmt::format("a scenario may list at most {}", kLongestScenarioList)).error());
            }
        }
        return readFields(header, m_root, "", {"version", "rows", "rules", "actors", "expect"})
            .and_then([&] {
                applyHeader(m_scenario, header);
                m_scenario.hasLevel = !header.level.empty();
                m_scenario.stepHzGiven = givenMember(m_root, "step_hz") != nullptr;
                m_scenario.written = m_root;
                if (project == nullptr) {
                    return readProject(path, header.level);
                }
                m_scenario.project = *project;
                return Result<>();
            })
            .and_then([&] {
                m_scenario.base = m_scenario.project;
                return readRows();
            })
            .and_then([&] { return readRules(); })
            .and_then([&] { return checkReferences(header, ""); })
            .and_then([&] {
                return forEachObject(m_root, "", "actors", [&](const ValueRecord& record, const std::string& at) {
                    return readActor(record, at);
                });
            })
            .and_then([&] { return readExpectations(); })
            .map([&] { return std::move(m_scenario); });
    }

private:
    using ObjectReader = FunctionRef<Result<>(const ValueRecord& record, const std::string& path)>;

    [[nodiscard]] Result<> failAt(const std::string& path, std::string_view cause) const {
        return fail(fmt::format("{}: {}", path, cause), m_document.placeOf(path));
    }

    /// For an error from the schema, which begins with the field's name.
    [[nodiscard]] Result<> failWithin(const std::string& path, const Diagnostic& error) const {
        return fail(joinPath(path, error.message), m_document.locate(error, path).place);
    }

    void warn(const std::string& path, std::string_view message) {
        m_diagnostics.push_back({Severity::Warning, fmt::format("{}: {}", path, message), m_document.placeOf(path)});
    }

    template <typename Described>
    Result<> readFields(Described& object, const ValueRecord& record, const std::string& path,
                        std::initializer_list<std::string_view> readElsewhere) {
        if (const auto applied = applyRecord(Described::schema(), &object, record); !applied) {
            return failWithin(path, applied.error());
        }
        for (const NamedValue& member : object.unknown) {
            if (std::ranges::find(readElsewhere, lowercase(member.name)) == readElsewhere.end()) {
                warn(joinPath(path, member.name), "unknown key, which has no effect");
            }
        }
        return {};
    }

    [[nodiscard]] Result<> forEachObject(const ValueRecord& owner, const std::string& ownerPath, std::string_view key,
                                         ObjectReader readOne) const {
        const Value* value = givenMember(owner, key);
        if (value == nullptr) {
            return {};
        }
        const std::string path = joinPath(ownerPath, key);
        const auto* list = value->getIf<ValueList>();
        if (list == nullptr) {
            return failAt(path, "expected a list, between [ and ]");
        }
        Result<> result;
        for (std::size_t index = 0; result && index < list->size(); ++index) {
            const std::string at = joinPath(path, std::to_string(index));
            const auto* record = (*list)[index].getIf<ValueRecord>();
            result = record != nullptr ? readOne(*record, at) : failAt(at, "expected an object, between { and }");
        }
        return result;
    }

    Result<> readProject(const std::filesystem::path& path, const std::string& levelPath) {
        auto project = openProjectAbove(path, m_formats, m_diagnostics);
        if (!project) {
            return fail(project.error());
        }
        m_scenario.project = std::move(*project);
        if (!m_scenario.hasLevel) {
            return {};
        }
        const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
        const auto file = FileFinder().resolve(levelPath, folder);
        if (!file) {
            return failAt("level", fmt::format("cannot find \"{}\" from {}", levelPath, folder.string()));
        }
        return settleSavesAbove(*file, m_diagnostics)
            .and_then([&] { return m_formats.readLevel(*file, m_diagnostics); })
            .map([&](Level level) { m_scenario.project.level = std::move(level); });
    }

    template <typename Described>
    Result<> checkReferences(const Described& object, const std::string& path) const {
        Result<> result;
        ValueRecord record = toRecord(Described::schema(), &object);
        visitReferences(
            Described::schema(), record, [&](const std::string& at, const std::string& table, std::string& row) {
                if (result && !m_scenario.project.tables.findRow(table, row)) {
                    result = failAt(joinPath(path, at), describeMissingRow(m_scenario.project.tables, table, row));
                }
            });
        return result;
    }

    Result<> readExpectations() {
        return forEachObject(m_root, "", "expect", [&](const ValueRecord& record, const std::string& at) {
            return readExpectation(record, m_scenario, m_document, at, m_diagnostics).map([&](Expectation expectation) {
                m_scenario.expectations.push_back(std::move(expectation));
            });
        });
    }

    Result<> readRows() {
        const Value* rows = givenMember(m_root, "rows");
        return rows != nullptr ? mergeTables(m_scenario.project.tables, *rows, m_document, "rows", m_diagnostics)
                               : Result<>();
    }

    Result<> readRules() {
        const Value* changes = givenMember(m_root, "rules");
        if (changes == nullptr) {
            return {};
        }
        auto settings = std::make_shared<ProjectSettings>(*m_scenario.project.settings);
        m_scenario.project.settings = settings;
        return overrideRule(*settings, "rules", *changes);
    }

    /// One key at a time, so that the project's other rules stand.
    Result<> overrideRule(ProjectSettings& settings, const std::string& path, const Value& value) {
        const auto described = fieldAt(ProjectSettings::schema(), path);
        if (!described) {
            warn(path, described.error().message);
            return {};
        }
        const auto* record = value.getIf<ValueRecord>();
        if (record == nullptr || (*described)->type != FieldType::Struct) {
            const auto set = setField(ProjectSettings::schema(), &settings, path, value);
            return set ? set : failWithin("", set.error());
        }
        Result<> result;
        for (auto member = record->begin(); result && member != record->end(); ++member) {
            result = overrideRule(settings, joinPath(path, member->name), member->value);
        }
        return result;
    }

    Result<> checkActor(const ActorEntry& entry, const std::string& path) const {
        if (std::ranges::count(std::array{entry.ship.name, entry.robot.name, entry.aircraft.name}, "") != 2) {
            return failAt(path, R"(an actor needs either "ship" or "robot" or "aircraft", naming a row)");
        }
        const auto sameName = [&](const ScenarioActor& other) { return other.spawn.name == entry.name; };
        if (!entry.name.empty() && std::ranges::any_of(m_scenario.actors, sameName)) {
            return failAt(joinPath(path, "name"), fmt::format("an earlier actor is also \"{}\"", entry.name));
        }
        return checkReferences(entry, path);
    }

    Result<> readActor(const ValueRecord& record, const std::string& path) {
        ActorEntry entry;
        if (auto read = readFields(entry, record, path, {"controls"}).and_then([&] { return checkActor(entry, path); });
            !read) {
            return read;
        }
        const bool isShip = entry.robot.name.empty();
        ScenarioActor& actor = m_scenario.actors.emplace_back(actorOf(entry, record));
        actor.place = m_document.placeOf(path);
        const auto warnIfGiven = [&](std::initializer_list<std::string_view> keys, std::string_view cause) {
            for (const std::string_view key : keys) {
                if (givenMember(record, key) != nullptr) {
                    warn(joinPath(path, key), cause);
                }
            }
        };
        if (actor.spawn.aircraft) {
            warnIfGiven({"alert", "frightened"}, "has no effect on an aircraft");
        } else {
            warnIfGiven({"airspeed", "on_ground"}, "has an effect only on an aircraft");
        }
        if (!entry.ship.name.empty()) {
            warnIfGiven({"alert", "frightened"}, "has no effect on a ship");
        } else if (!isShip) {
            warnIfGiven({"controls", "bot"}, "a robot flies itself; for a scripted target, use a ship of another team");
            if (!m_scenario.project.tables.find<RobotRow>(entry.robot.name)->moves()) {
                warnIfGiven({"velocity"}, "this robot stands still; for a moving target, use a ship of another team");
            }
        }
        for (const NamedValue& member : entry.bot.unknown) {
            warn(joinPath(path, "bot." + member.name), "unknown key, which has no effect");
        }
        return forEachObject(record, path, "controls", [&](const ValueRecord& change, const std::string& at) {
            warnOfIdleControls(change, at, actor.spawn.aircraft);
            return readControls(change, at, actor.controls);
        });
    }

    void warnOfIdleControls(const ValueRecord& record, const std::string& path, bool isAircraft) {
        constexpr std::array<std::string_view, 5> kShipsOnly{"forward", "side", "vertical", "afterburner",
                                                             "auto_level"};
        const auto aircraftOnly = std::span(kControlNames).subspan(kShipControlCount);
        for (const NamedValue& member : record) {
            const std::string key = lowercase(member.name);
            if (isAircraft && std::ranges::count(kShipsOnly, key) > 0) {
                warn(joinPath(path, member.name), "has no effect on an aircraft, which goes by thrust, from 0 to 100");
            } else if (!isAircraft && std::ranges::count(aircraftOnly, key, &ControlName::name) > 0) {
                warn(joinPath(path, member.name), "has an effect only on an aircraft");
            }
        }
    }

    Result<> readControls(const ValueRecord& record, const std::string& path, std::vector<ControlChange>& changes) {
        ControlChange change = changes.empty() ? ControlChange() : changes.back();
        if (givenMember(record, "at") == nullptr && !changes.empty()) {
            return failAt(path, R"(needs "at", the time in seconds)");
        }
        for (const NamedValue& member : record) {
            const std::string key = lowercase(member.name);
            const auto* control = std::ranges::find(kControlNames, key, &ControlName::name);
            if (key != "at" && control == kControlNames.end()) {
                warn(joinPath(path, member.name), "unknown control; there are " + controlNames());
                continue;
            }
            const auto* button = member.value.getIf<bool>();
            const auto number = conform(looseField<double>(key, {.range = key == "at" ? Range{.min = 0} : Range()}),
                                        button != nullptr ? Value(static_cast<int>(*button)) : member.value);
            if (!number) {
                return failWithin(path, number.error());
            }
            if (key == "at") {
                change.at = toNanoseconds(number->as<double>());
            } else {
                change.controls.*control->member = number->as<double>();
            }
        }
        if (!changes.empty() && change.at < changes.back().at) {
            return failAt(joinPath(path, "at"), "comes before the change above it; put them in order of time");
        }
        changes.push_back(change);
        return {};
    }

    static std::string controlNames() {
        std::vector<std::string_view> names;
        std::ranges::transform(kControlNames, std::back_inserter(names), &ControlName::name);
        return fmt::format("{}", fmt::join(names, ", "));
    }

    const JsonDocument& m_document;
    const ValueRecord& m_root;
    Diagnostics& m_diagnostics;
    const FormatRegistry& m_formats;
    Scenario m_scenario;
};

} // namespace

Result<Scenario> readScenario(const std::filesystem::path& path, Diagnostics& diagnostics,
                              const FormatRegistry& formats) {
    const Result<JsonDocument> document = settleSavesAbove(path, diagnostics).and_then([&] { return readJson(path); });
    if (!document) {
        return fail(document.error());
    }
    if (const Result<> version = checkVersion(*document, "scenario", kNewestVersion); !version) {
        return fail(version.error());
    }
    return ScenarioReader(*document, diagnostics, formats).read(path);
}

Result<Scenario> scenarioFromRecord(const ValueRecord& record, const Project& project, Diagnostics& diagnostics) {
    return ScenarioReader({.root = record}, diagnostics, {}).read({}, &project);
}

} // namespace trichord
