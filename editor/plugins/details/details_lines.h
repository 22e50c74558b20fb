#pragma once

#include "core/document/row_references.h"
#include "core/entities/shared_keys.h"
#include "core/model/table_columns.h"
#include "editor/api/workspace.h"
#include "editor/plugins/details/entity_name_list.h"

#include <QString>

namespace trichord {

enum class LineKind : std::uint8_t { Field, Category, NewKey, Use, Flag };
enum class LineButton : std::uint8_t { None, AddItem, RemoveItem, RemoveKey };

/// One line of the Details tree.
struct DetailLine {
    LineKind kind = LineKind::Field;
    QString label;
    /// Null unless it is a field.
    std::shared_ptr<const Field> field;
    ColumnKind column = ColumnKind::Declared;
    /// The column or entity key, then member names and list indices.
    std::vector<std::string> path;
    /// The different values that the selected rows have, the current row's first.
    std::vector<Value> values;
    /// What the current row's file holds.
    Value saved;
    LineButton button = LineButton::None;
    /// An entity key that is absent shows its default, dimmed.
    bool dimmed = false;
    QString problem;
    std::optional<RowUse> use;
    /// Set for an entity's key. Its field is what the key holds, and `field` how it is shown.
    std::shared_ptr<const KeyDefinition> key;
    std::int64_t flag = 0;
    Qt::CheckState checked = Qt::Unchecked;

    [[nodiscard]] bool isMixed() const { return values.size() > 1; }
    [[nodiscard]] bool isColourKey() const { return key && field && field->hint == FieldHint::Color; }
};

[[nodiscard]] std::vector<DetailLine> linesOfRows(const Workspace& workspace, std::span<const TableProblem> problems);
[[nodiscard]] std::vector<DetailLine> linesOfUses(std::span<const RowUse> uses);
[[nodiscard]] std::vector<DetailLine> linesOfEntities(const Level& level, const EntityDefinitions& definitions,
                                                      std::span<const EntityId> entities, EntityNameList& names);
[[nodiscard]] std::vector<DetailLine> linesOfFlags(const DetailLine& sum);
/// What a key holds for a choice as its line shows it. Other text comes back as it is.
[[nodiscard]] std::string valueOfChoice(const KeyDefinition& key, const std::string& text);
/// A list's items or a struct's members.
[[nodiscard]] std::vector<DetailLine> linesWithin(const DetailLine& line, std::span<const TableProblem> problems);

/// The item or member, or null.
[[nodiscard]] Value* partOf(Value& whole, const std::string& step);

} // namespace trichord
