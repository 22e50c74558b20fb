#include "importers/unreal/data_tables.h"

#include "core/base/text.h"
#include "core/model/entity_classes.h"
#include "core/model/table_columns.h"
#include "core/schema/cell_text.h"
#include "importers/json/json.h"
#include "importers/t3d/t3d_conventions.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr std::string_view kProperty = "    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = \"Trichord\")\n";

char upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// Unreal ignores case in names, and with a capital none is a keyword.
std::string identifierOf(std::string name) {
    const bool letter = upper(name[0]) >= 'A' && upper(name[0]) <= 'Z';
    const bool reserved = equalsIgnoringCase(name, "true") || equalsIgnoringCase(name, "false");
    name.insert(0, letter && !reserved ? "" : "N");
    name[0] = upper(name[0]);
    return name;
}

/// Distinct identifiers, in order.
std::vector<std::string> identifiersOf(std::span<const std::string> names) {
    std::set<std::string> taken;
    std::vector<std::string> identifiers;
    for (const std::string& name : names) {
        const std::string stem = identifierOf(AssetNames().of(name));
        std::string identifier = stem;
        for (int number = 2; !taken.insert(lowercase(identifier)).second; ++number) {
            identifier = fmt::format("{}_{}", stem, number);
        }
        identifiers.push_back(identifier);
    }
    return identifiers;
}

std::vector<std::string> identifiersOf(std::span<const Field> fields) {
    std::vector<std::string> names;
    std::ranges::transform(fields, std::back_inserter(names), &Field::name);
    return identifiersOf(names);
}

std::string headerOf(const std::string& stem, const std::string& types) {
    return fmt::format("// Written by Trichord. The next export replaces this file.\n"
                       "#pragma once\n\n#include \"CoreMinimal.h\"\n#include \"Engine/DataTable.h\"\n"
                       "#include \"Trichord{}Row.generated.h\"\n{}",
                       stem, types);
}

std::string structOf(const std::string& name, bool isRow, const std::string& members) {
    return fmt::format("\nUSTRUCT(BlueprintType)\nstruct {}{}\n{{\n    GENERATED_BODY()\n{}}};\n", name,
                       isRow ? " : public FTableRowBase" : "", members);
}

ValueRecord vectorRecord(const Vec3& vector) {
    return {{"X", vector.x}, {"Y", vector.y}, {"Z", vector.z}};
}

/// Unreal has no list of lists, so the inner ones are text.
bool isListOfLists(const Field& field) {
    return field.type == FieldType::List && field.element->type == FieldType::List;
}

/// Declares each type before the one that uses it.
class TypeWriter {
public:
    void addStruct(const std::string& name, std::span<const Field> fields, bool isRow) {
        const std::vector<std::string> identifiers = identifiersOf(fields);
        std::string members;
        for (std::size_t index = isRow ? 1 : 0; index < fields.size(); ++index) {
            const Field& field = fields[index];
            std::string note(trimmed(field.help + (field.unit.empty() ? "" : " Unit: " + field.unit + '.')));
            std::ranges::replace(note, '*', 'x');
            const std::string type = typeOf(field, name + dataTableStemOf(identifiers[index]));
            members += fmt::format("\n{}{}    {} {}{};\n", note.empty() ? "" : "    /** " + note + " */\n", kProperty,
                                   type, identifiers[index], initialiserOf(field, type));
        }
        text += structOf(fmt::format("F{}{}", name, isRow ? "Row" : ""), isRow, members);
    }

    std::string text;

private:
    std::string typeOf(const Field& field, const std::string& name) {
        switch (field.type) {
        case FieldType::Bool:
            return "bool";
        case FieldType::Integer:
            return "int64";
        case FieldType::Number:
            return "double";
        case FieldType::Vector:
            return "FVector";
        case FieldType::Reference:
            return "FName";
        case FieldType::Enum:
            text += fmt::format("\nUENUM(BlueprintType)\nenum class E{}Choice : uint8\n{{\n    {}\n}};\n", name,
                                fmt::join(identifiersOf(field.choices), ",\n    "));
            return fmt::format("E{}Choice", name);
        case FieldType::List:
            return fmt::format("TArray<{}>", isListOfLists(field) ? "FString" : typeOf(*field.element, name));
        case FieldType::Struct:
            addStruct(name, field.nested->fields, false);
            return 'F' + name;
        case FieldType::Text:
            break;
        }
        return "FString";
    }

    /// Unreal wants every member set. The rows hold every value, so these are not the table's defaults.
    static std::string initialiserOf(const Field& field, const std::string& type) {
        if (field.type == FieldType::Enum) {
            return fmt::format(" = {}::{}", type, identifiersOf(field.choices).front());
        }
        if (field.type == FieldType::Bool || field.type == FieldType::Vector) {
            return field.type == FieldType::Bool ? " = false" : " = FVector::ZeroVector";
        }
        return field.type == FieldType::Integer || field.type == FieldType::Number ? " = 0" : "";
    }
};

class RowWriter {
public:
    ValueRecord recordOf(std::span<const Field> fields, const std::function<Value(std::size_t)>& valueAt) {
        const auto [names, added] = m_identifiers.try_emplace(fields.data());
        if (added) {
            names->second = identifiersOf(fields);
        }
        ValueRecord record;
        for (std::size_t index = 0; index < fields.size(); ++index) {
            const std::string& identifier = names->second[index];
            if (const Value value = valueAt(index); value != Value()) {
                record.push_back({equalsIgnoringCase(identifier, fields[index].name) ? fields[index].name : identifier,
                                  valueOf(fields[index], value)});
            }
        }
        return record;
    }

    Tally lost;

private:
    Value valueOf(const Field& field, const Value& value) {
        if (field.type == FieldType::Vector && value.getIf<Vec3>() != nullptr) {
            return vectorRecord(value.as<Vec3>());
        }
        if (field.type == FieldType::Enum) {
            const auto choice = std::ranges::find(field.choices, formatValue(value));
            const std::string name =
                choice != field.choices.end() ? identifiersOf(field.choices)[choice - field.choices.begin()] : "";
            return name.empty() || equalsIgnoringCase(name, *choice) ? value : name;
        }
        if (field.type == FieldType::List) {
            ValueList items;
            for (const Value& item : value.as<ValueList>()) {
                items.push_back(isListOfLists(field) ? Value(formatUnrealText(item)) : valueOf(*field.element, item));
            }
            return items;
        }
        if (field.type == FieldType::Struct) {
            const auto& members = value.as<ValueRecord>();
            for (const NamedValue& member : members) {
                if (field.nested->find(member.name) == nullptr) {
                    lost.add(member.name);
                }
            }
            return recordOf(field.nested->fields, [&](std::size_t index) {
                const Value* member = findMember(members, field.nested->fields[index].name);
                return member != nullptr ? *member : Value();
            });
        }
        return field.type == FieldType::Text && value.getIf<std::string>() == nullptr ? formatUnrealText(value) : value;
    }

    std::map<const Field*, std::vector<std::string>> m_identifiers;
};

ValueRecord rowHandleOf(const Entity& entity, const Tables& tables) {
    const EntityClass* known = findEntityClass(entity.classname());
    for (const Field& field : known != nullptr ? std::span(known->fields) : std::span<const Field>()) {
        const Table* table = field.type == FieldType::Reference ? tables.table(field.table) : nullptr;
        std::string row = table != nullptr ? formatValue(entityValue(entity, field).value_or("")) : "";
        // A robot that names no row is the first robot, and likewise for other such classes.
        if (row.empty() && table != nullptr && table->size() > 0 && field.name == known->name) {
            row = table->rows().front()->name;
        }
        if (!row.empty()) {
            return {{"DataTable", fmt::format("/Script/Engine.DataTable'/Game/Trichord/Tables/DT_{0}.DT_{0}'",
                                              dataTableStemOf(field.table))},
                    {"RowName", row}};
        }
    }
    return {{"DataTable", "None"}, {"RowName", "None"}};
}

} // namespace

std::string dataTableStemOf(std::string_view table) {
    std::string stem;
    bool capital = true;
    for (const char letter : identifierOf(AssetNames().of(table))) {
        if (letter != '_') {
            stem += capital ? upper(letter) : letter;
        }
        capital = letter == '_';
    }
    return stem;
}

DataTableFiles dataTableOf(const Table& table, const std::string& stem, Diagnostics& diagnostics) {
    std::vector<Field> fields;
    for (const TableColumn& column : columnsOf(table)) {
        if (column.kind != ColumnKind::Computed) {
            fields.push_back(*column.field);
        }
    }
    TypeWriter types;
    types.addStruct("Trichord" + stem, fields, true);
    RowWriter writer;
    ValueList rows;
    for (const Table::RowPointer& row : table.rows()) {
        rows.emplace_back(writer.recordOf(fields, [&](std::size_t index) {
            if (index < table.schema().fields.size()) {
                return fields[index].get(fields[index], row.get());
            }
            const Value* own = ownValue(*row, fields[index].name);
            return own != nullptr ? *own : Value();
        }));
    }
    const std::vector<std::string> identifiers = identifiersOf(fields);
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (!equalsIgnoringCase(identifiers[index], fields[index].name)) {
            diagnostics.push_back({Severity::Info, fmt::format("{}: the column \"{}\" is {} in Unreal", table.name(),
                                                               fields[index].name, identifiers[index])});
        }
    }
    writer.lost.report(Severity::Warning, table.name() + ": these unknown members of structs were left out", {},
                       diagnostics);
    return {stem, formatJson(rows), headerOf(stem, types.text)};
}

DataTableFiles entityTableOf(std::span<const MeshMarker> markers, const Tables& tables, double centimetresPerUnit) {
    ValueList rows;
    for (const MeshMarker& marker : markers) {
        rows.emplace_back(ValueRecord{
            {"Name", marker.name},
            {"Classname", std::string(marker.entity.classname())},
            {"Location", vectorRecord(t3d::otherHanded(marker.position) * centimetresPerUnit)},
            {"Rotation",
             ValueRecord{{"Pitch", marker.angles.pitch}, {"Yaw", 0 - marker.angles.yaw}, {"Roll", marker.angles.roll}}},
            {"Row", rowHandleOf(marker.entity, tables)},
            {"Zone", marker.zone},
            {"Keys", keysAsRecord(marker.entity)}});
    }
    std::string members;
    for (const char* member :
         {"FString Classname", "FVector Location = FVector::ZeroVector", "FRotator Rotation = FRotator::ZeroRotator",
          "FDataTableRowHandle Row", "FString Zone", "TMap<FString, FString> Keys"}) {
        members += fmt::format("\n{}    {};\n", kProperty, member);
    }
    return {"Entities", formatJson(rows), headerOf("Entities", structOf("FTrichordEntitiesRow", true, members))};
}

} // namespace trichord
