#include "core/schema/value.h"

#include "core/base/text.h"

namespace trichord {
namespace {

/// Inside a list or a record, text that could be taken for punctuation is quoted, with its quotes doubled.
std::string formatItem(const Value& value) {
    const auto* text = value.getIf<std::string>();
    if (text == nullptr ||
        (!text->empty() && trimmed(*text) == *text && text->find_first_of("(),=\"") == std::string::npos)) {
        return formatValue(value);
    }
    std::string quoted = "\"";
    for (const char letter : *text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

struct Formatter {
    std::string operator()(std::monostate /*null*/) const { return {}; }
    std::string operator()(bool value) const { return value ? "true" : "false"; }
    std::string operator()(std::int64_t value) const { return std::to_string(value); }
    std::string operator()(double value) const { return formatNumber(value); }
    std::string operator()(const std::string& value) const { return value; }
    std::string operator()(const Vec3& value) const {
        return formatNumber(value.x) + ' ' + formatNumber(value.y) + ' ' + formatNumber(value.z);
    }
    std::string operator()(const ValueList& list) const {
        std::string text = "(";
        for (const Value& item : list) {
            text += (&item == list.data() ? "" : ", ") + formatItem(item);
        }
        return text + ')';
    }
    std::string operator()(const ValueRecord& record) const {
        std::string text = "(";
        for (const NamedValue& member : record) {
            text += (&member == record.data() ? "" : ", ") + member.name + '=' + formatItem(member.value);
        }
        return text + ')';
    }
};

} // namespace

Value::Value() = default;
Value::~Value() = default;
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;

Value::Value(bool value) : data(value) {}
Value::Value(int value) : data(std::int64_t{value}) {}
Value::Value(std::int64_t value) : data(value) {}
Value::Value(double value) : data(value) {}
Value::Value(const char* value) : data(std::string(value)) {}
Value::Value(std::string value) : data(std::move(value)) {}
Value::Value(const Vec3& value) : data(value) {}
Value::Value(ValueList value) : data(std::move(value)) {}
Value::Value(ValueRecord value) : data(std::move(value)) {}

bool Value::operator==(const Value& other) const {
    return data == other.data;
}

const Value* findMember(const ValueRecord& record, std::string_view name) {
    const Value* found = nullptr;
    for (const NamedValue& member : record) {
        if (equalsIgnoringCase(member.name, name)) {
            found = &member.value;
        }
    }
    return found;
}

std::string formatValue(const Value& value) {
    return std::visit(Formatter(), value.data);
}

} // namespace trichord
