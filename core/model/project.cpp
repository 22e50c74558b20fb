#include "core/model/project.h"

#include "core/model/entity_classes.h"
#include "core/model/project_settings.h"

#include <fmt/format.h>

namespace trichord {
namespace {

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

std::shared_ptr<const ProjectSettings> defaultSettings() {
    return std::make_shared<ProjectSettings>();
}

Diagnostics validate(const Project& project) {
    Diagnostics diagnostics;
    for (const TableProblem& problem : validate(project.tables)) {
        diagnostics.push_back({problem.severity, problem.message});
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
