#include "editor/plugins/scenario/outline.h"

#include "core/base/text.h"
#include "core/sim/scenario_schema.h"
#include "editor/plugins/scenario/outline_fields.h"
#include "editor/plugins/scenario/record_paths.h"
#include "importers/json/json.h"

#include <fmt/format.h>

namespace trichord {
namespace {

using OutlineLines = std::vector<OutlineLine>;
using Form = OutlineLine::Form;

const ValueRecord& objectAtPath(const ValueRecord& record, const std::string& path) {
    static const ValueRecord kNone;
    const Value* value = valueAtPath(record, path);
    return value != nullptr && value->getIf<ValueRecord>() != nullptr ? value->as<ValueRecord>() : kNone;
}

std::string textOfKey(const ValueRecord& object, std::string_view key) {
    const Value* value = givenMember(object, key);
    return value != nullptr ? formatValue(*value) : "";
}

/// "forward 1, fire 1".
std::string summaryOfKeys(const ValueRecord& object, std::string_view leftOut = {}) {
    std::vector<std::string> parts;
    for (const NamedValue& member : object) {
        if (!equalsIgnoringCase(member.name, leftOut)) {
            parts.push_back(member.name + ' ' + formatBounds(member.value));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

/// `omitted` is what to show when the file leaves it out, if not the field's default.
OutlineLine lineOfField(const ValueRecord& record, const std::string& owner, const Field& field,
                        const std::optional<std::string>& omitted = {}) {
    OutlineLine line{joinPath(owner, field.name), field.name, takesBounds(field) ? Form::Bounds : Form::Field};
    line.field = &field;
    const Value* given = valueAtPath(record, line.path);
    line.given = given != nullptr;
    const Result<Value> conformed = given != nullptr ? conform(field, *given) : field.defaultValue;
    if (given != nullptr && (!conformed || line.form == Form::Bounds || given->getIf<ValueList>() != nullptr) &&
        field.type == FieldType::Text) {
        line.form = Form::Bounds;
        line.value = line.text = formatBounds(*given);
    } else if (given == nullptr && omitted) {
        line.value = "";
        line.text = *omitted;
    } else {
        line.value = conformed ? *conformed : *given;
        line.text = conformed ? displayField(field, line.value) : formatValue(line.value);
    }
    return line;
}

OutlineLines topLines(const OutlineSource& source) {
    const auto count = [&](const char* list) { return std::to_string(lengthAtPath(source.record, list)); };
    const auto met = std::ranges::count(source.results, true, &ExpectationResult::passed);
    OutlineLines lines{{kSettingsPath, "Settings", Form::Group, textOfKey(source.record, "description")},
                       {"actors", "Actors", Form::Group, count("actors")},
                       {"expect", "Expectations", Form::Group, count("expect")}};
    if (!source.results.empty()) {
        lines.back().text = fmt::format("{} of {} met", met, source.results.size());
    }
    if (!objectAtPath(source.record, "rows").empty()) {
        lines.push_back({"rows", "Its own rows", Form::Group, "until the cell is edited"});
    }
    return lines;
}

/// The key that names its row.
std::string kindOfActor(const ValueRecord& actor) {
    if (!textOfKey(actor, "aircraft").empty()) {
        return "aircraft";
    }
    return textOfKey(actor, "ship").empty() ? "robot" : "ship";
}

bool actorHasKey(const std::string& kind, const std::string& key) {
    if (key == "ship") {
        return kind == "ship";
    }
    if (key == "robot" || key == "alert" || key == "frightened") {
        return kind == "robot";
    }
    if (key == "aircraft" || key == "airspeed" || key == "on_ground" || key == "roll") {
        return kind == "aircraft";
    }
    return key != "bot" || kind != "robot";
}

OutlineLines linesOfActor(const ValueRecord& record, const std::string& path) {
    const ValueRecord& actor = objectAtPath(record, path);
    const std::string kind = kindOfActor(actor);
    const bool isShip = kind != "robot";
    const bool isAtStart = isShip && givenMember(actor, "position") == nullptr;
    OutlineLines lines;
    for (const Field& field : ActorEntry::schema().fields) {
        if (!actorHasKey(kind, field.name)) {
            continue;
        }
        if (field.name == "bot") {
            const bool hasBot = givenMember(actor, "bot") != nullptr;
            lines.push_back(
                {path + ".bot", "bot", Form::Switch, formatValue(hasBot), &botSwitchField(), hasBot, hasBot});
        } else if (field.name == "team") {
            lines.push_back(lineOfField(record, path, field, isShip ? "0" : "its row's"));
        } else if (isAtStart && (field.name == "position" || field.name == "yaw")) {
            lines.push_back(lineOfField(record, path, field, "the player start's"));
        } else {
            lines.push_back(lineOfField(record, path, field));
        }
    }
    if (isShip) {
        const std::size_t cues = lengthAtPath(record, path + ".controls");
        lines.push_back(
            {path + ".controls", "controls", Form::Group, fmt::format("{} cue{}", cues, cues == 1 ? "" : "s")});
    }
    return lines;
}

/// For an element of the list at `list`.
OutlineLine lineOfElement(const OutlineSource& source, const std::string& list, std::size_t index) {
    OutlineLine line{joinPath(list, std::to_string(index))};
    const ValueRecord& object = objectAtPath(source.record, line.path);
    if (list == "actors") {
        const std::string kind = kindOfActor(object);
        line.label = textOfKey(object, "name").empty() ? "unnamed" : textOfKey(object, "name");
        line.text = fmt::format("{} ({})", textOfKey(object, kind), kind);
    } else if (list == "expect") {
        const std::string description = textOfKey(object, "description");
        line.label = description.empty() ? summaryOfKeys(object) : description;
        line.result = index < source.results.size() ? std::optional(source.results[index]) : std::nullopt;
        line.text = !line.result ? "…" : (line.result->passed ? "Passed: " : "Failed: ") + line.result->found;
    } else if (list.starts_with("rows.")) {
        line.label = textOfKey(object, "Name");
        line.text = summaryOfKeys(object, "Name");
    } else {
        line.label = fmt::format("{:.4g} s", parseNumber(textOfKey(object, "at")).value_or(0));
        line.text = summaryOfKeys(object, "at");
    }
    return line;
}

OutlineLines linesOfRow(const OutlineSource& source, const std::string& path) {
    const std::size_t start = path.find('.') + 1;
    const Table* table = source.tables.table(path.substr(start, path.rfind('.') - start));
    OutlineLines lines;
    for (const NamedValue& member : objectAtPath(source.record, path)) {
        const Field* field = table != nullptr ? table->schema().find(member.name) : nullptr;
        if (field != nullptr && field->name != "Name") {
            lines.push_back(lineOfField(source.record, path, *field));
        }
    }
    return lines;
}

} // namespace

std::vector<OutlineLine> outlineUnder(const OutlineSource& source, const std::string& path) {
    const auto depth = std::ranges::count(path, '.');
    OutlineLines lines;
    if (path.empty()) {
        return topLines(source);
    }
    if (path == kSettingsPath) {
        for (const Field& field : ScenarioHeader::schema().fields) {
            if (field.name != "level") {
                lines.push_back(lineOfField(source.record, "", field));
            }
        }
    } else if (path == "rows") {
        for (const NamedValue& table : objectAtPath(source.record, path)) {
            lines.push_back({joinPath(path, table.name), table.name});
        }
    } else if (depth == 0 || path.ends_with(".controls") || (path.starts_with("rows.") && depth == 1)) {
        for (std::size_t index = 0; index < lengthAtPath(source.record, path); ++index) {
            lines.push_back(lineOfElement(source, path, index));
        }
    } else if (path.starts_with("rows.")) {
        return linesOfRow(source, path);
    } else if (path.starts_with("expect.")) {
        for (const Field* field : expectationFields(objectAtPath(source.record, path))) {
            lines.push_back(lineOfField(source.record, path, *field, ""));
        }
    } else if (depth == 1) {
        return linesOfActor(source.record, path);
    } else if (path.ends_with(".bot")) {
        for (const Field& field : BotSettings::schema().fields) {
            lines.push_back(lineOfField(source.record, path, field));
        }
    } else {
        for (const Field& field : cueFields()) {
            lines.push_back(lineOfField(source.record, path, field, ""));
        }
    }
    return lines;
}

Result<> setOutlineText(ValueRecord& record, const OutlineLine& line, const std::string& text) {
    if (trimmed(text).empty()) {
        eraseAtPath(record, line.path);
        return {};
    }
    const Result<Value> value =
        line.form == Form::Bounds ? parseBounds(std::string(trimmed(text))) : parseField(*line.field, text);
    if (!value) {
        return fail(value.error());
    }
    if (line.form != Form::Switch) {
        setAtPath(record, line.path, *value);
    } else if (!value->as<bool>()) {
        eraseAtPath(record, line.path);
    } else if (!line.given) {
        setAtPath(record, line.path, ValueRecord());
    }
    if (line.field == cueFields().data()) {
        const auto timeOf = [](const Value& cue) { return parseNumber(textOfKey(cue.as<ValueRecord>(), "at")); };
        const std::string cue = line.path.substr(0, line.path.rfind('.'));
        std::ranges::stable_sort(listAtPath(record, cue.substr(0, cue.rfind('.'))), {}, timeOf);
    }
    return {};
}

} // namespace trichord
