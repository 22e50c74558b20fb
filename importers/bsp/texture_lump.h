#pragma once

#include "core/model/texture.h"
#include "importers/bsp/byte_writer.h"

#include <span>

namespace trichord {

/// The named textures in order, then any further frames of their animations. A missing texture gets a
/// stand-in under its own name, since engines tell sky and water by name.
void writeTextureLump(ByteWriter& out, std::span<const std::string> names, const TextureSet& textures);

} // namespace trichord
