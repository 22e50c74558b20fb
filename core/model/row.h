#pragma once

#include "core/schema/schema.h"

// Rows keep their game's units. Each member is explained by its descriptor.
namespace trichord {

/// What every row has. It is each row type's only base, so a pointer to it serves as the schema's `object`.
struct Row {
    std::string name;
    ValueRecord unknown;
};

} // namespace trichord
