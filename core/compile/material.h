#pragma once

#include "core/compile/compiled_level.h"

// What texture names and entity classes mean to the compiler.
namespace trichord {

enum class TextureRole : std::uint8_t {
    Plain,
    Cutout,
    Sky,
    Water,
    Slime,
    Lava,
    Skip,
    Clip,
    Hint,
    ZonePortal,
    HintSkip,
    Origin
};

[[nodiscard]] TextureRole roleOfTexture(std::string_view name);
[[nodiscard]] bool isDrawnTexture(std::string_view name);
/// Sky and liquids.
[[nodiscard]] bool isUnlitTexture(std::string_view name);

/// Where coplanar faces overlap, the later enumerator's is drawn.
enum class BrushKind : std::uint8_t {
    Origin,
    Hint,
    Clip,
    Illusionary,
    Liquid,
    Fence,
    /// Detail that leaves the structural faces behind it whole.
    Wall,
    Detail,
    Sky,
    Solid,
};

struct Material {
    BrushKind kind = BrushKind::Solid;
    Contents contents = Contents::Solid;
    /// Structural brushes shape the clusters; the rest only subdivide them.
    bool structural = true;
    /// Faces are drawn from inside too.
    bool mirrored = false;
    /// Faces survive inside other brushes of the same kind.
    bool keepsInnerFaces = false;
    /// A structural brush with a cut-out texture: a fence, unless the level needs it to seal.
    bool grate = false;
    /// Bit n is set if the brush is solid in clip hull n, for hulls 1 and 2.
    std::uint8_t clipHulls = 0;

    [[nodiscard]] bool opaque() const { return kind >= BrushKind::Wall; }
    /// Takes part in the drawn tree, hull 0.
    [[nodiscard]] bool hasVolume() const { return kind >= BrushKind::Illusionary; }
    /// Subtractive brushes leave liquids, clip and hints alone.
    [[nodiscard]] bool carvable() const { return hasVolume() && kind != BrushKind::Liquid; }
};

[[nodiscard]] std::uint64_t hashOf(const Material& material);

/// How an entity's class and keys affect its brushes.
struct BrushClass {
    /// What its ordinary brushes become.
    BrushKind kind = BrushKind::Solid;
    /// False for a brush entity, which gets a model of its own.
    bool world = true;
    std::optional<bool> mirrored;
    bool keepsInnerFaces = false;
    /// Bit n is set if the brushes appear in hull n.
    unsigned hulls = 7;
};

[[nodiscard]] BrushClass brushClassOf(const Entity& entity);
[[nodiscard]] Material materialOf(const Brush& brush, const BrushClass& brushClass);

} // namespace trichord
