#pragma once

#include "core/base/diagnostic.h"

#include <array>
#include <map>
#include <optional>

// What a DeHackEd or a DECOHack file makes of Doom's things and frames.
namespace trichord::doom {

inline constexpr std::size_t kLargestPatch = std::size_t{32} << 20U;
inline constexpr std::size_t kMostPatchThings = 20'000;
inline constexpr std::size_t kMostPatchFrames = 250'000;
/// Of a name, or of an action with its arguments. Every missile that uses one copies it.
inline constexpr std::size_t kLongestPatchName = 1000;
inline constexpr int kHighestPatchNumber = 1'000'000'000;

inline constexpr std::uint32_t kMissileBit = 0x10000;
inline constexpr std::uint32_t kNoGravityBit = 0x200;
inline constexpr std::uint32_t kBouncesBit = 0x20000000;
/// Among the MBF21 bits.
inline constexpr std::uint32_t kRipBit = 0x20000;
inline constexpr int kFullbright = 32768;

struct PatchFrame {
    int sprite = 0;
    int subnumber = 0;
    int duration = -1;
    int next = 0;
    /// Without its "A_"; empty for none.
    std::string action;
    /// One that was never given takes the action's default.
    std::array<std::optional<int>, 8> args;
    /// The action with its arguments, as DECOHack source had it.
    std::string call;
    Place place;

    [[nodiscard]] bool calls(std::string_view name) const;
    /// Ignores `call` and `place`.
    [[nodiscard]] bool sameAs(const PatchFrame& other) const;
};

/// Lengths and speeds are in 16.16 fixed point, except the speed of a thing that is no missile.
struct PatchThing {
    std::string name;
    std::string alias;
    int speed = 0;
    int radius = 0;
    int height = 0;
    int damage = 0;
    std::uint32_t bits = 0;
    std::uint32_t mbf21Bits = 0;
    /// Frames by their labels, in lower case.
    std::map<std::string, int, std::less<>> labels;
    Place place;

    [[nodiscard]] bool isMissile() const { return (bits & kMissileBit) != 0; }
    /// 0 if it has no such label.
    [[nodiscard]] int frameAt(std::string_view label) const;
};

enum class PatchSyntax : std::uint8_t { Dehacked, Decohack };
enum class EntryKind : std::uint8_t { Thing, Frame };

/// One value of a thing or a frame, by DeHackEd's name for it. The code pointer is `kActionKey`.
struct EntryKey {
    EntryKind kind = EntryKind::Thing;
    int number = 0;
    std::string_view name;

    auto operator<=>(const EntryKey&) const = default;
};

inline constexpr std::string_view kActionKey = "Action";
inline constexpr std::array<std::string_view, 8> kArgKeys = {"Args1", "Args2", "Args3", "Args4",
                                                             "Args5", "Args6", "Args7", "Args8"};

struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Things and frames whose numbers DECOHack would choose have negative ones here.
struct Patch {
    PatchSyntax syntax = PatchSyntax::Dehacked;
    /// Only those that the file mentions.
    std::map<int, PatchThing> things;
    std::map<int, PatchFrame> frames;
    std::map<int, std::string> spriteNames;
    /// Where the file's own text gives a value for the last time. An empty name marks the end of a DeHackEd block.
    std::map<EntryKey, TextSpan> spans;
    /// DeHackEd's "Doom version", or DECOHack's "using".
    std::string version;

    /// The patch's, else the game's, else a blank one.
    [[nodiscard]] PatchThing thing(int number) const;
    [[nodiscard]] PatchFrame frame(int number) const;
    PatchThing& editThing(int number);
    PatchFrame& editFrame(int number);

    /// Its number as text, if it has no name.
    [[nodiscard]] std::string spriteName(int sprite) const;
    /// Takes a name or a number, and adds a name that is new.
    int spriteNumber(std::string_view name);
};

struct PatchChange {
    EntryKey key;
    int value = 0;
};

/// Every value that `after` has and `before` does not, things first.
[[nodiscard]] std::vector<PatchChange> changesBetween(const Patch& before, const Patch& after);

struct TextEdit {
    TextSpan span;
    std::string text;
};

/// Of edits that replace the same span, only the first is made. Insertions at one place keep their order.
[[nodiscard]] std::string withEdits(std::string_view text, std::vector<TextEdit> edits);
/// The text, a blank line and the addition, whose line ends become the text's.
[[nodiscard]] std::string withAppended(std::string text, std::string_view addition);

} // namespace trichord::doom
