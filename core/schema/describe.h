#pragma once

#include "core/schema/schema.h"

#include <type_traits>

// Builds schemas from structs. A described struct has `static const Schema& schema()` and `ValueRecord unknown`:
//
//     static const Schema schema = describeStruct<Ship>("ships", "...", {field<&Ship::mass>("mass", {.help = "..."})});
namespace trichord {
namespace detail {

template <typename T>
inline constexpr bool kIsList = false;
template <typename T>
inline constexpr bool kIsList<std::vector<T>> = true;

template <typename T>
struct ReferenceTraits : std::false_type {};
template <typename RowType>
struct ReferenceTraits<Ref<RowType>> : std::true_type {
    using Target = RowType;
};

template <typename T>
struct MemberTraits;
template <typename Class, typename Member>
struct MemberTraits<Member Class::*> {
    using Owner = Class;
    using Type = Member;
};

[[nodiscard]] std::size_t choiceIndex(const Field& field, std::string_view name);
/// `applyRecord` for a record that already conforms.
void assignRecord(const Schema& schema, void* object, const ValueRecord& record);
[[nodiscard]] std::vector<Field> withGroupsFilledIn(std::vector<Field> fields);

template <typename T>
Value toValue(const Field& field, const T& member) {
    if constexpr (std::is_enum_v<T>) {
        return field.choices.at(static_cast<std::size_t>(member));
    } else if constexpr (ReferenceTraits<T>::value) {
        return member.name;
    } else if constexpr (kIsList<T>) {
        ValueList list;
        for (const auto& item : member) {
            list.push_back(toValue(*field.element, item));
        }
        return list;
    } else if constexpr (requires { T::schema(); }) {
        return toRecord(T::schema(), &member);
    } else {
        return member;
    }
}

template <typename T>
T fromValue(const Field& field, const Value& value) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(choiceIndex(field, value.as<std::string>()));
    } else if constexpr (ReferenceTraits<T>::value) {
        return T{value.as<std::string>()};
    } else if constexpr (kIsList<T>) {
        T list;
        for (const Value& item : value.as<ValueList>()) {
            list.push_back(fromValue<typename T::value_type>(*field.element, item));
        }
        return list;
    } else if constexpr (requires { T::schema(); }) {
        T object;
        assignRecord(T::schema(), &object, value.as<ValueRecord>());
        return object;
    } else {
        return value.as<T>();
    }
}

} // namespace detail

/// A field of type T that belongs to no struct.
template <typename T>
Field looseField(const std::string& name, const FieldInfo& info, const T& defaultValue = T{}) {
    Field result{info, name};
    if constexpr (std::is_same_v<T, bool>) {
        result.type = FieldType::Bool;
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        result.type = FieldType::Integer;
    } else if constexpr (std::is_same_v<T, double>) {
        result.type = FieldType::Number;
    } else if constexpr (std::is_same_v<T, std::string>) {
        result.type = FieldType::Text;
    } else if constexpr (std::is_same_v<T, Vec3>) {
        result.type = FieldType::Vector;
    } else if constexpr (std::is_enum_v<T>) {
        result.type = FieldType::Enum;
    } else if constexpr (detail::ReferenceTraits<T>::value) {
        result.type = FieldType::Reference;
        result.table = detail::ReferenceTraits<T>::Target::kTable;
    } else if constexpr (detail::kIsList<T>) {
        result.type = FieldType::List;
        result.element = std::make_shared<Field>(looseField<typename T::value_type>(name, info));
    } else {
        result.type = FieldType::Struct;
        result.nested = &T::schema();
    }
    result.defaultValue = detail::toValue(result, defaultValue);
    return result;
}

/// Describes a member. Its type comes from its declaration, and its default from its initialiser.
template <auto Member>
Field field(const std::string& name, const FieldInfo& info) {
    using Owner = typename detail::MemberTraits<decltype(Member)>::Owner;
    using Type = typename detail::MemberTraits<decltype(Member)>::Type;
    Field result = looseField<Type>(name, info, Owner{}.*Member);
    result.get = [](const Field& self, const void* object) {
        return detail::toValue(self, static_cast<const Owner*>(object)->*Member);
    };
    result.set = [](const Field& self, void* object, const Value& value) {
        static_cast<Owner*>(object)->*Member = detail::fromValue<Type>(self, value);
    };
    return result;
}

template <typename T>
Schema describeStruct(std::string_view name, std::string help, std::vector<Field> fields) {
    return {std::string(name), std::move(help), detail::withGroupsFilledIn(std::move(fields)),
            [](const void* object) -> const ValueRecord& { return static_cast<const T*>(object)->unknown; },
            [](void* object, const ValueRecord& unknown) { static_cast<T*>(object)->unknown = unknown; }};
}

} // namespace trichord
