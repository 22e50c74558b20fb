#include "core/base/hash_index.h"
#include "core/base/text.h"
#include "core/model/row_fields.h"
#include "core/model/table_extras.h"

#include <fmt/format.h>

#include <numeric>

namespace trichord {
namespace {

std::string nameIn(const ValueRecord& record) {
    const Value* name = findMember(record, "Name");
    return name != nullptr ? formatValue(*name) : "";
}

std::uint64_t hashOfRowName(std::string_view name) {
    return std::hash<std::string>()(lowercase(trimmed(name)));
}

} // namespace

Table::Table(const Schema& schema, Copy copy) : m_schema(&schema), m_copy(copy) {
    clear();
}

Table Table::generic(std::string name) {
    auto schema = std::make_shared<Schema>(describeStruct<Row>("", "A table with columns of your own.", {nameField()}));
    schema->name = std::move(name);
    Table table(*schema,
                [](const Row* original) { return std::make_shared<Row>(original != nullptr ? *original : Row()); });
    table.m_ownSchema = std::move(schema);
    return table;
}

const TableExtras& Table::extras() const {
    static const TableExtras kNone;
    return m_extras != nullptr ? *m_extras : kNone;
}

std::optional<std::size_t> Table::indexOf(std::string_view rowName) const {
    return m_names->find(hashOfRowName(rowName), [&](std::uint32_t row) {
        return equalsIgnoringCase(trimmed((*m_rows)[row]->name), trimmed(rowName));
    });
}

Result<Value> Table::get(std::size_t row, std::string_view path) const {
    return getField(*m_schema, m_rows->at(row).get(), path);
}

ValueRecord Table::record(std::size_t row) const {
    return toRecord(*m_schema, m_rows->at(row).get());
}

Result<> Table::edit(std::size_t row, std::string_view label, FunctionRef<Result<>(Row*)> change) {
    const bool adding = row == size();
    const std::shared_ptr<Row> draft = m_copy(adding ? nullptr : (*m_rows)[row].get());
    if (const auto changed = change(draft.get()); !changed) {
        return fail(fmt::format("{}, row \"{}\": {}", name(), label, changed.error().message));
    }
    if (trimmed(draft->name).empty()) {
        return fail(fmt::format("{}: a row needs a Name", name()));
    }
    if (indexOf(draft->name).value_or(row) != row) {
        return fail(fmt::format("{} already has a row named \"{}\"", name(), draft->name));
    }
    if (adding || toRecord(*m_schema, draft.get()) != record(row)) {
        store(row, draft);
    }
    return {};
}

void Table::store(std::size_t row, RowPointer draft) {
    // A renamed row's old entry stays in the index, where it no longer matches.
    if (row == size() || (*m_rows)[row]->name != draft->name) {
        if (m_names.use_count() > 1) {
            m_names = std::make_shared<HashIndex>(*m_names);
        }
        m_names->add(hashOfRowName(draft->name), row);
    }
    if (m_rows.use_count() > 1) {
        m_rows = std::make_shared<std::vector<RowPointer>>(*m_rows);
    }
    (row == size() ? m_rows->emplace_back() : (*m_rows)[row]) = std::move(draft);
}

Result<> Table::set(std::size_t row, std::string_view path, const Value& value) {
    return edit(row, m_rows->at(row)->name, [&](Row* draft) { return setField(*m_schema, draft, path, value); });
}

Result<> Table::add(const ValueRecord& record) {
    return edit(size(), nameIn(record), [&](Row* draft) { return applyRecord(*m_schema, draft, record); });
}

Result<> Table::merge(const ValueRecord& record) {
    const std::string rowName = nameIn(record);
    return edit(indexOf(rowName).value_or(size()), rowName,
                [&](Row* draft) { return applyRecord(*m_schema, draft, record); });
}

void Table::setUnknown(std::size_t row, ValueRecord unknown) {
    if (m_rows->at(row)->unknown != unknown) {
        std::shared_ptr<Row> draft = m_copy((*m_rows)[row].get());
        draft->unknown = std::move(unknown);
        store(row, std::move(draft));
    }
}

void Table::erase(std::size_t row) {
    if (row < size()) {
        std::vector<std::size_t> order(size());
        std::iota(order.begin(), order.end(), 0);
        std::erase(order, row);
        keep(order);
    }
}

void Table::keep(std::span<const std::size_t> order) {
    const auto before = m_rows;
    clear();
    for (const std::size_t row : order) {
        store(size(), before->at(row));
    }
}

void Table::clear() {
    m_rows = std::make_shared<std::vector<RowPointer>>();
    m_names = std::make_shared<HashIndex>();
}

} // namespace trichord
