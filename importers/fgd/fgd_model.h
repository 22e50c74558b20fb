#pragma once

#include "core/entities/key_expression.h"
#include "importers/fgd/fgd_tokens.h"

namespace trichord {

/// Reads what is between the brackets of `model(...)`: TrenchBroom's expressions, or its older list of paths.
[[nodiscard]] KeyExpression readFgdModel(FgdTokens& tokens);

} // namespace trichord
