#include "core/entities/entity_edits.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/details/details_lines.h"

namespace trichord {
namespace {

std::string labelledOption(const KeyOption& option) {
    return option.label.empty() ? option.value : option.value + ": " + option.label;
}

std::vector<std::string> classesLike(const Level& level, const EntityDefinitions& definitions, EntityId id) {
    std::vector<std::string> names;
    const bool point = isPointEntity(level, id);
    for (const auto& [key, definition] : definitions.all()) {
        if (definition.holdsBrushes() != point && key != "worldspawn") {
            names.push_back(definition.name);
        }
    }
    return names;
}

void offerOptions(const KeyDefinition& key, Field& shown, std::vector<Value>& values) {
    shown.type = FieldType::Text;
    std::ranges::transform(key.options, std::back_inserter(shown.choices), labelledOption);
    for (Value& value : values) {
        const KeyOption* option = optionOf(key, value);
        value = option != nullptr ? labelledOption(*option) : formatValue(value);
    }
}

} // namespace

std::vector<DetailLine> linesOfEntities(const Level& level, const EntityDefinitions& definitions,
                                        std::span<const EntityId> entities, EntityNameList& names) {
    std::vector<DetailLine> lines;
    for (const SharedKey& key : sharedKeys(level, definitions, entities)) {
        Field shown = key.definition.field;
        DetailLine line{.label = toQString(shown.name),
                        .path = {shown.name},
                        .values = key.values,
                        .button = key.present && shown.name != "classname" ? LineButton::RemoveKey : LineButton::None,
                        .dimmed = !key.present,
                        .key = std::make_shared<KeyDefinition>(key.definition)};
        if (shown.name == "classname") {
            const EntityDefinition* known = definitions.find(formatValue(key.values.front()));
            shown.help = known != nullptr && !line.isMixed() ? known->help : "What kind of entity it is.";
            shown.choices = classesLike(level, definitions, entities.front());
        } else if (key.definition.role == KeyRole::Choice) {
            offerOptions(key.definition, shown, line.values);
        } else if (key.definition.role == KeyRole::Target && shown.type == FieldType::Text) {
            shown.choices = names.of(level, definitions);
            if (const std::string name = formatValue(key.values.front());
                !name.empty() && !std::ranges::binary_search(shown.choices, name)) {
                line.problem = "No entity is named " + toQString(name) + ".";
            }
        }
        line.field = std::make_shared<Field>(std::move(shown));
        line.saved = line.values.front();
        lines.push_back(std::move(line));
    }
    lines.push_back({.kind = LineKind::NewKey, .label = "Add a key…", .dimmed = true});
    return lines;
}

std::vector<DetailLine> linesOfFlags(const DetailLine& sum) {
    std::vector<DetailLine> lines;
    for (const KeyOption& option : sum.key->options) {
        const std::int64_t bits = flagBits(option.value);
        const auto set =
            std::ranges::count_if(sum.values, [&](const Value& each) { return (flagBits(each) & bits) == bits; });
        lines.push_back({.kind = LineKind::Flag,
                         .label = toQString(option.label),
                         .path = sum.path,
                         .key = sum.key,
                         .flag = bits,
                         .checked = set == 0 ? Qt::Unchecked
                                             : (set < std::ssize(sum.values) ? Qt::PartiallyChecked : Qt::Checked)});
    }
    return lines;
}

std::string valueOfChoice(const KeyDefinition& key, const std::string& text) {
    const auto found = std::ranges::find(key.options, text, labelledOption);
    return found != key.options.end() ? found->value : text;
}

} // namespace trichord
