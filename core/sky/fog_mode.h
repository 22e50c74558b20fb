#pragma once

#include <cstdint>

namespace trichord {

/// In the order that the fog key steps through them.
enum class FogMode : std::uint8_t { Off, Exponential, ExponentialSquared, Linear };

} // namespace trichord
