#include "editor/plugins/scenario/outline_fields.h"

#include "core/base/text.h"
#include "core/schema/describe.h"
#include "core/sim/controls.h"
#include "core/sim/expect/event_checks.h"
#include "core/sim/expect/measures.h"
#include "core/sim/scenario_schema.h"
#include "importers/json/json.h"

#include <QString>

#include <map>

namespace trichord {
namespace {

constexpr const char* kBoundsGroup = "bounds";

Field boundsField(const std::string& name, const std::string& unit, const std::string& help) {
    return looseField<std::string>(
        name, {.unit = unit, .help = help + " Type 3, 1 to 2, at least 1 or at most 2.", .group = kBoundsGroup});
}

Field jsonField(const std::string& name, const std::string& help) {
    return looseField<std::string>(name, {.help = help, .group = kBoundsGroup});
}

Field textField(const std::string& name, const std::string& help, std::vector<std::string> choices = {}) {
    return looseField<std::string>(name, {.help = help, .choices = std::move(choices)});
}

std::vector<Field> eventPatternFields(const std::string& key, const std::string& help) {
    return {textField("description", "What it is called in reports."),
            textField(key, help, {eventKindNames().begin(), eventKindNames().end()}),
            textField("actor", "Whose event. * stands for any text, as in Homing *."),
            textField("other", "Its target."),
            textField("message", "Part of its reason."),
            boundsField("during", "s", "Only events at these times count.")};
}

std::vector<Field> eventExpectationFields() {
    std::vector<Field> fields = eventPatternFields("event", "The kind of event that must happen.");
    fields.insert(fields.end(), {boundsField("count", "", "How many there are; at least 1 if this is empty."),
                                 boundsField("time", "s", "When the first one is."),
                                 boundsField("interval", "s", "From each to the next."),
                                 jsonField("numbers", R"(Bounds on each one's numbers, as in {"damage": [40, 50]}.)"),
                                 jsonField("total", R"(Bounds on their sums, as in {"damage": {"min": 100}}.)")});
    return fields;
}

std::vector<Field> stateExpectationFields() {
    std::vector<Field> fields{textField("description", "What it is called in reports."),
                              textField("actor", "Whose state. * stands for any text."),
                              looseField<double>("at", {.unit = "s", .help = "When; the end if this is empty."}),
                              looseField<bool>("alive", {.help = "Whether it is still there."})};
    for (const ActorMeasure& measure : actorMeasures()) {
        fields.push_back(boundsField(std::string(measure.name), "", "In level units, degrees and seconds."));
    }
    fields.push_back(textField("room", "The name or number of the room that it is in."));
    return fields;
}

} // namespace

std::span<const Field> cueFields() {
    static const std::vector<Field> kFields = [] {
        std::vector<Field> fields{looseField<double>("at", {.unit = "s", .range = {.min = 0}, .help = "When."})};
        for (const ControlName& control : kControlNames) {
            fields.push_back(looseField<double>(
                std::string(control.name),
                {.help = "It holds until a later cue changes it. An axis runs from -1 to 1, a button is 0 or 1, and "
                         "weapon and mode count from 0. An aircraft's thrust runs to 100, and its flight_model is 1 "
                         "for arcade or 2 for aerodynamic."}));
        }
        return fields;
    }();
    return kFields;
}

std::vector<const Field*> expectationFields(const ValueRecord& expectation) {
    static const std::vector<Field> kEvent = eventExpectationFields();
    static const std::vector<Field> kNever = eventPatternFields("never", "The kind of event that must not happen.");
    static const std::vector<Field> kOrder{kEvent.front(),
                                           jsonField("order", R"(Events in order, as in ["locked", "hit"].)")};
    static const std::vector<Field> kState = stateExpectationFields();
    // Cells point to these, so they are kept.
    static std::map<std::string, Field> others;

    const auto has = [&](std::string_view key) { return givenMember(expectation, key) != nullptr; };
    std::vector<const Field*> fields;
    for (const Field& field : has("event") ? kEvent : has("never") ? kNever : has("order") ? kOrder : kState) {
        fields.push_back(&field);
    }
    for (const NamedValue& member : expectation) {
        const std::string key = lowercase(member.name);
        if (std::ranges::count(fields, key, &Field::name) == 0) {
            fields.push_back(&others.try_emplace(key, jsonField(key, "As JSON.")).first->second);
        }
    }
    return fields;
}

bool takesBounds(const Field& field) {
    return field.group == kBoundsGroup;
}

const Field& botSwitchField() {
    static const Field kField =
        looseField<bool>("bot", {.help = "The bot pursues, aims and fires, in place of the control cues."});
    return kField;
}

std::string formatBounds(const Value& value) {
    const auto isNumber = [](const Value& one) { return one.getIf<double>() || one.getIf<std::int64_t>(); };
    const auto* list = value.getIf<ValueList>();
    const auto* record = value.getIf<ValueRecord>();
    if (list != nullptr && list->size() == 2 && std::ranges::all_of(*list, isNumber)) {
        return formatValue(list->front()) + " to " + formatValue(list->back());
    }
    if (record != nullptr && record->size() == 1 && (findMember(*record, "min") || findMember(*record, "max"))) {
        return (findMember(*record, "min") ? "at least " : "at most ") + formatValue(record->front().value);
    }
    return list != nullptr || record != nullptr ? QString::fromStdString(formatJson(value)).simplified().toStdString()
                                                : formatValue(value);
}

Result<Value> parseBounds(const std::string& text) {
    const std::string lower = lowercase(text);
    for (const auto& [words, key] : {std::pair<std::string_view, const char*>("at least", "min"), {"at most", "max"}}) {
        if (const auto number =
                lower.starts_with(words) ? parseNumber(trimmed(lower.substr(words.size()))) : std::nullopt) {
            return Value(ValueRecord{{key, *number}});
        }
    }
    if (const std::size_t to = lower.find(" to "); to != std::string::npos) {
        const auto low = parseNumber(trimmed(lower.substr(0, to)));
        const auto high = parseNumber(trimmed(lower.substr(to + 4)));
        if (low && high) {
            return Value(ValueList{*low, *high});
        }
    }
    if (text.starts_with('{') || text.starts_with('[')) {
        return parseJson(text, "").map([](const JsonDocument& document) { return document.root; });
    }
    const std::optional<double> number = parseNumber(text);
    return number ? Value(*number) : Value(text);
}

} // namespace trichord
