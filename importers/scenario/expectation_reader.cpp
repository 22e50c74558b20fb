#include "importers/scenario/expectation_reader.h"

#include "core/base/text.h"
#include "core/schema/describe.h"
#include "core/sim/expect/event_checks.h"
#include "core/sim/expect/measures.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// For rounding, where an expectation gives no tolerance.
constexpr double kExactTolerance = 1e-6;

struct ExpectationContext {
    const Scenario& scenario;
    const JsonDocument& document;
    Diagnostics& diagnostics;
    double tolerance = kExactTolerance;
    /// The first fault. Reading goes on after it, with default values.
    std::optional<Diagnostic> error;
};

/// Whether an actor of this name might ever exist: the scenario's, the level's, or a row's name and a number.
bool couldBeActor(const Scenario& scenario, const std::string& pattern) {
    const auto fits = [&](std::string_view name) { return nameMatches(pattern, name); };
    const std::size_t digits = pattern.find_last_not_of("0123456789") + 1;
    const std::string number = digits < pattern.size() ? pattern.substr(digits) : "1";
    for (const Table& table : scenario.project.tables.all()) {
        if (std::ranges::any_of(table.rows(), [&](const auto& row) { return fits(row->name + ' ' + number); })) {
            return true;
        }
    }
    bool inLevel = false;
    scenario.project.level.entities.forEach([&](EntityId, const Entity& entity) {
        inLevel |= fits(entity.get("targetname")) || lowercase(pattern).starts_with(lowercase(entity.classname()));
    });
    return inLevel ||
           std::ranges::any_of(scenario.actors, [&](const ScenarioActor& actor) { return fits(actor.spawn.name); });
}

/// The keys of one object. It remembers which were asked for, so as to refuse the others.
class ExpectationKeys {
public:
    ExpectationKeys(ExpectationContext& context, const Value& object, std::string path)
        : m_context(context), m_path(std::move(path)) {
        if (const auto* record = object.getIf<ValueRecord>()) {
            m_record = *record;
        } else {
            refuse("", "expected an object, between { and }");
        }
    }

    [[nodiscard]] const ValueRecord& record() const { return m_record; }
    [[nodiscard]] ExpectationKeys within(const std::string& key, const Value& object) const {
        return {m_context, object, joinPath(m_path, key)};
    }

    void refuse(const std::string& key, std::string_view cause) const {
        const std::string path = key.empty() ? m_path : joinPath(m_path, key);
        if (!m_context.error) {
            m_context.error = {Severity::Error, fmt::format("{}: {}", path, cause), m_context.document.placeOf(path)};
        }
    }

    void refuseOthers() const {
        for (const NamedValue& member : m_record) {
            if (std::ranges::find(m_asked, lowercase(member.name)) == m_asked.end()) {
                refuse(member.name, fmt::format("unknown key; here there are {}", fmt::join(m_asked, ", ")));
            }
        }
    }

    const Value* raw(const std::string& key) {
        m_asked.push_back(key);
        const Value* value = findMember(m_record, key);
        return value != nullptr && value->getIf<std::monostate>() == nullptr ? value : nullptr;
    }

    template <typename T>
    std::optional<T> get(const std::string& key, Range range = {}) {
        const Value* value = raw(key);
        return value != nullptr ? std::optional(converted<T>(key, *value, range)) : std::nullopt;
    }

    std::string actorName(const std::string& key) {
        std::string name = get<std::string>(key).value_or("");
        if (!couldBeActor(m_context.scenario, name)) {
            const std::string path = joinPath(m_path, key);
            m_context.diagnostics.push_back(
                {Severity::Warning,
                 fmt::format(R"({}: no actor can be called "{}"; shots are named like "Homing 1" or "Homing *")", path,
                             name),
                 m_context.document.placeOf(path)});
        }
        return name;
    }

    /// A number, `[min, max]`, or an object with `min` and `max` or `near` and `within`.
    std::optional<Range> bounds(const std::string& key, bool exact = false) {
        const Value* value = raw(key);
        if (value == nullptr) {
            return std::nullopt;
        }
        const Range range = boundsIn(key, *value, exact ? 0 : m_context.tolerance);
        if (range.min > range.max) {
            refuse(key, "the minimum is above the maximum");
        }
        return range;
    }

    std::vector<NamedRange> namedBounds(const std::string& key) {
        std::vector<NamedRange> all;
        if (const Value* value = raw(key)) {
            ExpectationKeys keys = within(key, *value);
            for (const NamedValue& member : keys.record()) {
                all.push_back({member.name, keys.bounds(member.name).value_or(Range())});
            }
        }
        return all;
    }

private:
    template <typename T>
    T converted(const std::string& key, const Value& value, Range range = {}) {
        const Result<Value> conformed = conform(looseField<T>(key, {.range = range}), value);
        if (!conformed) {
            refuse(key, conformed.error().message.substr(key.size() + 2));
        }
        return conformed ? conformed->as<T>() : T{};
    }

    Range boundsIn(const std::string& key, const Value& value, double tolerance) {
        if (const auto* list = value.getIf<ValueList>(); list != nullptr && list->size() == 2) {
            return {converted<double>(key, list->front()), converted<double>(key, list->back())};
        }
        if (value.getIf<ValueRecord>() == nullptr) {
            const auto number = converted<double>(key, value);
            return {number - tolerance, number + tolerance};
        }
        ExpectationKeys keys = within(key, value);
        Range range{keys.get<double>("min").value_or(Range().min), keys.get<double>("max").value_or(Range().max)};
        const std::optional<double> near = keys.get<double>("near");
        tolerance = keys.get<double>("within", {.min = 0}).value_or(tolerance);
        keys.refuseOthers();
        if (near) {
            range = {std::max(range.min, *near - tolerance), std::min(range.max, *near + tolerance)};
        } else if (std::isinf(range.min) && std::isinf(range.max)) {
            refuse(key, "needs min, max or near");
        }
        return range;
    }

    ExpectationContext& m_context;
    ValueRecord m_record;
    std::string m_path;
    std::vector<std::string> m_asked;
};

std::vector<std::string> readEventKinds(ExpectationKeys& keys, const std::string& key, const Value& value) {
    std::vector<std::string> kinds;
    const auto* list = value.getIf<ValueList>();
    for (const Value& item : list != nullptr ? *list : ValueList{value}) {
        const std::string kind = lowercase(trimmed(formatValue(item)));
        if (kind == "*") {
            return {};
        }
        if (std::ranges::find(eventKindNames(), kind) == eventKindNames().end()) {
            keys.refuse(key, fmt::format("no event \"{}\"; there are {}", kind, fmt::join(eventKindNames(), ", ")));
        }
        kinds.push_back(kind);
    }
    return kinds;
}

EventPattern readEventPattern(ExpectationKeys& keys, const std::string& kindKey) {
    const Value* kinds = keys.raw(kindKey);
    return {.kinds = kinds != nullptr ? readEventKinds(keys, kindKey, *kinds) : std::vector<std::string>(),
            .actor = keys.actorName("actor"),
            .other = keys.actorName("other"),
            .message = keys.get<std::string>("message").value_or(""),
            .during = keys.bounds("during").value_or(Range()),
            .nth = keys.get<std::int64_t>("nth").value_or(0)};
}

/// An object, or just a kind.
EventPattern readInnerPattern(ExpectationKeys& owner, const std::string& key, const Value& value) {
    if (value.getIf<ValueRecord>() == nullptr) {
        return {.kinds = readEventKinds(owner, key, value)};
    }
    ExpectationKeys keys = owner.within(key, value);
    EventPattern pattern = readEventPattern(keys, "event");
    keys.refuseOthers();
    return pattern;
}

EventExpectation readEventExpectation(ExpectationKeys& keys) {
    EventExpectation expected{.pattern = readEventPattern(keys, "event"),
                              .count = keys.bounds("count", true).value_or(Range{.min = 1}),
                              .time = keys.bounds("time"),
                              .interval = keys.bounds("interval")};
    if (const Value* after = keys.raw("after")) {
        expected.after = readInnerPattern(keys, "after", *after);
    }
    if (const std::optional<Range> gap = keys.bounds("gap")) {
        expected.gap = *gap;
        if (!expected.after) {
            keys.refuse("gap", R"(needs "after", the event to count from)");
        }
    }
    expected.numbers = keys.namedBounds("numbers");
    expected.totals = keys.namedBounds("total");
    return expected;
}

OrderExpectation readOrderExpectation(ExpectationKeys& keys) {
    OrderExpectation expected;
    const Value* order = keys.raw("order");
    const auto* list = order != nullptr ? order->getIf<ValueList>() : nullptr;
    if (list == nullptr || list->size() < 2) {
        keys.refuse("order", "expected a list of two or more events");
        return expected;
    }
    for (std::size_t index = 0; index < list->size(); ++index) {
        expected.patterns.push_back(readInnerPattern(keys, fmt::format("order.{}", index), (*list)[index]));
    }
    return expected;
}

StateExpectation readStateExpectation(ExpectationKeys& keys, const ExpectationContext& context) {
    StateExpectation expected{.actor = keys.actorName("actor")};
    if (expected.actor.empty()) {
        keys.refuse("", R"(an expectation needs "event", "never", "order" or "actor")");
    }
    if (const std::optional<double> at = keys.get<double>("at", {.min = 0})) {
        expected.at = toNanoseconds(*at);
        if (*at > context.scenario.seconds) {
            keys.refuse("at", fmt::format("the scenario ends before then, at {:g} s", context.scenario.seconds));
        }
    }
    expected.alive = keys.get<bool>("alive");
    for (const ActorMeasure& measure : actorMeasures()) {
        if (const std::optional<Range> range = keys.bounds(std::string(measure.name))) {
            expected.measures.push_back({std::string(measure.name), *range});
        }
    }
    expected.position = keys.get<Vec3>("position");
    expected.positionTolerance = context.tolerance;
    expected.room = keys.get<std::string>("room");
    expected.roomOf = keys.get<Vec3>("room_of");
    expected.distance = keys.bounds("distance");
    expected.to = keys.actorName("to");
    keys.refuseOthers();
    if (expected.distance.has_value() == expected.to.empty()) {
        keys.refuse("", R"("distance" and "to" go together)");
    }
    if (!expected.alive && expected.measures.empty() && !expected.position && !expected.room && !expected.roomOf &&
        !expected.distance) {
        keys.refuse("", "asks nothing of its actor; add alive, shields, speed, position or room");
    }
    return expected;
}

} // namespace

Result<Expectation> readExpectation(const ValueRecord& record, const Scenario& scenario, const JsonDocument& document,
                                    const std::string& path, Diagnostics& diagnostics) {
    ExpectationContext context{scenario, document, diagnostics};
    ExpectationKeys keys(context, record, path);
    const std::string description = keys.get<std::string>("description").value_or("");
    context.tolerance = keys.get<double>("tolerance", {.min = 0}).value_or(0) + kExactTolerance;
    Expectation expectation{.text = description.empty() ? formatValue(record) : '"' + description + '"',
                            .place = document.placeOf(path),
                            .written = record};
    const auto has = [&](std::string_view key) {
        const Value* value = findMember(record, key);
        return value != nullptr && *value != Value();
    };
    if (has("event")) {
        expectation.test = readEventExpectation(keys);
    } else if (has("never")) {
        expectation.test = EventExpectation{readEventPattern(keys, "never"), {0, 0}};
    } else if (has("order")) {
        expectation.test = readOrderExpectation(keys);
    } else {
        expectation.test = readStateExpectation(keys, context);
    }
    keys.refuseOthers();
    return context.error ? Result<Expectation>(fail(*context.error)) : expectation;
}

} // namespace trichord
