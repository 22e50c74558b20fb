#include "core/schema/schema.h"

#include "core/base/text.h"
#include "core/schema/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace trichord {
namespace {

/// One step along a path: the field reached, and its position in the struct or list that holds it.
struct PathStep {
    const Field* field = nullptr;
    std::size_t index = 0;
};
using Path = std::vector<PathStep>;

Result<PathStep> stepIntoStruct(const Schema& schema, std::string_view name) {
    if (const Field* field = schema.find(name)) {
        return PathStep{field, static_cast<std::size_t>(field - schema.fields.data())};
    }
    std::vector<std::string_view> names;
    std::ranges::transform(schema.fields, std::back_inserter(names), &Field::name);
    return fail(fmt::format("no field \"{}\" in {}; there are {}", name, schema.name, fmt::join(names, ", ")));
}

Result<PathStep> stepInto(const Field& field, std::string_view name) {
    if (field.type == FieldType::Struct) {
        return stepIntoStruct(*field.nested, name);
    }
    if (field.type != FieldType::List) {
        return fail(fmt::format("{} has no part \"{}\"", field.name, name));
    }
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
    if (error != std::errc() || end != name.data() + name.size()) {
        return fail(fmt::format("{0} is a list, so an index comes next, as in {0}.0.{1}", field.name, name));
    }
    return PathStep{field.element.get(), index};
}

Result<Path> resolve(const Schema& schema, std::string_view text) {
    Path path;
    for (std::size_t at = 0; at <= text.size();) {
        const std::string_view name = text.substr(at, text.find('.', at) - at);
        const auto step = path.empty() ? stepIntoStruct(schema, name) : stepInto(*path.back().field, name);
        if (!step) {
            return fail(step.error());
        }
        path.push_back(*step);
        at += name.size() + 1;
    }
    return path;
}

/// `root` is the value of the path's first field.
Result<Value*> descend(Value& root, const Path& path) {
    Value* at = &root;
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        const auto [field, index] = path[depth];
        if (auto* record = std::get_if<ValueRecord>(&at->data)) {
            at = &(*record)[index].value;
            continue;
        }
        auto& list = std::get<ValueList>(at->data);
        if (index >= list.size()) {
            return fail(fmt::format("{} has no item {}: it has {}, counted from 0", field->name, index, list.size()));
        }
        at = &list[index];
    }
    return at;
}

void visitValue(const Field& field, const std::string& path, Value& value, ReferenceVisitor visit) {
    if (auto* name = std::get_if<std::string>(&value.data)) {
        if (field.type == FieldType::Reference && !name->empty()) {
            visit(path, field.table, *name);
        }
    } else if (auto* list = std::get_if<ValueList>(&value.data); list != nullptr && field.element) {
        for (std::size_t index = 0; index < list->size(); ++index) {
            visitValue(*field.element, fmt::format("{}.{}", path, index), (*list)[index], visit);
        }
    } else if (auto* record = std::get_if<ValueRecord>(&value.data); record != nullptr && field.nested != nullptr) {
        visitReferences(*field.nested, *record,
                        [&](const std::string& inner, const std::string& table, std::string& row) {
                            visit(path + '.' + inner, table, row);
                        });
    }
}

} // namespace

std::size_t detail::choiceIndex(const Field& field, std::string_view name) {
    return std::ranges::find(field.choices, name) - field.choices.begin();
}

void detail::assignRecord(const Schema& schema, void* object, const ValueRecord& record) {
    ValueRecord unknown = schema.getUnknown(object);
    for (const NamedValue& member : record) {
        if (const Field* field = schema.find(member.name)) {
            field->set(*field, object, member.value);
        } else if (const auto old = std::ranges::find(unknown, member.name, &NamedValue::name); old != unknown.end()) {
            *old = member;
        } else {
            unknown.push_back(member);
        }
    }
    schema.setUnknown(object, unknown);
}

std::vector<Field> detail::withGroupsFilledIn(std::vector<Field> fields) {
    for (std::size_t index = 1; index < fields.size(); ++index) {
        if (fields[index].group.empty()) {
            fields[index].group = fields[index - 1].group;
        }
    }
    return fields;
}

const Field* Schema::find(std::string_view fieldName) const {
    const auto found =
        std::ranges::find_if(fields, [&](const Field& field) { return equalsIgnoringCase(field.name, fieldName); });
    return found != fields.end() ? &*found : nullptr;
}

ValueRecord toRecord(const Schema& schema, const void* object) {
    ValueRecord record;
    for (const Field& field : schema.fields) {
        record.push_back({field.name, field.get(field, object)});
    }
    std::ranges::copy(schema.getUnknown(object), std::back_inserter(record));
    return record;
}

Result<> applyRecord(const Schema& schema, void* object, const ValueRecord& record) {
    ValueRecord conforming = record;
    for (NamedValue& member : conforming) {
        if (const Field* field = schema.find(member.name)) {
            auto value = conform(*field, member.value);
            if (!value) {
                return fail(value.error());
            }
            member.value = std::move(*value);
        }
    }
    detail::assignRecord(schema, object, conforming);
    return {};
}

Result<const Field*> fieldAt(const Schema& schema, std::string_view path) {
    return resolve(schema, path).map([](const Path& steps) { return steps.back().field; });
}

Result<Value> getField(const Schema& schema, const void* object, std::string_view path) {
    return resolve(schema, path).and_then([&](const Path& steps) {
        const Field& top = *steps.front().field;
        Value root = top.get(top, object);
        return descend(root, steps).map([](const Value* value) { return *value; });
    });
}

Result<> setField(const Schema& schema, void* object, std::string_view path, const Value& value) {
    return resolve(schema, path).and_then([&](const Path& steps) {
        const Field& top = *steps.front().field;
        Value root = top.get(top, object);
        return descend(root, steps).and_then([&](Value* target) {
            *target = value;
            return applyRecord(schema, object, {{top.name, root}});
        });
    });
}

void visitReferences(const Schema& schema, ValueRecord& record, ReferenceVisitor visit) {
    for (NamedValue& member : record) {
        if (const Field* field = schema.find(member.name)) {
            visitValue(*field, field->name, member.value, visit);
        }
    }
}

void visitReferences(const Field& field, Value& value, ReferenceVisitor visit) {
    visitValue(field, field.name, value, visit);
}

bool holdsReferences(const Field& field) {
    return field.type == FieldType::Reference || (field.element && holdsReferences(*field.element)) ||
           (field.nested != nullptr && std::ranges::any_of(field.nested->fields, holdsReferences));
}

} // namespace trichord
