#pragma once

#include "core/geometry/vec.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace trichord {

struct Value;
struct NamedValue;
using ValueList = std::vector<Value>;
/// In the order written.
using ValueRecord = std::vector<NamedValue>;

/// Whatever a field, or a JSON document, can hold. Enums and row references are held as their names.
struct Value {
    std::variant<std::monostate, bool, std::int64_t, double, std::string, Vec3, ValueList, ValueRecord> data;
    /// How a file spelled a number, such as "1.50", where that is not how we would. Comparisons ignore it.
    std::string spelling;

    // None is defined here, where `NamedValue` is still incomplete.
    Value();
    ~Value();
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;

    Value(bool value);
    Value(int value);
    Value(std::int64_t value);
    Value(double value);
    Value(const char* value);
    Value(std::string value);
    Value(const Vec3& value);
    Value(ValueList value);
    Value(ValueRecord value);

    /// Null if the value holds something else.
    template <typename T>
    [[nodiscard]] const T* getIf() const {
        return std::get_if<T>(&data);
    }
    /// For a value that is known to conform to its field.
    template <typename T>
    [[nodiscard]] const T& as() const {
        return std::get<T>(data);
    }

    bool operator==(const Value& other) const;
};

struct NamedValue {
    std::string name;
    Value value;

    bool operator==(const NamedValue&) const = default;
};

/// The last member of that name, ignoring case, or null.
[[nodiscard]] const Value* findMember(const ValueRecord& record, std::string_view name);

/// Text as it is, a vector as "1 2 3", a list as "(a, b)" and a record as "(name=a, other=b)".
[[nodiscard]] std::string formatValue(const Value& value);

} // namespace trichord
