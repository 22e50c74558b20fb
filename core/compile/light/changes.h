#pragma once

#include "core/base/hash.h"
#include "core/compile/light/casters.h"
#include "core/compile/light/samples.h"
#include "core/geometry/polygon.h"

#include <unordered_map>

// Finds where two runs over a level differ.
namespace trichord {

/// The bounds of every piece of something, by the hash of all that matters about the piece.
using Pieces = std::unordered_map<std::uint64_t, Box>;

/// In level units: a ray that steps across a luxel looks a little beyond it.
inline constexpr double kStepMargin = 2;

template <typename... Numbers>
[[nodiscard]] std::uint64_t hashAll(std::uint64_t hash, Numbers... numbers) {
    ((hash = hashNumber(hash, static_cast<double>(numbers))), ...);
    return hash;
}

[[nodiscard]] std::uint64_t hashOfSample(std::uint64_t hash, const Sample& sample);

[[nodiscard]] Pieces piecesOf(const LightScene& scene, const Casters& casters);

/// A few boxes that together hold every piece that came or went.
[[nodiscard]] std::vector<Box> changesBetween(const Pieces& before, const Pieces& after);

[[nodiscard]] inline bool touchesAny(const Box& box, std::span<const Box> changes) {
    return std::ranges::any_of(changes, [&](const Box& change) { return change.overlaps(box); });
}

} // namespace trichord
