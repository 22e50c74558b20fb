#pragma once

#include "core/entities/definitions.h"
#include "importers/fgd/fgd_tokens.h"

namespace trichord {

/// A class as written, before it inherits anything.
struct FgdClass {
    enum class Kind : std::uint8_t { Base, Point, Solid };

    Kind kind = Kind::Base;
    std::vector<std::string> bases;
    /// Its bounds are empty unless it gives a size.
    EntityDefinition own;
    bool hasColor = false;
};

/// Reads on from the word that follows `@`.
[[nodiscard]] FgdClass readFgdClass(FgdTokens& tokens, FgdClass::Kind kind, Diagnostics& diagnostics);

} // namespace trichord
