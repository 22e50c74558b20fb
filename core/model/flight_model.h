#pragma once

#include <cstdint>

namespace trichord {

enum class FlightModel : std::uint8_t { Arcade, Aerodynamic };

} // namespace trichord
