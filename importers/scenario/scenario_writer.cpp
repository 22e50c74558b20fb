#include "importers/scenario/scenario_writer.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "core/schema/describe.h"
#include "core/sim/scenario_schema.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_io.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/tables/first_tables.h"
#include "importers/tables/table_json.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

void putMember(ValueRecord& record, std::string_view key, Value value) {
    for (NamedValue& member : record) {
        if (equalsIgnoringCase(member.name, key)) {
            member.value = std::move(value);
            return;
        }
    }
    record.push_back({std::string(key), std::move(value)});
}

void dropMember(ValueRecord& record, std::string_view key) {
    std::erase_if(record, [&](const NamedValue& member) { return equalsIgnoringCase(member.name, key); });
}

/// An empty list or object is written only where the file had the key.
template <typename Members>
void putUnlessEmpty(ValueRecord& record, std::string_view key, Members members) {
    if (!members.empty() || givenMember(record, key) != nullptr) {
        putMember(record, key, std::move(members));
    }
}

template <typename Members>
Members membersAt(const ValueRecord& record, std::string_view key) {
    const Value* value = findMember(record, key);
    return value != nullptr && value->getIf<Members>() != nullptr ? value->as<Members>() : Members();
}

/// Changes `written` as little as will make it mean `current`, when what it omits comes from `omitted`.
void refreshField(ValueRecord& written, const Field& field, const Value& current, const Value* omitted) {
    const Value* given = findMember(written, field.name);
    if (given != nullptr ? conform(field, *given).value_or(Value()) != current
                         : omitted == nullptr || *omitted != current) {
        putMember(written, field.name, current);
    }
}

ValueRecord refreshedRecord(const Schema& schema, ValueRecord written, const ValueRecord& current,
                            const ValueRecord& omitted) {
    for (const Field& field : schema.fields) {
        refreshField(written, field, *findMember(current, field.name), findMember(omitted, field.name));
    }
    return written;
}

/// Unlike a row's, a struct among the rules is laid over the project's one key at a time.
ValueRecord refreshedRules(const Schema& schema, ValueRecord written, const ValueRecord& current,
                           const ValueRecord& base) {
    for (const Field& field : schema.fields) {
        const Value& now = *findMember(current, field.name);
        const Value& before = *findMember(base, field.name);
        if (field.type == FieldType::Struct) {
            putUnlessEmpty(written, field.name,
                           refreshedRules(*field.nested, membersAt<ValueRecord>(written, field.name),
                                          now.as<ValueRecord>(), before.as<ValueRecord>()));
        } else {
            refreshField(written, field, now, &before);
        }
    }
    return written;
}

ValueRecord defaultsOfSchema(const Schema& schema) {
    ValueRecord defaults;
    for (const Field& field : schema.fields) {
        defaults.push_back({field.name, field.defaultValue});
    }
    return defaults;
}

ValueList refreshedRows(const Table& table, const Table& base, ValueList written) {
    std::erase_if(written, [&](const Value& row) { return !table.indexOf(rowNameOf(row)); });
    for (std::size_t index = 0; index < table.size(); ++index) {
        const std::string& name = table.rows()[index]->name;
        const auto same = [&](const Value& row) { return equalsIgnoringCase(trimmed(rowNameOf(row)), name); };
        const auto given = std::ranges::find_if(written, same);
        const std::optional<std::size_t> baseIndex = base.indexOf(name);
        if (given == written.end() && baseIndex && base.rows()[*baseIndex] == table.rows()[index]) {
            continue;
        }
        ValueRecord row = given != written.end() ? given->as<ValueRecord>() : ValueRecord{{"Name", name}};
        const bool replaces = given != written.end() && replacesLaterDefault(base, row);
        if (!baseIndex || replaces) {
            row = refreshedRecord(table.schema(), row, table.record(index), defaultsOfSchema(table.schema()));
        }
        if (baseIndex && !(replaces && replacesLaterDefault(base, row))) {
            row = refreshedRecord(table.schema(), row, table.record(index), base.record(*baseIndex));
            if ((given != written.end() || row.size() > 1) && replacesLaterDefault(base, row)) {
                putMember(row, kInheritKey, true);
            }
        }
        if (given != written.end()) {
            *given = std::move(row);
        } else if (row.size() > 1 || !baseIndex) {
            written.emplace_back(std::move(row));
        }
    }
    return written;
}

void putRowsAndRules(ValueRecord& root, const Scenario& scenario) {
    const auto rulesOf = [](const Project& project) { return toRecord(Rules::schema(), &project.settings->rules); };
    putUnlessEmpty(root, "rules",
                   refreshedRules(Rules::schema(), membersAt<ValueRecord>(root, "rules"), rulesOf(scenario.project),
                                  rulesOf(scenario.base)));
    auto rows = membersAt<ValueRecord>(root, "rows");
    for (const Table& table : scenario.project.tables.all()) {
        if (const Table* base = scenario.base.tables.table(table.name())) {
            putUnlessEmpty(rows, table.name(), refreshedRows(table, *base, membersAt<ValueList>(rows, table.name())));
        }
    }
    putUnlessEmpty(root, "rows", std::move(rows));
}

/// Each names only what changes, besides whatever the entry that the file had for that time named.
ValueList controlRecords(const std::vector<ControlChange>& changes, const ValueList& written) {
    static const Field kNumber = looseField<double>("at", {});
    const auto numberIn = [&](const Value* value) {
        const auto* button = value != nullptr ? value->getIf<bool>() : nullptr;
        const Value number = button != nullptr ? Value(static_cast<int>(*button)) : value != nullptr ? *value : Value();
        return conform(kNumber, number).value_or(0.0).as<double>();
    };
    const auto timeOf = [&](const Value& entry) {
        return toNanoseconds(numberIn(findMember(entry.as<ValueRecord>(), "at")));
    };
    ValueList records;
    Controls held;
    auto old = written.begin();
    for (const ControlChange& change : changes) {
        old = std::find_if(old, written.end(), [&](const Value& entry) { return timeOf(entry) >= change.at; });
        const bool isOld = old != written.end() && timeOf(*old) == change.at;
        ValueRecord record = isOld ? (old++)->as<ValueRecord>() : ValueRecord();
        if (!isOld || (!records.empty() && givenMember(record, "at") == nullptr)) {
            putMember(record, "at", toSeconds(change.at));
        }
        for (const ControlName& control : kControlNames) {
            const Value* given = findMember(record, control.name);
            if ((given != nullptr ? numberIn(given) : held.*control.member) != change.controls.*control.member) {
                putMember(record, control.name, change.controls.*control.member);
            }
        }
        held = change.controls;
        records.emplace_back(std::move(record));
    }
    return records;
}

ValueRecord actorRecord(const ScenarioActor& actor, const Tables& tables) {
    ActorEntry entry = entryOf(actor);
    if (actor.spawn.row.empty()) {
        // A file must name the row that an empty name stands for.
        const Table& table = *tables.table(actor.spawn.table());
        entry.rowOf(actor.spawn) = table.size() > 0 ? table.rows().front()->name : "";
    }
    const Schema& schema = ActorEntry::schema();
    ValueRecord record = refreshedRecord(schema, actor.written, toRecord(schema, &entry), defaultsOfSchema(schema));
    // For these, to be given at all has a meaning.
    const auto setGiven = [&](std::string_view key, bool given, const Value& value) {
        if (!given) {
            dropMember(record, key);
        } else if (givenMember(record, key) == nullptr) {
            putMember(record, key, value);
        }
    };
    setGiven("team", actor.spawn.team.has_value(), entry.team);
    setGiven("bot", actor.spawn.bot.has_value(), ValueRecord());
    if (actor.spawn.kind == ActorKind::Ship) {
        setGiven("position", !actor.atPlayerStart, entry.position);
    }
    if (actor.facingAsPlayerStart) {
        dropMember(record, "yaw");
        dropMember(record, "pitch");
        dropMember(record, "roll");
    } else if (actor.atPlayerStart && givenMember(record, "pitch") == nullptr) {
        setGiven("yaw", true, entry.yaw);
    }
    putUnlessEmpty(record, "controls", controlRecords(actor.controls, membersAt<ValueList>(record, "controls")));
    return record;
}

std::string levelPathFrom(const Scenario& scenario, const fs::path& path) {
    const Value* given = givenMember(scenario.written, "level");
    std::string written = given != nullptr ? formatValue(*given) : "";
    const fs::path level = scenario.project.level.file;
    if (path.empty() || level.empty()) {
        return written.empty() ? (level.empty() ? "unsaved.map" : level.generic_string()) : written;
    }
    const fs::path folder = fs::absolute(path).parent_path();
    std::error_code error;
    if (const auto found = FileFinder().resolve(written, folder); found && fs::equivalent(*found, level, error)) {
        return written;
    }
    const fs::path relative = fs::proximate(level, folder, error);
    return (error ? fs::absolute(level) : relative).generic_string();
}

} // namespace

ValueRecord scenarioRecord(const Scenario& scenario, const fs::path& path) {
    ScenarioHeader header = headerOf(scenario);
    header.level = scenario.hasLevel ? levelPathFrom(scenario, path) : "";
    const Schema& schema = ScenarioHeader::schema();
    ValueRecord root =
        refreshedRecord(schema, scenario.written.empty() ? ValueRecord{{"version", 1}} : scenario.written,
                        toRecord(schema, &header), defaultsOfSchema(schema));
    if (scenario.stepHzGiven && givenMember(root, "step_hz") == nullptr) {
        putMember(root, "step_hz", scenario.stepHz);
    }
    putRowsAndRules(root, scenario);
    ValueList actors;
    for (const ScenarioActor& actor : scenario.actors) {
        actors.emplace_back(actorRecord(actor, scenario.project.tables));
    }
    putUnlessEmpty(root, "actors", std::move(actors));
    ValueList expectations;
    for (const Expectation& expectation : scenario.expectations) {
        expectations.emplace_back(expectation.written);
    }
    putUnlessEmpty(root, "expect", std::move(expectations));
    return root;
}

Result<> writeScenario(const Scenario& scenario, const fs::path& path) {
    if (scenario.hasLevel && scenario.project.level.file.empty()) {
        return fail("a scenario names its level's file, so save the level first", {path.string()});
    }
    const Result<JsonDocument> old = readJson(path);
    return writeFileAtomically(path, formatJson(scenarioRecord(scenario, path), old ? old->lineEnd : "\n"));
}

Result<> writeExactScenario(const Scenario& scenario, const fs::path& path) {
    Diagnostics ignored;
    return openProjectAbove(path, {}, ignored).and_then([&](Project onDisk) {
        Scenario exact = scenario;
        exact.base = std::move(onDisk);
        return writeScenario(exact, path);
    });
}

Result<Scenario> scenarioOnProject(const Scenario& scenario, const Project& project) {
    ValueRecord changes;
    for (const std::string_view key : {"rules", "rows"}) {
        putUnlessEmpty(changes, key, membersAt<ValueRecord>(scenario.written, key));
    }
    putRowsAndRules(changes, scenario);
    Diagnostics ignored;
    return scenarioFromRecord(changes, project, ignored).map([&](const Scenario& laidOver) {
        Scenario result = scenario;
        result.base = project;
        result.project = laidOver.project;
        return result;
    });
}

} // namespace trichord
