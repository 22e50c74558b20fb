#include "core/sim/placed_models.h"

#include "core/base/text.h"
#include "core/model/aircraft_figures.h"
#include "core/model/project_settings.h"
#include "core/model/prop.h"
#include "core/sim/aircraft/aircraft_models.h"

#include <map>

namespace trichord {
namespace {

bool hasModelField(const Table& table) {
    const Field* field = table.schema().find("model");
    return field != nullptr && field->nested == &ModelUse::schema();
}

ModelUse modelUseAt(const Table& table, std::size_t row) {
    ModelUse use;
    static_cast<void>(applyRecord(ModelUse::schema(), &use, table.get(row, "model")->as<ValueRecord>()));
    return use;
}

std::string_view fallbackOf(const Table& table) {
    static const std::map<std::string_view, std::string_view> kFallbacks{{ShipRow::kTable, "builtin:ship"},
                                                                         {AircraftRow::kTable, kUsualAircraftModel},
                                                                         {RobotRow::kTable, "builtin:drone"},
                                                                         {LauncherRow::kTable, "builtin:blaster"},
                                                                         {ProjectileRow::kTable, "builtin:rocket"}};
    const auto found = kFallbacks.find(table.name());
    return found != kFallbacks.end() ? found->second : "builtin:orb";
}

/// The table and the row that an entity stands for; no table if it stands for none.
std::pair<std::string_view, std::string_view> rowOfEntity(const Rules& rules, const Entity& entity) {
    if (entity.classname().starts_with("info_player_")) {
        const std::string_view aircraft = trimmed(entity.get("aircraft"));
        if (!aircraft.empty()) {
            return {AircraftRow::kTable, aircraft};
        }
        return {ShipRow::kTable, rules.playerShip.name};
    }
    if (const EntityClass* known = findEntityClass(entity.classname())) {
        // As the key `robot` does for the class `robot`.
        if (const Field* key = known->find(known->name); key != nullptr && key->type == FieldType::Reference) {
            return {key->table, entity.get(key->name)};
        }
    }
    if (const RobotClass* mapping = rules.robotClassOf(entity.classname())) {
        return {RobotRow::kTable, mapping->robot.name};
    }
    return {};
}

} // namespace

std::optional<ModelInstance> modelOfRow(const Project& project, const Table& table, std::size_t row) {
    if (!hasModelField(table) || row >= table.size()) {
        return std::nullopt;
    }
    const Rules& rules = project.settings->rules;
    const bool isShot = table.name() == ProjectileRow::kTable;
    const GameUnits units = isShot ? static_cast<const ProjectileRow&>(*table.rows()[row]).units : GameUnits::Descent;
    const Result<Value> size = table.get(row, "size");
    double radius = size ? size->as<double>() * rules.scaleOf(units) : kLauncherRadius;
    if (table.name() == AircraftRow::kTable) {
        radius = hullRadiusOf(static_cast<const AircraftRow&>(*table.rows()[row])) * rules.mesaScale;
    }
    return ModelInstance{.use = std::make_shared<ModelUse>(modelUseAt(table, row)),
                         .fallback = fallbackOf(table),
                         .radius = radius,
                         .color = table.get(row, "color").value_or(Vec3(0.55, 0.65, 0.8)).as<Vec3>()};
}

std::vector<PlacedModel> placedModels(const Project& project) {
    std::vector<PlacedModel> placed;
    std::map<std::pair<std::string_view, std::string_view>, std::optional<ModelInstance>> rows;
    project.level.entities.forEach([&](EntityId id, const Entity& entity) {
        const std::optional<Vec3> origin = entity.vector("origin");
        if (!origin) {
            return;
        }
        if (const std::optional<Prop> prop = propOf(entity)) {
            placed.push_back(
                {{.use = std::make_shared<ModelUse>(prop->model), .radius = prop->size, .color = prop->color},
                 id,
                 true});
        } else {
            const auto [known, isNew] = rows.try_emplace(rowOfEntity(project.settings->rules, entity));
            const auto& [tableName, rowName] = known->first;
            if (const Table* table = isNew ? project.tables.table(tableName) : nullptr) {
                known->second =
                    modelOfRow(project, *table, rowName.empty() ? 0 : table->indexOf(rowName).value_or(table->size()));
            }
            if (!known->second) {
                return;
            }
            placed.push_back({*known->second, id});
        }
        const double yaw = entity.number("angle").value_or(entity.vector("angles").value_or(Vec3(0)).y);
        placed.back().pose = {*origin, Orientation::fromAngles(yaw)};
    });
    std::ranges::sort(placed, {}, &PlacedModel::entity);
    return placed;
}

std::vector<ModelReference> modelReferences(const Project& project) {
    std::vector<ModelReference> references;
    for (const Table& table : project.tables.all()) {
        for (std::size_t row = 0; row < table.size() && hasModelField(table); ++row) {
            references.push_back({modelUseAt(table, row), table.name(), table.rows()[row]->name});
        }
    }
    project.level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (const std::optional<Prop> prop = propOf(entity)) {
            references.push_back({.use = prop->model, .entity = id, .place = {project.level.file, entity.source.line}});
        }
    });
    std::erase_if(references, [](const ModelReference& each) { return trimmed(each.use.file).empty(); });
    return references;
}

} // namespace trichord
