#pragma once

#include "core/model/doom_seeker_fields.h"
#include "importers/doom/patch.h"

// The missiles of a patch, in the terms of a projectile's row.
namespace trichord::doom {

/// A hit does 1 to 8 times a missile's damage.
inline constexpr double kMeanDamageRoll = 4.5;

struct Blast {
    int damage = 0;
    int radius = 0;

    bool operator==(const Blast&) const = default;
};

struct PatchMissile {
    int number = 0;
    PatchThing thing;
    /// The patch's number for each of `frames`. A jump to frame 0, which removes a thing, gets a frame of its own.
    std::vector<int> flight;
    std::vector<DoomFrame> frames;
    std::vector<int> death;
    std::optional<Blast> blast;
    /// Whether the patch mentions the thing or any of these frames.
    bool patched = false;

    [[nodiscard]] bool calls(DoomAction action) const;
    /// What its row is called.
    [[nodiscard]] std::string name() const;
};

/// `None` for one that is not simulated.
[[nodiscard]] DoomAction actionOf(const PatchFrame& frame);
/// As a patch spells it, without the "A_".
[[nodiscard]] std::string_view patchNameOf(DoomAction action);
[[nodiscard]] std::size_t argumentCountOf(DoomAction action);
/// Whether the action takes this argument, from 0, in degrees.
[[nodiscard]] bool isAngleArgument(DoomAction action, std::size_t index);
/// All but `next`, `stop` and `jump`, within the ranges of a row's fields.
[[nodiscard]] DoomFrame rowFrameOf(const Patch& patch, int number);
[[nodiscard]] std::optional<Blast> blastOf(const PatchFrame& frame);

/// Every frame that a missile launched in `first` can enter, `first` first.
[[nodiscard]] std::vector<int> flightFrom(const Patch& patch, int first);
[[nodiscard]] PatchMissile missileOf(const Patch& patch, int thing);
/// The game's own too, and any other thing that steers as a missile does. Fails if they are too many to follow.
[[nodiscard]] Result<std::vector<PatchMissile>> missilesOf(const Patch& patch, const std::string& file);

/// Whether the two fly and hurt alike, whatever their frames' numbers and looks.
[[nodiscard]] bool behaveAlike(const PatchMissile& a, const PatchMissile& b);

} // namespace trichord::doom
