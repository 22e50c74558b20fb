#include "core/compile/bake.h"

#include "core/base/text.h"
#include "core/compile/csg/carve.h"

#include <set>

namespace trichord {
namespace {

/// What the faces that baking adds have in common with the level's own.
struct Style {
    bool valveFormat = false;
    std::string plainTexture = "solid";
};

const BrushFace* firstPlainFace(std::span<const Solid> solids) {
    for (const Solid& solid : solids) {
        for (const Side& side : solid.sides) {
            if (side.face != nullptr && roleOfTexture(side.face->texture) == TextureRole::Plain) {
                return side.face;
            }
        }
    }
    return nullptr;
}

Style styleOf(std::span<const Solid> solids) {
    Style style{.valveFormat = !solids.empty() && solids.front().sides.front().face->projection.axes.has_value()};
    if (const BrushFace* plain = firstPlainFace(solids)) {
        style.plainTexture = plain->texture;
    }
    return style;
}

/// For the cuts that nobody sees: it must not change the brush's contents in any compiler.
std::string fillerTexture(const Solid& solid, const Style& style) {
    for (const Side& side : solid.sides) {
        if (side.face != nullptr && side.source == solid.source) {
            return side.face->texture;
        }
    }
    const BrushFace* plain = firstPlainFace({&solid, 1});
    return plain != nullptr ? plain->texture : style.plainTexture;
}

BrushFace faceOf(const Solid& solid, const Side& side, const Style& style) {
    BrushFace face = faceOnPlane(side.plane, fillerTexture(solid, style));
    if (side.face != nullptr) {
        face = *side.face;
        if (side.source->subtracts) {
            std::swap(face.points[0], face.points[2]);
        }
    } else if (style.valveFormat) {
        const TextureMapping mapping = textureMapping({}, side.plane.normal);
        face.projection.axes = {mapping.uAxis, mapping.vAxis};
    }
    // A cut must not turn a structural brush into detail, nor the reverse.
    if (side.source != solid.source || solid.source == nullptr) {
        face.surface = solid.source != nullptr ? solid.source->brush->faces.front().surface : std::nullopt;
    }
    return face;
}

Brush brushOf(const Solid& solid, EntityId owner, const Style& style) {
    Brush brush{.owner = owner};
    for (const Side& side : solid.sides) {
        brush.faces.push_back(faceOf(solid, side, style));
    }
    // The first face decides the contents, so one that a cutter left with sky or water must not come first.
    const TextureRole own = roleOfTexture(fillerTexture(solid, style));
    std::ranges::stable_partition(brush.faces,
                                  [&](const BrushFace& face) { return roleOfTexture(face.texture) == own; });
    return brush;
}

bool isWhole(const Solid& solid) {
    return solid.source != nullptr &&
           std::ranges::all_of(solid.sides, [&](const Side& side) { return side.source == solid.source; });
}

bool isCsgBrush(const Entity& entity) {
    return equalsIgnoringCase(entity.classname(), "csg_brush");
}

/// Additive `csg_brush` entities become groups; subtractive ones go, even from layers that are not exported.
void removeOrder(const Level& level, Level& baked) {
    std::set<EntityId> removed;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (isCsgBrush(entity) && equalsIgnoringCase(trimmed(entity.get("operation")), "subtract")) {
            removed.insert(id);
            baked.entities.erase(id);
        } else if (isCsgBrush(entity)) {
            Entity group = entity;
            group.set("classname", "func_group");
            group.erase("operation");
            group.erase("order");
            baked.entities.set(id, std::move(group));
        }
    });
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        if (removed.contains(brush.owner)) {
            baked.brushes.erase(id);
        }
    });
}

void replaceZonePortals(Level& baked) {
    const auto isZonePortal = [](const BrushFace& face) {
        return roleOfTexture(face.texture) == TextureRole::ZonePortal;
    };
    Level(baked).brushes.forEach([&](BrushId id, const Brush& brush) {
        if (std::ranges::any_of(brush.faces, isZonePortal)) {
            Brush hint = brush;
            for (BrushFace& face : hint.faces) {
                face.texture = isZonePortal(face) ? "hint" : face.texture;
            }
            baked.brushes.set(id, std::move(hint));
        }
    });
}

} // namespace

Level bakeLevel(const Level& level, Diagnostics& diagnostics) {
    const ExportedLevel exported = exportLevel(level, diagnostics);
    ArenaPool pool;
    const std::vector<Solid> ordered = solidsOf(level, exported.models.front(), pool, diagnostics);
    const std::vector<Solid> pieces = carveSolids(ordered, exported.solidBackground, pool, Progress());
    const Style style = styleOf(ordered);

    Level baked = level;
    for (const Solid& solid : ordered) {
        baked.brushes.erase(solid.source->id);
    }
    for (const Solid& piece : pieces) {
        if (isWhole(piece)) {
            baked.brushes.set(piece.source->id, *piece.source->brush);
        } else {
            const EntityId owner =
                piece.source != nullptr ? piece.source->brush->owner : exported.models.front().entity;
            baked.add(brushOf(piece, owner, style));
        }
    }
    removeOrder(level, baked);
    replaceZonePortals(baked);
    if (const Entity* worldspawn = level.entities.find(level.worldspawn());
        worldspawn != nullptr && !worldspawn->get("_background").empty()) {
        Entity plain = *worldspawn;
        plain.erase("_background");
        baked.entities.set(level.worldspawn(), std::move(plain));
    }
    return baked;
}

} // namespace trichord
