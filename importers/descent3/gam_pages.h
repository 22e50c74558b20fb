#pragma once

#include "core/base/result.h"

#include <array>
#include <map>

// The pages of a Descent 3 table file, as bytes and the places of their fields.
namespace trichord::descent3 {

inline constexpr std::size_t kLargestTableFile = std::size_t{64} << 20U;
inline constexpr std::size_t kMostPages = 100'000;

enum class PageType : std::uint8_t {
    Texture = 1,
    Weapon = 2,
    Door = 5,
    Ship = 6,
    Sound = 7,
    Megacell = 8,
    GameFile = 9,
    Generic = 10
};

/// Where a number is in its page. One that the page's version lacks is `Absent`, and reads as 0.
struct Slot {
    enum class Type : std::uint8_t { Absent, Float, Int32, Bits32, Int16, Bits16, Byte };

    Type type = Type::Absent;
    std::size_t offset = 0;
};

struct PageBattery {
    static constexpr std::size_t kSize = 8;

    std::array<Slot, kSize> guns;
    std::array<Slot, kSize> waits;
    Slot maskCount;
    Slot aimCosine;
    Slot range;
    Slot flags;
    /// For each gun point.
    std::array<std::string, kSize> weapons;
};

struct Page {
    PageType type = PageType::Texture;
    /// With its type and length, exactly as in the file.
    std::string bytes;
    std::string file;
    /// The rest is set only for a ship, a weapon or a generic of a version that we know.
    bool isRead = false;
    std::string name;
    std::map<std::string_view, Slot> slots;
    std::map<std::string_view, std::string> texts;
    std::vector<PageBattery> batteries;

    [[nodiscard]] Slot at(std::string_view field) const;
    /// A float comes as the shortest decimal that gives it, so 0.13 stays 0.13.
    [[nodiscard]] double get(Slot slot) const;
    [[nodiscard]] double get(std::string_view field) const { return get(at(field)); }
    [[nodiscard]] bool has(Slot flags, std::uint32_t mask) const;
    /// Rounds to what the slot can hold.
    void set(Slot slot, double value);
    void setBits(Slot flags, std::uint32_t mask, bool on);
};

[[nodiscard]] std::string_view pageTypeName(PageType type);
[[nodiscard]] Result<std::vector<Page>> parsePages(std::string_view bytes, const std::string& file,
                                                   Diagnostics& diagnostics);

} // namespace trichord::descent3
