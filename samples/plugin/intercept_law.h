#pragma once

#include "core/sim/guidance/guidance.h"

namespace surveyor {

/// Flies at where the target will be on arrival, turning at up to one turn a second.
[[nodiscard]] std::shared_ptr<const trichord::GuidanceLaw> interceptLaw();

} // namespace surveyor
