#include "importers/project/scenario_references.h"

#include "core/base/text.h"
#include "core/model/rules.h"
#include "importers/tables/table_json.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace trichord {
namespace {

/// The keys that name a row in a scenario's actors, controls and expectations, each with its table.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kRowKeys{{{"ship", "ships"},
                                                                                 {"aircraft", "aircraft"},
                                                                                 {"robot", "robots"},
                                                                                 {"weapon", "launchers"},
                                                                                 {"launcher", "launchers"},
                                                                                 {"launchers", "launchers"},
                                                                                 {"projectile", "projectiles"},
                                                                                 {"ammo", "ammo"},
                                                                                 {"pickup", "pickups"}}};

Field referenceInto(std::string_view table) {
    return {.type = FieldType::Reference, .defaultValue = "", .table = std::string(table)};
}

/// A scenario's text, and a walk over each of its strings that names rows.
class ScenarioNames {
public:
    explicit ScenarioNames(const std::filesystem::path& path) : source(readText(path).value_or(DecodedText())) {
        document = parseJson(source.text, path.string(), &textEnds).value_or(JsonDocument());
    }

    /// The value conforms to the field. A list or a struct may have been written as one string.
    using Visitor = FunctionRef<void(const std::string& path, const Field& field, Value& value)>;

    void visit(Visitor visitor) const {
        const auto* root = document.root.getIf<ValueRecord>();
        if (root == nullptr || (findMember(*root, "actors") == nullptr && findMember(*root, "seconds") == nullptr)) {
            return;
        }
        for (const auto& [key, value] : *root) {
            if (equalsIgnoringCase(key, "rules")) {
                visitDescribed({.type = FieldType::Struct, .nested = &Rules::schema()}, value, key, visitor);
            } else if (!equalsIgnoringCase(key, "rows")) {
                visitByKey(value, key, visitor);
            } else if (const auto* lists = value.getIf<ValueRecord>()) {
                std::ranges::for_each(*lists, [&](const NamedValue& rows) { visitRows(rows, visitor); });
            }
        }
    }

    DecodedText source;
    JsonTextEnds textEnds;
    JsonDocument document;

private:
    static void visitRows(const NamedValue& rows, Visitor visitor) {
        const Table* table = defaultTables().table(rows.name);
        if (table == nullptr) {
            return;
        }
        // A row's own name refers to the project's row that it changes.
        Schema schema = table->schema();
        schema.fields.front().type = FieldType::Reference;
        schema.fields.front().table = table->name();
        const auto row = std::make_shared<Field>(Field{.type = FieldType::Struct, .nested = &schema});
        visitDescribed({.type = FieldType::List, .element = row}, rows.value, "rows." + rows.name, visitor);
    }

    static void visitDescribed(const Field& field, const Value& value, const std::string& path, Visitor visitor) {
        if (value.getIf<std::string>() != nullptr) {
            if (Result<Value> conforming = holdsReferences(field) ? conform(field, value) : fail("")) {
                visitor(path, field, *conforming);
            }
        } else if (const auto* list = value.getIf<ValueList>()) {
            for (std::size_t index = 0; index < list->size(); ++index) {
                visitDescribed(field.element ? *field.element : field, (*list)[index],
                               joinPath(path, std::to_string(index)), visitor);
            }
        } else if (const auto* record = value.getIf<ValueRecord>(); record != nullptr && field.nested != nullptr) {
            for (const NamedValue& member : *record) {
                if (const Field* inner = field.nested->find(member.name)) {
                    visitDescribed(*inner, member.value, joinPath(path, member.name), visitor);
                }
            }
        }
    }

    static void visitByKey(const Value& value, const std::string& path, Visitor visitor) {
        if (const auto* list = value.getIf<ValueList>()) {
            for (std::size_t index = 0; index < list->size(); ++index) {
                visitByKey((*list)[index], joinPath(path, std::to_string(index)), visitor);
            }
        } else if (const auto* record = value.getIf<ValueRecord>()) {
            for (const auto& [key, member] : *record) {
                for (const auto& [rowKey, table] : kRowKeys) {
                    if (equalsIgnoringCase(key, rowKey)) {
                        visitDescribed(referenceInto(table), member, joinPath(path, key), visitor);
                    }
                }
                visitByKey(member, joinPath(path, key), visitor);
            }
        }
    }
};

/// Where the string that ends before `end` begins: at the first quote back that no backslash precedes.
std::size_t startOfString(std::string_view text, std::size_t end) {
    std::size_t start = end - 1;
    do {
        start = text.rfind('"', start - 1);
    } while (text[start - 1] == '\\');
    return start;
}

} // namespace

std::vector<RowUse> usesInScenario(const std::filesystem::path& path) {
    const ScenarioNames names(path);
    std::vector<RowUse> uses;
    names.visit([&](const std::string& at, const Field& field, Value& value) {
        visitReferences(field, value, [&](const std::string&, const std::string& table, const std::string& row) {
            uses.push_back({.table = table, .row = row, .label = at, .place = names.document.placeOf(at)});
        });
    });
    return uses;
}

std::optional<Result<std::string>> renameInScenario(const std::filesystem::path& path, const NameChanges& changes) {
    const ScenarioNames names(path);
    std::map<std::size_t, std::string, std::greater<>> replacements;
    std::map<std::pair<std::string, std::string>, int> ownRows;
    std::optional<Diagnostic> clash;
    names.visit([&](const std::string& at, const Field& field, Value& value) {
        bool changed = false;
        visitReferences(field, value, [&](const std::string&, const std::string& table, std::string& row) {
            changed = changes.apply(table, row) || changed;
            if (field.name == "Name" && ++ownRows[{table, lowercase(row)}] > 1) {
                clash = {Severity::Error,
                         fmt::format("this scenario has its own row \"{}\" in {}; rename one of the two", row, table),
                         names.document.placeOf(at)};
            }
        });
        if (const auto end = names.textEnds.find(lowercase(at)); changed && end != names.textEnds.end()) {
            replacements[end->second] = formatJson(formatValue(value), "");
        }
    });
    if (replacements.empty()) {
        return std::nullopt;
    }
    if (clash) {
        return fail(*clash);
    }
    std::string text = names.source.text;
    for (const auto& [end, replacement] : replacements) {
        const std::size_t start = startOfString(text, end);
        text.replace(start, end - start, replacement);
    }
    return encodeText(std::move(text), names.source.encoding);
}

} // namespace trichord
