#include "core/compile/material.h"

#include "core/base/hash.h"
#include "core/base/text.h"

#include <algorithm>
#include <cstring>

namespace trichord {
namespace {

constexpr std::int64_t kDetailContentFlag = 0x8000000;

bool startsWith(std::string_view name, std::string_view prefix) {
    return equalsIgnoringCase(name.substr(0, prefix.size()), prefix);
}

TextureRole roleOfBrush(const Brush& brush) {
    // Where faces disagree, the first that is not skip decides.
    TextureRole role = TextureRole::Skip;
    for (const BrushFace& face : brush.faces) {
        if (role == TextureRole::Skip) {
            role = roleOfTexture(face.texture);
        }
        if (role == TextureRole::Plain && face.texture.starts_with('{')) {
            return TextureRole::Cutout;
        }
    }
    return role;
}

Contents contentsOf(BrushKind kind, TextureRole role) {
    switch (kind) {
    case BrushKind::Liquid:
        if (role == TextureRole::Water) {
            return Contents::Water;
        }
        return role == TextureRole::Slime ? Contents::Slime : Contents::Lava;
    case BrushKind::Fence:
        return Contents::Fence;
    case BrushKind::Wall:
    case BrushKind::Detail:
        return Contents::Detail;
    case BrushKind::Sky:
        return Contents::Sky;
    case BrushKind::Solid:
        return Contents::Solid;
    default:
        return Contents::Empty;
    }
}

BrushKind kindOf(TextureRole role, BrushKind ordinary) {
    switch (role) {
    case TextureRole::Origin:
        return BrushKind::Origin;
    case TextureRole::Hint:
    case TextureRole::ZonePortal:
    case TextureRole::HintSkip:
        return BrushKind::Hint;
    case TextureRole::Clip:
        return BrushKind::Clip;
    case TextureRole::Water:
    case TextureRole::Slime:
    case TextureRole::Lava:
        return ordinary == BrushKind::Illusionary ? ordinary : BrushKind::Liquid;
    case TextureRole::Sky:
        // Levels rely on sky sealing even where it is part of a detail entity.
        return ordinary == BrushKind::Illusionary ? ordinary : BrushKind::Sky;
    case TextureRole::Cutout:
        return std::min(ordinary, BrushKind::Fence);
    default:
        return ordinary;
    }
}

} // namespace

TextureRole roleOfTexture(std::string_view name) {
    if (name.starts_with('*')) {
        if (startsWith(name, "*lava")) {
            return TextureRole::Lava;
        }
        return startsWith(name, "*slime") ? TextureRole::Slime : TextureRole::Water;
    }
    if (name.starts_with('{')) {
        return TextureRole::Cutout;
    }
    if (startsWith(name, "sky")) {
        return TextureRole::Sky;
    }
    // Quake 3 and Quake 2 keep their tool textures in these folders.
    for (const std::string_view folder : {"textures/", "common/", "e1u1/"}) {
        if (startsWith(name, folder)) {
            name.remove_prefix(folder.size());
        }
    }
    static constexpr std::array<std::pair<std::string_view, TextureRole>, 10> kTools{{
        {"skip", TextureRole::Skip},
        {"caulk", TextureRole::Skip},
        {"nodraw", TextureRole::Skip},
        {"clip", TextureRole::Clip},
        {"weapclip", TextureRole::Clip},
        {"playerclip", TextureRole::Clip},
        {"hint", TextureRole::Hint},
        {"zoneportal", TextureRole::ZonePortal},
        {"hintskip", TextureRole::HintSkip},
        {"origin", TextureRole::Origin},
    }};
    for (const auto& [tool, role] : kTools) {
        if (name.size() == tool.size() && equalsIgnoringCase(name, tool)) {
            return role;
        }
    }
    return TextureRole::Plain;
}

bool isDrawnTexture(std::string_view name) {
    if (name.starts_with('*')) {
        return std::ranges::none_of(std::array{"*waterskip", "*slimeskip", "*lavaskip"},
                                    [&](std::string_view skip) { return equalsIgnoringCase(name, skip); });
    }
    return roleOfTexture(name) < TextureRole::Skip;
}

bool isUnlitTexture(std::string_view name) {
    const TextureRole role = roleOfTexture(name);
    return role >= TextureRole::Sky && role <= TextureRole::Lava;
}

std::uint64_t hashOf(const Material& material) {
    static_assert(std::has_unique_object_representations_v<Material> && sizeof material <= sizeof(std::uint64_t));
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &material, sizeof material);
    return hashWord(0, bytes);
}

BrushClass brushClassOf(const Entity& entity) {
    static constexpr std::array<std::pair<std::string_view, BrushKind>, 7> kWorldClasses{{
        {"worldspawn", BrushKind::Solid},
        {"func_group", BrushKind::Solid},
        {"csg_brush", BrushKind::Solid},
        {"func_detail", BrushKind::Detail},
        {"func_detail_wall", BrushKind::Wall},
        {"func_detail_fence", BrushKind::Fence},
        {"func_detail_illusionary", BrushKind::Illusionary},
    }};
    BrushClass result{.world = false};
    for (const auto& [name, kind] : kWorldClasses) {
        if (equalsIgnoringCase(entity.classname(), name)) {
            result = {.kind = kind};
        }
    }
    if (const auto mirrored = entity.number("_mirrorinside")) {
        result.mirrored = *mirrored != 0;
    }
    result.keepsInnerFaces = entity.number("_noclipfaces").value_or(0) != 0;
    if (const double hulls = entity.number("_hulls").value_or(0); hulls >= 1 && hulls < 256) {
        result.hulls = static_cast<unsigned>(hulls);
    }
    return result;
}

Material materialOf(const Brush& brush, const BrushClass& brushClass) {
    const bool flaggedDetail = std::ranges::any_of(brush.faces, [](const BrushFace& face) {
        return face.surface && (face.surface->contents & kDetailContentFlag) != 0;
    });
    const BrushKind ordinary = flaggedDetail ? std::min(brushClass.kind, BrushKind::Detail) : brushClass.kind;
    const TextureRole role = roleOfBrush(brush);

    Material material{.kind = kindOf(role, ordinary), .keepsInnerFaces = brushClass.keepsInnerFaces};
    // Movers collide with all of a brush entity, water included.
    const bool collides = material.kind >= BrushKind::Fence || material.kind == BrushKind::Clip ||
                          (material.kind == BrushKind::Liquid && !brushClass.world);
    if ((brushClass.hulls & 1) == 0 && material.hasVolume()) {
        material.kind = BrushKind::Clip;
    }
    if (collides) {
        // The world's clip hulls rely on covering all that is solid in hull 0.
        material.clipHulls = brushClass.world && material.hasVolume() ? 6 : brushClass.hulls & 6;
    }
    material.contents = contentsOf(material.kind, role);
    material.grate = ordinary == BrushKind::Solid && material.kind == BrushKind::Fence;
    material.structural = material.kind == BrushKind::Hint || material.kind == BrushKind::Sky ||
                          (ordinary == BrushKind::Solid && !material.grate);
    const bool liquid = role >= TextureRole::Water && role <= TextureRole::Lava;
    material.mirrored = brushClass.mirrored.value_or(liquid && brushClass.world);
    // Nobody sees the world's opaque brushes from inside, but a brush entity need not be solid in the game.
    material.mirrored = material.mirrored && (!material.opaque() || !brushClass.world);
    return material;
}

} // namespace trichord
