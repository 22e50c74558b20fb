#include "importers/t3d/t3d_writer.h"

#include "core/authoring/brush_shape.h"
#include "core/base/text.h"
#include "core/compile/csg/carve.h"
#include "importers/t3d/t3d_conventions.h"
#include "importers/t3d/t3d_lights.h"
#include "importers/t3d/t3d_text.h"
#include "importers/text/encoding.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

double byteOf(double value) {
    return std::clamp(std::round(value), 0.0, 255.0) + 0.0;
}

std::vector<Property> keysExcept(Entity entity, std::initializer_list<std::string_view> carried) {
    for (const std::string_view key : carried) {
        entity.erase(key);
    }
    return std::move(entity.properties);
}

/// One face makes a brush a liquid or a clip brush here, but T3D keeps no order of faces.
Brush withOneFilling(Brush brush) {
    const auto first = std::ranges::find_if(
        brush.faces, [](const BrushFace& face) { return roleOfTexture(face.texture) != TextureRole::Skip; });
    const std::string filling = first != brush.faces.end() ? first->texture : "skip";
    for (BrushFace& face : brush.faces) {
        face.texture = roleOfTexture(face.texture) == TextureRole::Plain ? filling : face.texture;
    }
    return brush;
}

class T3dWriter {
public:
    T3dWriter(const Level& level, const TextureSet& textures, const T3dOptions& options, Diagnostics& diagnostics)
        : m_level(level), m_options(options), m_modern(options.dialect == T3dDialect::Unreal5),
          m_diagnostics(diagnostics), m_exported(exportLevel(level, diagnostics)),
          m_text(options, textures, textureAssetNames(level)) {}

    std::string write() && {
        if (m_options.wholeLevel) {
            addPreamble();
        }
        addWorld();
        std::map<EntityId, const ModelSource*> models;
        for (const ModelSource& model : m_exported.models) {
            models[model.entity] = &model;
        }
        for (const auto& [id, entity] : std::span(m_exported.entities).subspan(1)) {
            models.contains(id) ? addBrushEntity(*models[id]) : addPointEntity(exportedNameOf(id, entity), entity);
        }
        reportLosses(models);
        return std::move(m_text).finish(m_level.file, m_diagnostics);
    }

private:
    void addPreamble() {
        const Entity& world = m_exported.entities.front().second;
        if (!m_modern) {
            m_text.addActor({"LevelInfo", "LevelInfo0", {}, {}, {"Title=" + t3dQuoted(world.get("message"))}});
        }
        m_text.addBuilderBrush();
        if (m_exported.solidBackground == m_modern) {
            addBackground();
        }
        const std::optional<Entity> sun = m_modern ? sunOf(world) : std::nullopt;
        if (sun) {
            addPointEntity("Sun", *sun);
        }
        for (const Property& key :
             keysExcept(world, {"classname", "mapversion", "_background", m_modern ? "" : "message"})) {
            if (!sun || (key.key != "_sunlight" && key.key != "_sunlight_color" && key.key != "_sunlight_mangle")) {
                m_lostKeys.add("worldspawn." + key.key);
            }
        }
    }

    /// Classic worlds start solid and modern ones empty, so one block makes up the difference.
    void addBackground() {
        Box bounds;
        for (const ModelSource& model : m_exported.models) {
            for (const SourceBrush& brush : model.brushes) {
                bounds.add(shapeOf(*brush.brush).bounds);
            }
        }
        for (const Occupant& occupant : m_exported.occupants) {
            bounds.add(occupant.position);
        }
        if (!bounds.empty()) {
            const Box block = Box{glm::floor(bounds.min), glm::ceil(bounds.max)}.grown(kBackgroundMargin);
            m_text.addBrush({.className = "Brush",
                             .name = std::string(t3d::kBackgroundActor),
                             .properties = {operationLine(!m_modern)},
                             .folder = "Geometry"},
                            boxBrush({}, block, m_modern ? "skip" : "sky"));
        }
    }

    [[nodiscard]] std::string operationLine(bool subtracts) const {
        return fmt::format("{}_{}", m_modern ? "BrushType=Brush" : "CsgOper=CSG", subtracts ? "Subtract" : "Add");
    }

    void addBrush(T3dActorText actor, const SourceBrush& source) {
        actor.name += fmt::format("_{}", source.id.value);
        const bool mixed = source.material.carvable() || source.subtracts;
        if (!m_text.addBrush(std::move(actor), mixed ? *source.brush : withOneFilling(*source.brush))) {
            m_diagnostics.push_back(
                aboutBrush(m_level, source.id, Severity::Warning, "this brush encloses no space, and was left out"));
        }
    }

    void addWorld() {
        const std::vector<SourceBrush>& brushes = m_exported.models.front().brushes;
        auto subtractionsLeft = std::ranges::count_if(brushes, &SourceBrush::subtracts);
        for (const SourceBrush& brush : brushes) {
            subtractionsLeft -= brush.subtracts ? 1 : 0;
            const BrushKind kind = brush.subtracts ? BrushKind::Solid : brush.material.kind;
            T3dActorText actor{.className = "Brush", .name = "Brush", .folder = "Geometry"};
            std::uint32_t flags = 0;
            if (m_modern && kind == BrushKind::Hint) {
                m_lostBrushes.add("hints and zone portals");
                continue;
            }
            if (m_modern && (kind == BrushKind::Clip || kind == BrushKind::Liquid)) {
                actor.className = kind == BrushKind::Clip ? "BlockingVolume" : "PhysicsVolume";
                actor.name = kind == BrushKind::Clip ? "Clip" : "Liquid";
                actor.folder = "Volumes";
                if (kind == BrushKind::Liquid) {
                    actor.properties.emplace_back("bWaterVolume=True");
                }
            } else if (kind == BrushKind::Clip) {
                flags = t3d::kInvisible | t3d::kSemisolid;
            } else if (kind <= BrushKind::Liquid) {
                flags = t3d::kNonSolid;
            } else if (!brush.subtracts && !brush.material.structural && subtractionsLeft == 0) {
                // Unreal adds semisolids after everything else, so one that is carved must stay solid.
                flags = t3d::kSemisolid;
            }
            actor.properties.push_back(operationLine(brush.subtracts));
            if (flags != 0) {
                actor.properties.push_back(fmt::format("PolyFlags={}", flags));
            }
            carryOwnerKeys(actor, *brush.brush);
            addBrush(std::move(actor), brush);
        }
    }

    /// Those of a `csg_brush`, a `func_detail` or the like, which dissolves into its brushes.
    void carryOwnerKeys(T3dActorText& actor, const Brush& brush) {
        const Entity& owner = *m_level.entities.find(brush.owner);
        if (owner.classname() == "worldspawn" || !owner.get("_tb_type").empty()) {
            return;
        }
        std::vector<Property> keys = keysExcept(owner, {"classname", "operation", "order"});
        const bool carried = m_modern && actor.className == "Brush";
        std::erase_if(keys, [&](const Property& key) {
            return key.key.starts_with("_tb_") && (carried || key.key != "_tb_name");
        });
        if (carried) {
            actor.label = owner.get(owner.get("targetname").empty() ? "_tb_name" : "targetname");
            actor.tags = std::move(keys);
        } else if (m_listedOwners.insert(brush.owner).second) {
            for (const Property& key : keys) {
                m_lostKeys.add(fmt::format("{}.{}", owner.classname(), key.key));
            }
        }
    }

    void addBrushEntity(const ModelSource& model) {
        const Entity& entity = *m_level.entities.find(model.entity);
        if (!m_modern && isTrigger(entity)) {
            m_lostEntities.add(entity.classname());
            return;
        }
        const bool passable = isTrigger(entity) || entity.classname() == "func_illusionary";
        T3dActorText actor{.className = !m_modern ? "Mover" : (passable ? "TriggerVolume" : "BlockingVolume"),
                           .name = exportedNameOf(model.entity, entity),
                           .folder = isTrigger(entity) ? "Triggers" : "Movers",
                           .tags = entity.properties};
        std::erase_if(actor.tags, [](const Property& key) { return key.key.starts_with("_tb_"); });
        actor.tags.push_back({std::string(t3d::kEntityTag), actor.name});
        m_stillEntities.add(entity.classname());
        for (const SourceBrush& brush : model.brushes) {
            addBrush(actor, brush);
        }
    }

    void addPointEntity(const std::string& name, const Entity& entity) {
        T3dActorText actor{.className = "TargetPoint",
                           .name = name,
                           .position = entity.vector("origin").value_or(Vec3(0)),
                           .angles = anglesOf(entity, m_level),
                           .componentClass = "SceneComponent",
                           .componentName = "SceneComp",
                           .folder = "Entities",
                           .tags = keysExcept(entity, {"origin", "angle", "angles", "mangle"})};
        const std::optional<ExportedLight> light = lightOf(entity);
        if (light && light->brightness > 0 && (m_modern || !light->sun)) {
            m_modern ? makeModernLight(actor, *light) : makeClassicLight(actor, *light);
            actor.tags = keysExcept({actor.tags}, {"light", "wait", "_color", "color", "_falloff", "_sun"});
        } else if (entity.classname().starts_with("info_player_")) {
            actor.className = "PlayerStart";
            actor.componentClass = "CapsuleComponent";
            actor.componentName = "CollisionCapsule";
        } else if (!m_modern) {
            m_lostEntities.add(entity.classname());
            return;
        } else {
            m_markedEntities.add(entity.classname());
        }
        const bool keepsClass = entity.classname() == "light" || entity.classname() == "info_player_start";
        for (const Property& key :
             m_modern ? std::vector<Property>() : keysExcept({actor.tags}, {keepsClass ? "classname" : ""})) {
            m_lostKeys.add(fmt::format("{}.{}", entity.classname(), key.key));
        }
        m_text.addActor(actor);
    }

    void makeClassicLight(T3dActorText& actor, const ExportedLight& light) {
        const double brightness = light.brightness / t3d::kLightPerBrightness;
        const double radius = light.reach * m_options.scale / t3d::kLightRadiusStep - 1;
        if (brightness > 255 || radius > 255) {
            m_lostKeys.add("brightness or reach beyond a classic light's");
        }
        const Vec2 hue = classicHueOf(light.tint);
        actor.className = light.cone > 0 ? "Spotlight" : "Light";
        actor.properties = {fmt::format("LightBrightness={}", std::max(byteOf(brightness), 1.0)),
                            fmt::format("LightHue={}", hue.x), fmt::format("LightSaturation={}", hue.y),
                            fmt::format("LightRadius={}", byteOf(radius))};
        if (light.cone > 0) {
            actor.properties.push_back(
                fmt::format("LightCone={}", byteOf(256 * (1 - std::cos(glm::radians(light.cone / 2))))));
        }
    }

    void makeModernLight(T3dActorText& actor, const ExportedLight& light) const {
        actor.className = light.sun ? "DirectionalLight" : (light.cone > 0 ? "SpotLight" : "PointLight");
        actor.componentClass = actor.className + "Component";
        actor.componentName = "LightComponent0";
        actor.folder = "Lights";
        actor.properties = {"LightComponent=\"LightComponent0\""};
        std::vector<std::string>& lines = actor.componentProperties;
        lines = {fmt::format("Intensity={:.6f}", light.brightness / kLightPerCandela),
                 fmt::format("LightColor=(B={},G={},R={},A=255)", byteOf(light.tint.z * 255),
                             byteOf(light.tint.y * 255), byteOf(light.tint.x * 255))};
        if (!light.sun) {
            lines.emplace_back("IntensityUnits=Candelas");
            lines.push_back(fmt::format("AttenuationRadius={:.6f}", light.reach * m_options.scale));
        }
        if (light.cone > 0) {
            lines.push_back(fmt::format("OuterConeAngle={:.6f}", light.cone / 2));
        }
    }

    void reportLosses(const std::map<EntityId, const ModelSource*>& models) {
        std::size_t absent = m_level.brushes.size();
        for (const auto& [id, model] : models) {
            absent -= model->brushes.size();
        }
        if (absent > 0) {
            m_lostBrushes.add("origin brushes, and those on layers that are not exported", absent);
        }
        m_level.entities.forEach([&](EntityId, const Entity& entity) {
            if (!entity.get("_tb_type").empty()) {
                m_structure.add(entity.get("_tb_type") == "_tb_layer" ? "layers" : "groups");
            }
        });
        const std::string& file = m_level.file;
        m_lostEntities.report(Severity::Warning, "classic T3D has no place for these entities, which were left out",
                              file, m_diagnostics);
        if (m_level.landscapes) {
            m_diagnostics.push_back(
                {Severity::Warning, "T3D has no place for a landscape's heights; glTF has", {file}});
        }
        m_lostBrushes.report(Severity::Warning, "these brushes are not in the T3D", file, m_diagnostics);
        m_stillEntities.report(Severity::Warning,
                               m_modern
                                   ? "these brush entities are unseen volumes that do nothing yet, with their keys "
                                     "as tags"
                                   : "these brush entities are movers, one for each brush, without their keys",
                               file, m_diagnostics);
        m_markedEntities.report(Severity::Info, "these entities are target points, with their keys as tags", file,
                                m_diagnostics);
        m_lostKeys.report(Severity::Info, "these keys are not in the T3D", file, m_diagnostics);
        m_structure.report(Severity::Info, "these were dissolved", file, m_diagnostics);
    }

    const Level& m_level;
    T3dOptions m_options;
    bool m_modern;
    Diagnostics& m_diagnostics;
    ExportedLevel m_exported;
    T3dText m_text;
    std::set<EntityId> m_listedOwners;
    Tally m_lostEntities;
    Tally m_lostBrushes;
    Tally m_lostKeys;
    Tally m_stillEntities;
    Tally m_markedEntities;
    Tally m_structure;
};

} // namespace

double usualScaleOf(T3dDialect dialect) {
    return dialect == T3dDialect::Unreal5 ? kCentimetresPerUnit : 1;
}

Result<std::string> formatT3d(const Level& level, const TextureSet& textures, const T3dOptions& options,
                              Diagnostics& diagnostics) {
    Diagnostics found;
    std::string text = T3dWriter(level, textures, options, found).write();
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    if (hasErrors(found)) {
        return fail("not written, since the level has errors", {level.file});
    }
    // Unreal reads a file with no mark in the system's code page.
    const bool ascii = std::ranges::all_of(text, [](unsigned char letter) { return letter < 128; });
    return ascii || !options.wholeLevel ? text : encodeText(std::move(text), TextEncoding::Utf16LittleEndian);
}

} // namespace trichord
