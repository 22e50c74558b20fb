#include "core/compile/level_export.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/model/hierarchy.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <unordered_map>

namespace trichord {
namespace {

/// Far past any brush, since an entity may stand on terrain.
constexpr double kFurthestEntity = 1e9;

bool isEditorKey(const Property& property) {
    return property.key.starts_with("_tb_");
}

class Exporter {
public:
    Exporter(const Level& level, Diagnostics& diagnostics)
        : m_level(level), m_diagnostics(diagnostics), m_hierarchy(level), m_worldspawn(level.worldspawn()) {}

    ExportedLevel run() && {
        m_level.brushes.forEach([&](BrushId id, const Brush& brush) {
            m_brushes[brush.owner.value].push_back({id, &brush});
        });
        addWorldspawn();
        m_level.entities.forEach([&](EntityId id, const Entity& entity) {
            if (!m_hierarchy.inherits(id, kLayerOmitted)) {
                addEntity(id, entity);
            }
        });
        std::ranges::stable_sort(m_worldParts, {}, &WorldPart::order);
        for (const WorldPart& part : m_worldParts) {
            m_result.models.front().brushes.insert(m_result.models.front().brushes.end(), part.brushes.begin(),
                                                   part.brushes.end());
        }
        return std::move(m_result);
    }

private:
    struct WorldPart {
        double order = 0;
        std::vector<SourceBrush> brushes;
    };

    void report(EntityId id, Severity severity, std::string message) {
        m_diagnostics.push_back(aboutEntity(m_level, id, severity, std::move(message)));
    }

    Entity& publish(EntityId id, const Entity& entity) {
        Entity& copy = m_result.entities.emplace_back(id, entity).second;
        std::erase_if(copy.properties, isEditorKey);
        return copy;
    }

    void addWorldspawn() {
        m_result.models.push_back({.entity = m_worldspawn});
        m_result.brushKeys.emplace_back();
        m_keySets[""] = 0;
        if (!m_worldspawn) {
            publish({}, {.properties = {{"classname", "worldspawn"}}});
            report({}, Severity::Warning, "the level has no worldspawn entity; an empty one stands in for it");
            return;
        }
        const Entity& entity = *m_level.entities.find(m_worldspawn);
        publish(m_worldspawn, entity).set("classname", "worldspawn");
        const std::string background = lowercase(trimmed(entity.get("_background")));
        m_result.solidBackground = background == "solid";
        if (!m_result.solidBackground && !background.empty() && background != "empty") {
            report(m_worldspawn, Severity::Error,
                   fmt::format("_background is \"{}\"; it must be solid or empty", background));
        }
    }

    std::uint32_t keysOf(const Entity& entity) {
        // The first entity with these keys is the one that messages name.
        Entity keys{.source = {.line = entity.source.line}};
        std::string signature;
        for (const Property& property : entity.properties) {
            if (property.key.starts_with('_') && !isEditorKey(property)) {
                keys.properties.push_back(property);
                signature.append(property.key).append("\n").append(property.value).append("\n");
            }
        }
        const auto [at, added] = m_keySets.emplace(signature, m_result.brushKeys.size());
        if (added) {
            m_result.brushKeys.push_back(std::move(keys));
        }
        return at->second;
    }

    void addEntity(EntityId id, const Entity& entity) {
        const BrushClass brushClass = brushClassOf(entity);
        std::vector<SourceBrush> brushes = std::move(m_brushes[id.value]);
        if (entity.number("_omitbrushes").value_or(0) != 0) {
            brushes.clear();
        }
        const std::uint32_t keys = brushes.empty() ? 0 : keysOf(entity);
        parallelRuns(brushes.size(), 512, [&](std::size_t begin, std::size_t end) {
            for (SourceBrush& brush : std::span(brushes).subspan(begin, end - begin)) {
                brush.material = materialOf(*brush.brush, brushClass);
                brush.keys = keys;
            }
        });
        if (brushClass.world) {
            addWorldPart(id, entity, std::move(brushes));
        } else if (!brushes.empty()) {
            addModel(id, entity, std::move(brushes));
        } else {
            addPointEntity(id, entity);
        }
    }

    void addWorldPart(EntityId id, const Entity& entity, std::vector<SourceBrush> brushes) {
        std::erase_if(brushes, [&](const SourceBrush& brush) {
            if (brush.material.kind == BrushKind::Origin) {
                m_diagnostics.push_back(aboutBrush(m_level, brush.id, Severity::Warning,
                                                   "origin brush skipped: only a brush entity can have one"));
            }
            return brush.material.kind == BrushKind::Origin;
        });
        WorldPart& part = m_worldParts.emplace_back(WorldPart{.brushes = std::move(brushes)});
        if (!equalsIgnoringCase(entity.classname(), "csg_brush")) {
            part.order = csgOrderOf(entity).value_or(0);
            return;
        }
        const std::string operation = lowercase(trimmed(entity.get("operation")));
        if (!operation.empty() && operation != "add" && operation != "subtract") {
            report(id, Severity::Error, fmt::format("operation is \"{}\"; it must be add or subtract", operation));
        }
        for (SourceBrush& brush : part.brushes) {
            brush.subtracts = operation == "subtract";
        }
        const auto order = entity.get("order").empty() ? 0 : entity.number("order");
        if (!order || *order != std::floor(*order)) {
            report(id, Severity::Error, fmt::format("order is \"{}\"; it must be a whole number", entity.get("order")));
        }
        part.order = order.value_or(0);
    }

    [[nodiscard]] std::optional<Vec3> positionOfTarget(const Entity& entity) const {
        std::optional<Vec3> position;
        m_level.entities.forEach([&](EntityId, const Entity& other) {
            if (!position && !entity.get("target").empty() && other.get("targetname") == entity.get("target")) {
                position = other.vector("origin");
            }
        });
        return position;
    }

    void addModel(EntityId id, const Entity& entity, std::vector<SourceBrush> brushes) {
        Box pivot;
        std::erase_if(brushes, [&](const SourceBrush& brush) {
            if (brush.material.kind == BrushKind::Origin) {
                for (const std::vector<Vec3>& polygon : brushPolygons(*brush.brush)) {
                    pivot.add(boundsOf(polygon));
                }
            }
            if (brush.material.kind == BrushKind::Hint) {
                m_diagnostics.push_back(
                    aboutBrush(m_level, brush.id, Severity::Warning,
                               "hint or zoneportal brush skipped: it has no effect in a brush entity"));
            }
            return brush.material.kind <= BrushKind::Hint;
        });
        // Hipnotic's rotating entities turn about the entity that they target.
        const bool rotates = pivot.empty() && entity.classname().starts_with("rotate_");
        const std::optional<Vec3> origin =
            rotates ? positionOfTarget(entity) : (pivot.empty() ? std::nullopt : std::optional(pivot.centre()));

        Entity& published = publish(id, entity);
        published.set("model", "*" + std::to_string(m_result.models.size()));
        if (origin) {
            published.set("origin", formatVector(*origin));
        } else if (rotates) {
            report(id, Severity::Warning, "this entity turns about its target, but no entity has that targetname");
        }
        m_result.models.push_back({id, origin.value_or(Vec3(0)), rotates, std::move(brushes)});
    }

    void addPointEntity(EntityId id, const Entity& entity) {
        const std::optional<Vec3> origin = entity.vector("origin");
        if (origin && glm::length(*origin) > kFurthestEntity) {
            report(id, Severity::Warning,
                   fmt::format("{} skipped: it is more than {:.0f} units from the origin", entity.classname(),
                               kFurthestEntity));
            return;
        }
        publish(id, entity);
        if (!origin && !entity.get("origin").empty()) {
            report(id, Severity::Warning, fmt::format("origin \"{}\" is not three numbers", entity.get("origin")));
        }
        if (origin && entity.number("_nofill").value_or(0) == 0) {
            const bool placed = *origin != Vec3(0) || entity.classname().starts_with("info_player_");
            m_result.occupants.push_back({id, *origin, placed});
        }
    }

    const Level& m_level;
    Diagnostics& m_diagnostics;
    Hierarchy m_hierarchy;
    EntityId m_worldspawn;
    std::unordered_map<std::uint32_t, std::vector<SourceBrush>> m_brushes;
    std::map<std::string, std::uint32_t> m_keySets;
    std::vector<WorldPart> m_worldParts;
    ExportedLevel m_result;
};

} // namespace

ExportedLevel exportLevel(const Level& level, Diagnostics& diagnostics) {
    return Exporter(level, diagnostics).run();
}

Diagnostic aboutEntity(const Level& level, EntityId id, Severity severity, std::string message) {
    const Entity* entity = level.entities.find(id);
    return {severity, std::move(message), {level.file, entity != nullptr ? entity->source.line : 0}, id.value};
}

Diagnostic aboutBrush(const Level& level, BrushId id, Severity severity, std::string message) {
    const Brush* found = level.brushes.find(id);
    if (found == nullptr) {
        return {severity, std::move(message), {level.file}};
    }
    const Brush& brush = *found;
    return {severity, std::move(message), {level.file, brush.source.line}, brush.owner.value, id.value};
}

} // namespace trichord
