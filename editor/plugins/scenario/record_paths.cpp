#include "editor/plugins/scenario/record_paths.h"

#include "core/base/text.h"

#include <algorithm>

namespace trichord {
namespace {

/// Takes it off the front of the path.
std::string_view takePathStep(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return step;
}

std::size_t listIndexOf(std::string_view step) {
    return static_cast<std::size_t>(std::clamp(parseNumber(step).value_or(1e9), 0.0, 1e9));
}

Value& madeMember(ValueRecord& record, std::string_view key) {
    const auto found = std::ranges::find_if(record, [&](const auto& one) { return equalsIgnoringCase(one.name, key); });
    return found != record.end() ? found->value : record.emplace_back(NamedValue{std::string(key), {}}).value;
}

Value& madeAtPath(ValueRecord& root, std::string_view path) {
    Value* value = &madeMember(root, takePathStep(path));
    while (!path.empty()) {
        const std::string_view step = takePathStep(path);
        if (auto* list = std::get_if<ValueList>(&value->data)) {
            value = &list->at(listIndexOf(step));
            continue;
        }
        if (value->getIf<ValueRecord>() == nullptr) {
            *value = ValueRecord();
        }
        value = &madeMember(std::get<ValueRecord>(value->data), step);
    }
    return *value;
}

} // namespace

const Value* valueAtPath(const ValueRecord& root, std::string_view path) {
    const Value* value = findMember(root, takePathStep(path));
    while (value != nullptr && !path.empty()) {
        const std::string_view step = takePathStep(path);
        if (const auto* list = value->getIf<ValueList>()) {
            value = listIndexOf(step) < list->size() ? &(*list)[listIndexOf(step)] : nullptr;
        } else {
            value = value->getIf<ValueRecord>() != nullptr ? findMember(value->as<ValueRecord>(), step) : nullptr;
        }
    }
    return value != nullptr && value->getIf<std::monostate>() == nullptr ? value : nullptr;
}

std::size_t lengthAtPath(const ValueRecord& root, std::string_view path) {
    const Value* value = valueAtPath(root, path);
    return value != nullptr && value->getIf<ValueList>() != nullptr ? value->as<ValueList>().size() : 0;
}

void setAtPath(ValueRecord& root, std::string_view path, Value value) {
    madeAtPath(root, path) = std::move(value);
}

void eraseAtPath(ValueRecord& root, std::string_view path) {
    if (valueAtPath(root, path) == nullptr) {
        return;
    }
    const std::size_t dot = path.rfind('.');
    const std::string_view last = path.substr(dot + 1);
    Value* owner = dot != std::string_view::npos ? &madeAtPath(root, path.substr(0, dot)) : nullptr;
    if (auto* list = owner != nullptr ? std::get_if<ValueList>(&owner->data) : nullptr) {
        list->erase(list->begin() + static_cast<std::ptrdiff_t>(listIndexOf(last)));
    } else {
        std::erase_if(owner != nullptr ? std::get<ValueRecord>(owner->data) : root,
                      [&](const NamedValue& member) { return equalsIgnoringCase(member.name, last); });
    }
}

ValueList& listAtPath(ValueRecord& root, std::string_view path) {
    Value& value = madeAtPath(root, path);
    if (value.getIf<ValueList>() == nullptr) {
        value = ValueList();
    }
    return std::get<ValueList>(value.data);
}

} // namespace trichord
