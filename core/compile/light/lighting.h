#pragma once

#include "core/base/progress.h"
#include "core/compile/compiled_level.h"
#include "core/model/texture.h"

namespace trichord {

enum class LightQuality : std::uint8_t {
    /// Direct light only, with few rays: for editing.
    Draft,
    /// What the level's keys ask for.
    Full,
    /// Adds supersampling, bounce and dirt.
    Final,
};

/// A face's luxels. Luxel (x, y) lies at texel `kLuxelSize * (first + (x, y))` of the face's `TextureMapping`.
struct FaceLightmap {
    static constexpr int kLuxelSize = 16;
    static constexpr std::uint8_t kNoStyle = 255;

    glm::ivec2 first{0};
    /// Zero on sky and liquids, which are drawn at full brightness.
    glm::ivec2 size{0};
    /// One layer for each entry before the first `kNoStyle`. A face without layers is black.
    std::array<std::uint8_t, 4> styles{kNoStyle, kNoStyle, kNoStyle, kNoStyle};
    /// In `Lighting::luxels`: the layers one after another, each row by row.
    std::uint32_t offset = 0;

    [[nodiscard]] int layers() const { return static_cast<int>(std::ranges::find(styles, kNoStyle) - styles.begin()); }
    bool operator==(const FaceLightmap&) const = default;
};

/// Red, green and blue. Engines add the layers and draw a texture unchanged at 128, and twice as bright at 255.
using Luxel = std::array<std::uint8_t, 3>;

/// A key that lighting gives to an entity, such as the `style` of a switchable light.
struct LightKey {
    /// Index into `CompiledLevel::entities`.
    std::uint32_t entity = 0;
    Property property;

    bool operator==(const LightKey&) const = default;
};

struct Lighting {
    /// Parallel to `CompiledLevel::faces`.
    std::vector<FaceLightmap> faces;
    std::vector<Luxel> luxels;
    /// Some luxel is not grey, so the level needs a `.lit` file.
    bool coloured = false;
    /// Nothing in the level gives light. Such a level gets no lightmaps, and engines draw it at full brightness.
    bool fullBright = false;
    /// In order of entity.
    std::vector<LightKey> keys;
    /// Styles whose switchable lights start off.
    std::vector<std::uint8_t> stylesOff;
    /// Their places have a line but no file.
    Diagnostics diagnostics;

    bool operator==(const Lighting&) const = default;
};

/// Lets a run reuse the last one's direct light, dirt and bounce rays wherever an edit cannot have changed them. For
/// one run at a time. Rounding may then differ from a clean run's, so it is for the screen, not for files.
struct LightCache {
    LightCache();

    struct Contents;
    std::shared_ptr<Contents> contents;
    /// Of the last run: the shares of the direct light and of the bounce rays that were not traced again.
    double reused = 0;
    double reusedBounce = 0;
};

struct LightOptions {
    LightQuality quality = LightQuality::Full;
    /// 0 means one for each core. The result is the same for any count.
    int threads = 0;
    LightCache* cache = nullptr;
};

/// Lights any level, leaking or not. Textures give fences their holes and bounce its colour. Nothing only if cancelled.
[[nodiscard]] std::optional<Lighting> lightLevel(const CompiledLevel& level, const TextureSet& textures,
                                                 const LightOptions& options = {}, const Progress& progress = {});

/// Where a light shines, if nothing is in its way.
struct LightReach {
    Vec3 origin{0};
    /// From 0 to 1.
    Vec3 color{1};
    /// Beyond this it adds less than one step of a lightmap. Infinite for a light that does not fade.
    double radius = 0;
    /// Where it has fallen to half of a texture's own brightness; 0 if it is never that bright.
    double brightRadius = 0;
    /// Set for a spotlight.
    std::optional<Vec3> direction;
    /// Degrees from `direction` to the edge of the cone, and to where it starts to fade.
    double outerAngle = 180;
    double innerAngle = 180;
};

/// Nothing unless the entity is a point light or a spotlight. Needs no compile.
[[nodiscard]] std::optional<LightReach> lightReach(const Level& level, EntityId light);

} // namespace trichord
