#include "core/model/project.h"

#include "core/model/entity_classes.h"
#include "core/schema/describe.h"

#include <fmt/format.h>

namespace trichord {
namespace {

FieldInfo pathInfo(std::string help) {
    return {.help = std::move(help), .hint = FieldHint::Path};
}

void validateEntity(const Project& project, EntityId id, const Entity& entity, Diagnostics& diagnostics) {
    const EntityClass* entityClass = findEntityClass(entity.classname());
    if (entityClass == nullptr) {
        return;
    }
    const auto warn = [&](const std::string& message) {
        diagnostics.push_back({Severity::Warning, fmt::format("{}: {}", entity.classname(), message),
                               Place{project.level.file, entity.source.line}, id.value});
    };
    for (const Field& field : entityClass->fields) {
        const auto value = entityValue(entity, field);
        const std::string_view text = entity.get(field.name);
        if (!value) {
            warn(value.error().message);
        } else if (field.type == FieldType::Reference && !text.empty() && !project.tables.findRow(field.table, text)) {
            warn(describeMissingRow(project.tables, field.table, text));
        }
    }
}

} // namespace

const Schema& ProjectSettings::schema() {
    using S = ProjectSettings;
    static const Schema kSchema = describeStruct<S>(
        "project", "A project's files and rules. Paths are relative to the project's folder.",
        {
            field<&S::level>("level", pathInfo("The level that opens with the project.")),
            field<&S::tableFiles>("tables", pathInfo("Table files. A file's name says which table it holds.")),
            field<&S::texturePaths>("texture_paths", pathInfo("WAD files, and folders to search for them.")),
            field<&S::fgdPaths>("fgd_paths", pathInfo("Entity definition files.")),
            field<&S::palette>("palette", pathInfo("A game's palette, to use in place of ours.")),
            field<&S::rules>("rules", {.help = "How levels and tables are played."}),
        });
    return kSchema;
}

Diagnostics validate(const Project& project) {
    Diagnostics diagnostics;
    for (const TableProblem& problem : validate(project.tables)) {
        diagnostics.push_back({Severity::Error, problem.message});
    }
    ValueRecord rules = toRecord(Rules::schema(), &project.settings->rules);
    visitReferences(
        Rules::schema(), rules, [&](const std::string& path, const std::string& table, const std::string& row) {
            if (!project.tables.findRow(table, row)) {
                diagnostics.push_back({Severity::Error, fmt::format("rules.{}: {}", path,
                                                                    describeMissingRow(project.tables, table, row))});
            }
        });
    project.level.entities.forEach(
        [&](EntityId id, const Entity& entity) { validateEntity(project, id, entity, diagnostics); });
    return diagnostics;
}

} // namespace trichord
