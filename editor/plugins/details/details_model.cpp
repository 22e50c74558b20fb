#include "editor/plugins/details/details_model.h"

#include "core/model/entity_classes.h"
#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"

namespace trichord {
namespace {

/// The one entity that is selected, or that owns all the selected brushes.
EntityId soleEntity(const Workspace& workspace) {
    std::set<EntityId> entities = workspace.selection().entities;
    for (const BrushId id : workspace.selection().brushes) {
        entities.insert(workspace.level().brushes.find(id)->owner);
    }
    return entities.size() == 1 ? *entities.begin() : EntityId();
}

} // namespace

void DetailsModel::refresh() {
    m_heading.clear();
    m_entity = m_workspace.selectedRow() ? EntityId() : soleEntity(m_workspace);
    std::vector<Line> lines;
    if (const auto& row = m_workspace.selectedRow()) {
        const Table& table = *m_workspace.tables().table(row->table);
        m_heading = toQString(table.rows()[row->index]->name + "  ·  " + table.name());
        lines = linesOf(table, row->index);
    } else if (const Entity* entity = m_workspace.level().entities.find(m_entity)) {
        m_heading = entity->classname().empty() ? "Entity with no class" : toQString(entity->classname());
        lines = linesOf(*entity);
    }
    place(*invisibleRootItem(), lines);
}

std::vector<DetailsModel::Line> DetailsModel::linesOf(const Table& table, std::size_t row) {
    std::vector<Line> lines;
    for (const auto& [name, value] : table.record(row)) {
        const Field* field = table.schema().find(name);
        lines.push_back({.field = field != nullptr ? field : &textField(name),
                         .label = toQString(name),
                         .path = name,
                         .value = value,
                         .readOnly = field == nullptr});
    }
    return lines;
}

std::vector<DetailsModel::Line> DetailsModel::linesOf(const Entity& entity) {
    std::vector<Line> lines;
    const auto add = [&](const Field& field) {
        if (std::ranges::find(lines, field.name, &Line::path) != lines.end()) {
            return;
        }
        const bool present =
            std::ranges::find(entity.properties, field.name, &Property::key) != entity.properties.end();
        // A value that does not fit its field is shown as it was written.
        const Result<Value> value = entityValue(entity, field);
        lines.push_back({.field = value ? &field : &textField(field.name),
                         .label = toQString(field.name),
                         .path = field.name,
                         .value = value ? *value : Value(std::string(entity.get(field.name))),
                         .button = present && field.name != "classname" ? ButtonKind::RemoveKey : ButtonKind::None,
                         .isDefault = !present});
    };
    add(textField("classname"));
    if (const EntityClass* known = findEntityClass(entity.classname())) {
        std::ranges::for_each(known->fields, add);
    }
    for (const Property& property : entity.properties) {
        add(textField(property.key));
    }
    lines.push_back({.label = "Add a key…", .isDefault = true});
    return lines;
}

std::vector<DetailsModel::Line> DetailsModel::linesWithin(const Line& line) {
    std::vector<Line> lines;
    if (line.field != nullptr && line.field->type == FieldType::List) {
        for (const Value& item : line.value.as<ValueList>()) {
            const std::string index = std::to_string(lines.size());
            lines.push_back(
                {line.field->element.get(), toQString(index), line.path + "." + index, item, ButtonKind::RemoveItem});
        }
    } else if (line.field != nullptr && line.field->type == FieldType::Struct) {
        for (const Field& member : line.field->nested->fields) {
            lines.push_back({&member, toQString(member.name), line.path + "." + member.name,
                             *findMember(line.value.as<ValueRecord>(), member.name)});
        }
    }
    return lines;
}

void DetailsModel::place(QStandardItem& parent, const std::vector<Line>& lines) {
    const auto count = static_cast<int>(lines.size());
    parent.setRowCount(std::min(parent.rowCount(), count));
    for (int row = 0; row < count; ++row) {
        Line line = lines[row];
        if (line.field != nullptr && line.field->type == FieldType::List) {
            line.button = ButtonKind::AddItem;
        }
        if (row == parent.rowCount()) {
            parent.appendRow({new LineItem, new QStandardItem, new QStandardItem});
        }
        auto* item = static_cast<LineItem*>(parent.child(row));
        item->line = line;
        dataChanged(item->index(), item->index().siblingAtColumn(Button));
        place(*item, linesWithin(line));
    }
}

const Field& DetailsModel::textField(const std::string& name) {
    Field& field = m_textFields[name];
    field.name = name;
    field.defaultValue = "";
    return field;
}

const DetailsModel::Line& DetailsModel::lineAt(const QModelIndex& index) const {
    return static_cast<const LineItem*>(itemFromIndex(index.siblingAtColumn(Name)))->line;
}

const Field* DetailsModel::fieldOf(const QModelIndex& index) const {
    return index.isValid() ? lineAt(index).field : nullptr;
}

QVariant DetailsModel::data(const QModelIndex& index, int role) const {
    const Line& line = lineAt(index);
    if (role == Qt::ForegroundRole) {
        if (line.isDefault || line.readOnly) {
            return QColor(0x7d8794);
        }
        return index.column() == Name ? QColor(0xaab1bc) : QVariant();
    }
    if (index.column() == Button) {
        if (line.button == ButtonKind::None) {
            return {};
        }
        const bool adds = line.button == ButtonKind::AddItem;
        if (role == Qt::ToolTipRole) {
            return adds ? "Add an item" : "Remove";
        }
        return role == Qt::DecorationRole ? QVariant(adds ? m_addIcon : m_removeIcon) : QVariant();
    }
    if (index.column() == Name && role != Qt::ToolTipRole) {
        return role == Qt::DisplayRole ? line.label : QVariant();
    }
    if (line.field == nullptr) {
        return {};
    }
    if (role == Qt::DisplayRole && line.field->type == FieldType::List) {
        const std::size_t count = line.value.as<ValueList>().size();
        return QString(count == 1 ? "%1 item" : "%1 items").arg(count);
    }
    const QVariant shown = fieldData(*line.field, line.value, role);
    const bool hasUnit = role == Qt::DisplayRole && !line.field->unit.empty() && line.field->hint != FieldHint::Cosine;
    return hasUnit ? shown.toString() + " " + toQString(line.field->unit) : shown;
}

Qt::ItemFlags DetailsModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    const Line& line = lineAt(index);
    const bool editable = line.field == nullptr
                              ? index.column() == Name
                              : index.column() == Content && !line.readOnly &&
                                    !hasChildren(index.siblingAtColumn(Name)) && line.field->type != FieldType::List;
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool DetailsModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const Result<> result = apply(Line(lineAt(index)), value.toString().toStdString());
    edited(result);
    return result.has_value();
}

Result<> DetailsModel::apply(const Line& line, const Value& value) {
    if (const auto& row = m_workspace.selectedRow()) {
        return m_workspace.setCell(*row, line.path, value);
    }
    if (line.field == nullptr) {
        const std::string& key = value.as<std::string>();
        return m_workspace.editEntity(m_entity, "Add " + key, [&](Entity& entity) -> Result<> {
            entity.set(key, std::string(entity.get(key)));
            return {};
        });
    }
    return m_workspace.editEntity(m_entity, "Set " + line.path,
                                  [&](Entity& entity) { return setEntityValue(entity, *line.field, value); });
}

void DetailsModel::pressButton(const QModelIndex& index) {
    const Line line = lineAt(index);
    if (line.button == ButtonKind::AddItem) {
        ValueList items = line.value.as<ValueList>();
        items.push_back(line.field->element->defaultValue);
        edited(apply(line, items));
    } else if (line.button == ButtonKind::RemoveItem) {
        const Line list = lineAt(index.parent());
        ValueList items = list.value.as<ValueList>();
        items.erase(items.begin() + index.row());
        edited(apply(list, items));
    } else if (line.button == ButtonKind::RemoveKey) {
        edited(m_workspace.editEntity(m_entity, "Remove " + line.path, [&](Entity& entity) -> Result<> {
            entity.erase(line.path);
            return {};
        }));
    }
}

} // namespace trichord
