#include "core/authoring/objects.h"
#include "core/document/grid_edits.h"
#include "core/document/level_edits.h"
#include "core/schema/cell_text.h"
#include "editor/api/field_editing.h"
#include "editor/plugins/details/details_model.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// False if the value has no such part.
bool changePart(Value& whole, std::span<const std::string> path, FunctionRef<void(Value&)> change) {
    Value* part = &whole;
    for (const std::string& step : path.subspan(1)) {
        part = part != nullptr ? partOf(*part, step) : nullptr;
    }
    if (part != nullptr) {
        change(*part);
    }
    return part != nullptr;
}

Result<> changeEach(std::span<const EntityId> entities, FunctionRef<Result<>(EntityId)> change) {
    for (const EntityId id : entities) {
        if (Result<> changed = change(id); !changed) {
            return changed;
        }
    }
    return {};
}

} // namespace

Result<> DetailsModel::changeIn(Project& draft, const DetailLine& line, FunctionRef<void(Value&)> change) const {
    const std::optional<RowAddress>& current = m_workspace.selectedRow();
    if (!current) {
        return changeEach(m_entities,
                          [&](EntityId id) { return changeEntityKey(draft.level, id, line.key->field, change); });
    }
    const Table& table = *draft.tables.table(current->table);
    const std::string& column = line.path.front();
    const Field* field = table.schema().find(column);
    std::vector<CellEdit> edits;
    for (const std::size_t index : m_workspace.selectedRows()) {
        const Row& row = *table.rows()[index];
        const Value* own = ownValue(row, column);
        Value value = field != nullptr ? field->get(*field, &row) : (own != nullptr ? *own : "");
        if (changePart(value, line.path, change)) {
            edits.push_back({index, column, std::move(value)});
        }
    }
    return setCells(draft, table.name(), edits);
}

bool DetailsModel::apply(const QModelIndex& index, FunctionRef<void(Value&)> change) {
    // A copy, since the edit refreshes the lines.
    const DetailLine line = lineAt(index);
    const std::string path = fmt::format("{}", fmt::join(line.path, "."));
    const std::optional<RowAddress>& row = m_workspace.selectedRow();
    const std::string label =
        row ? editLabel(*m_workspace.tables().table(row->table), row->index, m_workspace.selectedRows().size(), path)
            : "Set " + path;
    const Result<> result =
        m_workspace.document().edit(label, [&](Project& draft) { return changeIn(draft, line, change); });
    edited(result);
    return result.has_value();
}

bool DetailsModel::applyToList(const QModelIndex& item, int lastIndex, FunctionRef<void(ValueList&)> change) {
    return lineAt(item).button == LineButton::RemoveItem && apply(item.parent(), [&](Value& value) {
               if (auto* list = std::get_if<ValueList>(&value.data); list != nullptr && lastIndex < std::ssize(*list)) {
                   change(*list);
               }
           });
}

bool DetailsModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    if (lineAt(index).kind != LineKind::NewKey) {
        const DetailLine& line = lineAt(index);
        const Value typed = line.key ? valueOfChoice(*line.key, value.toString().toStdString())
                                     : typedValue(line.column, value.toString());
        return apply(index, [&](Value& part) { part = typed; });
    }
    const std::string key = value.toString().trimmed().toStdString();
    return editEntities("Add " + key, [&](Level& level, EntityId id) {
        return trichord::setProperty(level, id, key, std::string(level.entities.find(id)->get(key)));
    });
}

bool DetailsModel::editEntities(const std::string& label, FunctionRef<Result<>(Level&, EntityId)> change) {
    const Result<> result = m_workspace.document().edit(label, [&](Project& draft) {
        return changeEach(m_entities, [&](EntityId id) { return change(draft.level, id); });
    });
    edited(result);
    return result.has_value();
}

void DetailsModel::toggleFlag(const QModelIndex& index) {
    const DetailLine line = lineAt(index);
    apply(index, [&](Value& sum) {
        sum = line.checked == Qt::Checked ? flagBits(sum) & ~line.flag : flagBits(sum) | line.flag;
    });
}

void DetailsModel::pressButton(const QModelIndex& index) {
    const DetailLine line = lineAt(index);
    const int item = index.row();
    if (line.button == LineButton::AddItem) {
        apply(index, [&](Value& value) {
            // In a user's own list, only another item shows what an item is like.
            if (auto* list = std::get_if<ValueList>(&value.data)) {
                list->push_back(line.field->element ? line.field->element->defaultValue
                                                    : (list->empty() ? Value("") : list->back()));
            }
        });
    } else if (line.button == LineButton::RemoveItem) {
        applyToList(index, item, [&](ValueList& list) { list.erase(list.begin() + item); });
    } else if (line.button == LineButton::RemoveKey) {
        editEntities("Remove " + line.path.front(), [&](Level& level, EntityId id) -> Result<> {
            changeEntity(level, id, [&](Entity& entity) { entity.erase(line.path.front()); });
            return {};
        });
    }
}

bool DetailsModel::moveItem(const QModelIndex& index, int by) {
    const int from = index.row();
    const int to = from + by;
    return to >= 0 && to < rowCount(index.parent()) &&
           applyToList(index, std::max(from, to), [&](ValueList& list) { std::swap(list[from], list[to]); });
}

void DetailsModel::duplicateItem(const QModelIndex& index) {
    const int item = index.row();
    applyToList(index, item, [&](ValueList& list) { list.insert(list.begin() + item, Value(list[item])); });
}

void DetailsModel::resetToDefault(const QModelIndex& index) {
    const Value usual = lineAt(index).field->defaultValue;
    apply(index, [&](Value& value) { value = usual; });
}

bool DetailsModel::canScrub(const QModelIndex& index) const {
    const DetailLine& line = lineAt(index);
    return index.column() <= Content && line.field && line.column != ColumnKind::Computed &&
           numberOf(line.values.front()) && (!line.key || (line.key->role == KeyRole::Plain && !line.key->readOnly));
}

FieldScrubber::Drag DetailsModel::dragOf(const QModelIndex& index) const {
    return [this, line = lineAt(index)](Project& draft, double pixels) {
        return changeIn(draft, line, [&](Value& value) { value = scrubbedValue(*line.field, value, pixels); });
    };
}

} // namespace trichord
