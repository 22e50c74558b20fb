#pragma once

#include "core/model/row.h"
#include "core/schema/describe.h"

// What the descriptors of several row types share.
namespace trichord {

// The upper limits keep every product in the simulation finite.
inline constexpr Range kAmount{0, 1e6};
inline constexpr Range kForce{0, 1e10};
inline constexpr Range kRadius{0.01, 1000};
inline constexpr Range kSeconds{0, 3600};

inline Field nameField() {
    return field<&Row::name>("Name", {.help = "What other rows, levels and scenarios call this row."});
}

inline FieldInfo colorInfo(std::string help) {
    return {.range = {0, 1}, .help = std::move(help), .hint = FieldHint::Color};
}

} // namespace trichord
