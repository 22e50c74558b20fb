#include "core/compile/level_checks.h"

#include "core/base/text.h"
#include "core/compile/faces/subdivide.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Engines read each value into a buffer of this many bytes, with its final zero.
constexpr std::size_t kEngineValueBytes = 1024;

void checkTextureScales(const Level& level, const ModelSource& model, Diagnostics& warnings) {
    for (const SourceBrush& source : model.brushes) {
        const auto& faces = source.brush->faces;
        const auto face = std::ranges::find_if(
            faces, [](const BrushFace& each) { return isTooFine(each.projection) && isDrawnTexture(each.texture); });
        if (face != faces.end()) {
            warnings.push_back(aboutBrush(level, source.id, Severity::Warning,
                                          fmt::format("{} is compiled at scale 1 on this brush, since a scale below {} "
                                                      "would cut its faces into too many lightmaps",
                                                      face->texture, kFinestTextureScale)));
        }
    }
}

bool isMisnamedFrame(std::string_view texture) {
    return texture.starts_with('+') && lowercase(texture).find_first_of("0123456789abcdefghij") != 1;
}

void checkAnimations(const Level& level, const CompiledLevel& compiled, Diagnostics& warnings) {
    for (const std::string& name : compiled.textureNames) {
        if (!isMisnamedFrame(name)) {
            continue;
        }
        const auto face = std::ranges::find_if(compiled.faces, [&](const CompiledFace& each) {
            return compiled.textureNames[compiled.surfaces[each.surface].texture] == name;
        });
        warnings.push_back(aboutBrush(
            level, face->brush, Severity::Warning,
            fmt::format("engines refuse a level that uses {}: after + must come a frame, 0 to 9 or a to j", name)));
    }
}

void checkEntities(const Level& level, const CompiledLevel& compiled, Diagnostics& warnings) {
    for (const auto& published : compiled.entities) {
        const Entity& entity = published.second;
        const auto warn = [&](std::string message) {
            warnings.push_back(aboutEntity(level, published.first, Severity::Warning, std::move(message)));
        };
        if (entity.classname().empty()) {
            warn("this entity has no classname, so games drop it, and any brushes that it has");
        }
        for (const Property& property : entity.properties) {
            if (property.value.size() >= kEngineValueBytes) {
                warn(fmt::format("the value of \"{}\" has {} bytes, and some engines fail to load more than {}",
                                 property.key, property.value.size(), kEngineValueBytes - 1));
            }
        }
        const auto start = entity.classname().starts_with("info_player_") ? entity.vector("origin") : std::nullopt;
        if (start && (compiled.skyBox.empty() || compiled.skyBox.contains(*start)) &&
            compiled.leafAt(*start).contents == Contents::Solid) {
            warn(fmt::format("{} at ({}) is inside a solid; move it into open space", entity.classname(),
                             formatVector(*start)));
        }
    }
}

} // namespace

Diagnostics checkCompiledLevel(const Level& level, const ExportedLevel& exported, const CompiledLevel& compiled) {
    Diagnostics warnings;
    for (const ModelSource& model : exported.models) {
        checkTextureScales(level, model, warnings);
    }
    checkAnimations(level, compiled, warnings);
    checkEntities(level, compiled, warnings);
    return warnings;
}

} // namespace trichord
