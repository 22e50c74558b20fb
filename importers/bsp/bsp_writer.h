#pragma once

#include "core/compile/light/lighting.h"
#include "core/compile/vis/visibility.h"
#include "core/model/texture.h"

namespace trichord {

enum class BspFormat : std::uint8_t { Bsp29, Bsp2 };

struct BspOptions {
    /// Otherwise BSP2 is used only for a level that passes a limit of BSP29, and a diagnostic says which.
    bool forceBsp2 = false;
    TextEncoding mapEncoding = TextEncoding::Utf8;
    const Visibility* visibility = nullptr;
    const Lighting* lighting = nullptr;
};

/// The bytes of a `.bsp` file. For BSP29 the level must be within `bsp29Limits`.
/// Entity text is Windows-1252 if that is the map's encoding, as Quake's coloured letters need, and otherwise UTF-8.
[[nodiscard]] std::string formatBsp(const CompiledLevel& level, const TextureSet& textures, BspFormat format,
                                    const BspOptions& options = {});

/// The bytes of a `.lit` file, which has the colour of each byte of the `.bsp`'s lightmaps.
[[nodiscard]] std::string formatLitFile(const Lighting& lighting);

} // namespace trichord
