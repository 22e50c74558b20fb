#include "editor/plugins/details/details_lines.h"

#include "core/model/project_settings.h"
#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"

#include <fmt/format.h>

#include <charconv>

namespace trichord {
namespace {

/// Enough to tell which parts of a list or a struct the rows have in common.
constexpr std::size_t kMostValuesCompared = 200;
constexpr std::size_t kMostUsesListed = 200;

void addIfNew(std::vector<Value>& values, Value value) {
    if (std::ranges::find(values, value) == values.end()) {
        values.push_back(std::move(value));
    }
}

DetailLine finished(DetailLine line, std::span<const TableProblem> problems) {
    if (line.values.front().getIf<ValueList>() != nullptr && line.button == LineButton::None) {
        line.button = LineButton::AddItem;
    }
    const std::string path = fmt::format("{}", fmt::join(line.path, "."));
    if (const auto found = std::ranges::find(problems, path, &TableProblem::path); found != problems.end()) {
        line.problem = toQString(found->message);
    }
    return line;
}

} // namespace

Value* partOf(Value& whole, const std::string& step) {
    if (auto* record = std::get_if<ValueRecord>(&whole.data)) {
        const auto found = std::ranges::find(*record, step, &NamedValue::name);
        return found != record->end() ? &found->value : nullptr;
    }
    auto* list = std::get_if<ValueList>(&whole.data);
    std::size_t index = 0;
    const bool isIndex = std::from_chars(step.data(), step.data() + step.size(), index).ec == std::errc();
    return list != nullptr && isIndex && index < list->size() ? &(*list)[index] : nullptr;
}

std::vector<DetailLine> linesOfRows(const Workspace& workspace, std::span<const TableProblem> problems) {
    const RowAddress current = workspace.selectedRow().value_or(RowAddress());
    const Table& table = *workspace.tables().table(current.table);
    const Row* saved = savedRowOf(workspace.savedProject().tables, table, current.index);
    std::vector<DetailLine> lines;
    std::string group;
    for (const TableColumn& column : columnsOf(table)) {
        const auto valueOf = [&](const Row& row) {
            return column.valueIn(row, workspace.tables(), workspace.project().settings->rules);
        };
        DetailLine line{.label = toQString(column.name()),
                        .field = column.field,
                        .column = column.kind,
                        .path = {column.name()},
                        .values = {valueOf(*table.rows()[current.index])}};
        const Value& first = line.values.front();
        const bool nested = first.getIf<ValueList>() != nullptr || first.getIf<ValueRecord>() != nullptr;
        line.saved = column.kind == ColumnKind::Computed ? first : (saved != nullptr ? valueOf(*saved) : Value());
        for (const std::size_t row : workspace.selectedRows()) {
            if (row != current.index && line.values.size() < (nested ? kMostValuesCompared : 2)) {
                addIfNew(line.values, valueOf(*table.rows()[row]));
            }
        }
        if (column.kind == ColumnKind::Computed && line.values == std::vector{Value()}) {
            continue;
        }
        if (std::exchange(group, column.field->group) != column.field->group && !group.empty()) {
            lines.push_back({LineKind::Category, toQString(group)});
        }
        lines.push_back(finished(std::move(line), problems));
    }
    return lines;
}

std::vector<DetailLine> linesOfUses(std::span<const RowUse> uses) {
    std::vector<DetailLine> lines{{LineKind::Category, "Used by"}};
    for (const RowUse& use : uses.first(std::min(uses.size(), kMostUsesListed))) {
        lines.push_back({.kind = LineKind::Use, .label = toQString(use.label), .use = use});
    }
    if (uses.empty() || uses.size() > kMostUsesListed) {
        const QString label =
            uses.empty() ? "Nothing names this row" : QString("… and %L1 more").arg(uses.size() - kMostUsesListed);
        lines.push_back({.kind = LineKind::Use, .label = label, .dimmed = true});
    }
    return lines;
}

std::vector<DetailLine> linesWithin(const DetailLine& line, std::span<const TableProblem> problems) {
    if (line.kind == LineKind::Field && line.key && line.key->role == KeyRole::Flags) {
        return linesOfFlags(line);
    }
    std::vector<DetailLine> lines;
    std::vector<Value> wholes = line.values;
    Value savedWhole = line.saved;
    const auto add = [&](const std::string& step, const Value& value, const Field* declared, LineButton button) {
        DetailLine part{.label = toQString(step),
                        .field = std::make_shared<Field>(declared != nullptr ? *declared : inferField(step, value)),
                        .column = declared != nullptr ? line.column : ColumnKind::Own,
                        .path = line.path,
                        .button = button};
        part.path.push_back(step);
        for (Value& whole : wholes) {
            if (const Value* each = partOf(whole, step)) {
                addIfNew(part.values, *each);
            }
        }
        const Value* saved = partOf(savedWhole, step);
        part.saved = saved != nullptr ? *saved : Value();
        lines.push_back(finished(std::move(part), problems));
    };
    if (line.values.empty()) {
        return lines;
    }
    if (const auto* list = line.values.front().getIf<ValueList>()) {
        for (const Value& item : *list) {
            add(std::to_string(lines.size()), item, line.field->element.get(), LineButton::RemoveItem);
        }
    } else if (const auto* record = line.values.front().getIf<ValueRecord>()) {
        for (const auto& [name, member] : *record) {
            add(name, member, line.field->nested != nullptr ? line.field->nested->find(name) : nullptr,
                LineButton::None);
        }
    }
    return lines;
}

} // namespace trichord
