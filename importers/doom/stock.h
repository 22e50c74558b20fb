#pragma once

#include "importers/doom/patch.h"

#include <span>

// Doom as it is before any patch.
namespace trichord::doom {

inline constexpr int kStockThingCount = 144;
inline constexpr int kRevenantMissile = 7;
/// Every MBF21 engine has these spare. Higher numbers take DSDHacked.
inline constexpr int kFirstSpareThing = 151;
inline constexpr int kLastSpareThing = 250;
inline constexpr int kFirstSpareFrame = 1100;
inline constexpr int kLastSpareFrame = 3999;

/// Blank for a number that the game does not use.
[[nodiscard]] PatchThing stockThing(int number);
/// A frame that the game does not use is invisible and lasts for ever.
[[nodiscard]] PatchFrame stockFrame(int number);
[[nodiscard]] std::span<const std::string> stockSprites();

/// "MT_TRACER", "MTF_REVENANT_ROCKET" or "RevenantTracer", in any case.
[[nodiscard]] std::optional<int> stockThingNamed(std::string_view name);
/// "S_TRACER2", in any case.
[[nodiscard]] std::optional<int> stockFrameNamed(std::string_view name);
/// Empty unless it is one of the game's missiles.
[[nodiscard]] std::string stockMissileName(int number);

/// Whether Doom, Boom, MBF, MBF21 or ID24 has a thing's flag of that name, in any case.
[[nodiscard]] bool isThingFlag(std::string_view name);
/// 0 for a flag that has no bearing on flight.
[[nodiscard]] std::uint32_t thingBitNamed(std::string_view name);
[[nodiscard]] std::uint32_t mbf21BitNamed(std::string_view name);

} // namespace trichord::doom
