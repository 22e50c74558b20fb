#include "importers/descent3/gam_pages.h"

#include "core/base/text.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace trichord::descent3 {
namespace {

using Type = Slot::Type;

constexpr std::size_t kPageHeaderSize = 5;
constexpr std::size_t kBatteryCount = 21;
constexpr std::size_t kAnimationCount = 5 * 24;
constexpr std::size_t kLightSize = 50;
constexpr int kPowerupKind = 7;
constexpr std::size_t kMostPageWarnings = 50;

template <typename Number>
Number numberAt(std::string_view bytes, std::size_t offset) {
    Number number{};
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

template <typename Number>
void storeAt(std::string& bytes, std::size_t offset, double value) {
    using Limits = std::numeric_limits<Number>;
    const auto number = static_cast<Number>(
        std::clamp<double>(Limits::is_integer ? std::round(value) : value, Limits::lowest(), Limits::max()));
    std::memcpy(&bytes[offset], &number, sizeof number);
}

/// Reads fields in the order in which the game does. Once the page runs out, every further one is absent.
class PageReader {
public:
    explicit PageReader(Page& page) : m_page(page) {}

    /// The field in which the page ended, or empty.
    [[nodiscard]] std::string_view shortAt() const { return m_shortAt; }
    [[nodiscard]] std::size_t bytesLeft() const { return m_page.bytes.size() - m_at; }
    [[nodiscard]] int version() const { return m_version; }

    /// Returns false for a version that is newer than we know.
    bool read() {
        m_version = static_cast<int>(m_page.get(number("version", Type::Int16)));
        const int newest = m_page.type == PageType::Ship ? 6 : m_page.type == PageType::Weapon ? 8 : 27;
        if (m_page.type == PageType::Generic) {
            keep("kind", Type::Byte);
        }
        m_page.name = text("name");
        if (m_version > newest || m_version < 0) {
            return false;
        }
        m_page.type == PageType::Ship ? readShip() : m_page.type == PageType::Weapon ? readWeapon() : readGeneric();
        return true;
    }

private:
    bool skip(std::string_view field, std::size_t size) {
        m_shortAt = m_shortAt.empty() && size > bytesLeft() ? field : m_shortAt;
        m_at += m_shortAt.empty() ? size : 0;
        return m_shortAt.empty();
    }

    Slot number(std::string_view field, Type type = Type::Float) {
        const Slot slot{type, m_at};
        const std::size_t size = type == Type::Byte ? 1 : type == Type::Int16 || type == Type::Bits16 ? 2 : 4;
        return skip(field, size) ? slot : Slot();
    }

    void keep(std::string_view field, Type type = Type::Float) { m_page.slots[field] = number(field, type); }

    void keepAll(std::initializer_list<std::string_view> fields) {
        for (const std::string_view field : fields) {
            keep(field);
        }
    }

    std::string_view rawText(std::string_view field) {
        const std::string_view rest = std::string_view(m_page.bytes).substr(m_at);
        const std::string_view raw = rest.substr(0, rest.find('\0'));
        return skip(field, raw.size() + 1) ? raw : "";
    }

    std::string text(std::string_view field) {
        return std::string(trimmed(decodeText(std::string(rawText(field)), "").value_or(DecodedText()).text));
    }

    void skipTexts(std::string_view field, std::size_t count) {
        for (; count > 0; --count) {
            rawText(field);
        }
    }

    void readPhysics() {
        keepAll({"mass", "drag", "full_thrust"});
        keep("physics flags", Type::Bits32);
        keepAll({"rotdrag", "full_rotthrust"});
        keep("num_bounces", Type::Int32);
        keep("speed");
        skip("initial spin", 12);
        keepAll({"wiggle_amplitude", "wiggles_per_sec", "restitution", "hit_die_dot", "max_turnroll_rate",
                 "turnroll_ratio"});
    }

    void readBattery(bool wide) {
        PageBattery& battery = m_page.batteries.emplace_back();
        skip("a battery's costs and weapon numbers", 8 + 2 * PageBattery::kSize);
        for (std::size_t mask = 0; mask < PageBattery::kSize; ++mask) {
            battery.guns[mask] = number("a battery's masks", Type::Byte);
            battery.waits[mask] = number("a battery's masks");
            skip("a battery's masks", 16);
        }
        battery.maskCount = number("a battery's aim", Type::Byte);
        skip("a battery's aim", 3);
        battery.aimCosine = number("a battery's aim");
        battery.range = number("a battery's aim");
        skip("a battery's aim", 4);
        battery.flags = number("a battery's flags", wide ? Type::Bits16 : Type::Byte);
        skip("a battery's quad-fire mask", 1);
    }

    void readWeaponNames(PageBattery& battery) {
        for (std::string& weapon : battery.weapons) {
            weapon = text("a battery's weapons");
        }
    }

    void readShip() {
        skipTexts("model names", 6);
        skip("detail distances", 8);
        readPhysics();
        keepAll({"size", "armour scalar"});
        skip("flags", 4);
        for (std::size_t slot = 0; slot < kBatteryCount; ++slot) {
            skip("fire flags", 1);
            skipTexts("a weapon slot's sounds and powerup", 3);
            skip("max ammo", 4);
            readBattery(m_version >= 6);
            skipTexts("a battery's sounds", PageBattery::kSize);
            readWeaponNames(m_page.batteries.back());
        }
    }

    void readDamages(std::string_view player, std::string_view generic) {
        keep(player);
        m_page.slots[generic] = m_version >= 7 ? number(generic) : m_page.at(player);
    }

    void readWeapon() {
        skipTexts("image and particle names", 3);
        skip("particles", 9);
        keep("flags", Type::Bits32);
        m_page.texts["spawn weapon"] = text("spawn weapon");
        keep("spawn count", Type::Byte);
        skipTexts("spawn robot and alternate spawn", 2);
        skip("alternate chance and gravity", 9);
        keepAll({"homing_fov", "custom size", "size", "thrust_time"});
        readPhysics();
        skip("terrain damage and alpha", 9);
        skipTexts("explosion image", 1);
        skip("explosion time and size", 8);
        readDamages("player damage", "generic damage");
        keepAll({"blast size", "blast time"});
        readDamages("blast player damage", "blast generic damage");
        keepAll({"blast force", "lifetime"});
        skip("light and recoil", kLightSize + (m_version >= 8 ? 4 : 0));
        skipTexts("sounds, smoke and scorch", 9);
        skip("scorch size", 4);
        skipTexts("icon", 1);
    }

    void readIntelligence() {
        keep("AI flags", Type::Bits32);
        skip("AI class", 1);
        keep("AI type", Type::Byte);
        keep("movement type", Type::Byte);
        skip("movement subtype", 1);
        keepAll({"fov", "max_velocity", "max_delta_velocity", "max_turn_rate"});
        skip("notify flags and max_delta_turn_rate", 8);
        keepAll({"circle_distance", "attack_vel_percent", "dodge_percent", "dodge_vel_percent", "flee_vel_percent"});
        skip("melee figures, curiosity and vision", 7 * 4);
        keepAll({"lead_accuracy", "lead_variance", "fire_spread", "fight_team", "fight_same", "aggression", "hearing",
                 "frustration", "roaming", "life_preservation"});
        if (m_version >= 16) {
            keep("avoid_friends_distance");
        }
        skip("preferred flight height", m_version >= 17 ? 12 : 0);
    }

    void readGeneric() {
        skipTexts("model names", 3);
        skip("blast and score", 12 + (m_version >= 24 ? 2 : 1));
        skip("ammo", m_version >= 25 && m_page.get("kind") == kPowerupKind ? 2 : 0);
        skipTexts("script names", m_version >= 19 ? 3 : m_version >= 18 ? 2 : 1);
        skipTexts("description", m_page.get(number("description", Type::Byte)) != 0 ? 1 : 0);
        skipTexts("icon", 1);
        skip("detail distances", 8);
        readPhysics();
        keep("size");
        skip("light", kLightSize);
        keep("hit_points", Type::Int32);
        keep("flags", Type::Bits32);
        readIntelligence();
        for (int drop = 0; drop < 2; ++drop) {
            skip("drops", 7);
            skipTexts("drops", 1);
        }
        skip("animations", kAnimationCount * (m_version >= 20 ? 8 : 6));
        for (std::size_t battery = 0; battery < kBatteryCount; ++battery) {
            readBattery(m_version >= 15);
        }
        for (PageBattery& battery : m_page.batteries) {
            readWeaponNames(battery);
        }
        skipTexts("sounds", (m_version >= 26 ? 2 : 3) + 5 + kBatteryCount * PageBattery::kSize + kAnimationCount);
        skip("respawn scalar", m_version >= 21 ? 4 : 0);
        if (m_version >= 22) {
            // A negative count, taken as unsigned, is too large for any page.
            const auto deaths = static_cast<std::size_t>(m_page.get(number("death count", Type::Bits16)));
            skip("deaths", deaths * 13);
        }
    }

    Page& m_page;
    std::size_t m_at = kPageHeaderSize;
    int m_version = 0;
    std::string_view m_shortAt;
};

/// Gives a warning, which may be empty, or the fault.
Result<std::string> readFields(Page& page) {
    if (page.type != PageType::Ship && page.type != PageType::Weapon && page.type != PageType::Generic) {
        return "";
    }
    PageReader reader(page);
    const bool known = reader.read();
    if (!reader.shortAt().empty()) {
        return fail(fmt::format("ends within its {}", reader.shortAt()));
    }
    page.isRead = known && !page.name.empty();
    if (!page.isRead) {
        return known ? "has no name, and was left out"
                     : fmt::format("has version {}, which is not known, and was left out", reader.version());
    }
    return reader.bytesLeft() > 0 ? fmt::format("has {} bytes after its last field", reader.bytesLeft()) : "";
}

} // namespace

Slot Page::at(std::string_view field) const {
    const auto found = slots.find(field);
    return found != slots.end() ? found->second : Slot();
}

double Page::get(Slot slot) const {
    switch (slot.type) {
    case Type::Float: {
        const auto value = numberAt<float>(bytes, slot.offset);
        return parseNumber(fmt::format("{}", value)).value_or(value);
    }
    case Type::Int32:
        return numberAt<std::int32_t>(bytes, slot.offset);
    case Type::Bits32:
        return numberAt<std::uint32_t>(bytes, slot.offset);
    case Type::Int16:
        return numberAt<std::int16_t>(bytes, slot.offset);
    case Type::Bits16:
        return numberAt<std::uint16_t>(bytes, slot.offset);
    case Type::Byte:
        return numberAt<std::uint8_t>(bytes, slot.offset);
    case Type::Absent:
        break;
    }
    return 0;
}

bool Page::has(Slot flags, std::uint32_t mask) const {
    return (static_cast<std::uint32_t>(get(flags)) & mask) != 0;
}

void Page::set(Slot slot, double value) {
    constexpr std::array kStores = {storeAt<float>,        storeAt<std::int32_t>,  storeAt<std::uint32_t>,
                                    storeAt<std::int16_t>, storeAt<std::uint16_t>, storeAt<std::uint8_t>};
    if (slot.type != Type::Absent) {
        kStores.at(static_cast<std::size_t>(slot.type) - 1)(bytes, slot.offset, value);
    }
}

void Page::setBits(Slot flags, std::uint32_t mask, bool on) {
    const auto bits = static_cast<std::uint32_t>(get(flags));
    set(flags, on ? bits | mask : bits & ~mask);
}

std::string_view pageTypeName(PageType type) {
    constexpr std::array<std::string_view, 11> kNames = {"",     "texture", "weapon",   "",          "",       "door",
                                                         "ship", "sound",   "megacell", "game file", "generic"};
    return static_cast<std::size_t>(type) < kNames.size() ? kNames.at(static_cast<std::size_t>(type)) : "";
}

Result<std::vector<Page>> parsePages(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
    std::vector<Page> pages;
    std::size_t warnings = 0;
    for (std::size_t at = 0; at < bytes.size(); at += pages.back().bytes.size()) {
        if (bytes.size() > kLargestTableFile || pages.size() == kMostPages) {
            return fail(
                fmt::format("a table file may have at most {} MB and {} pages", kLargestTableFile >> 20U, kMostPages),
                {file});
        }
        Page& page = pages.emplace_back(Page{.type = static_cast<PageType>(bytes[at]), .file = file});
        const auto about = [&](std::string_view what) {
            const std::string title =
                page.name.empty() ? "" : fmt::format(" ({} \"{:.60}\")", pageTypeName(page.type), page.name);
            return fmt::format("page {}{}, at byte {}, {}", pages.size(), title, at, what);
        };
        if (pageTypeName(page.type).empty()) {
            return fail(about(fmt::format("has type {}, which Descent 3 does not load", static_cast<int>(page.type))),
                        {file});
        }
        const std::size_t left = bytes.size() - at - 1;
        const std::int64_t length = left >= 4 ? numberAt<std::int32_t>(bytes, at + 1) : 0;
        if (length < 4 || static_cast<std::size_t>(length) > left) {
            return fail(about(left < 4 ? "is cut short"
                                       : fmt::format("gives its length as {}, but the file has {} bytes left: it is "
                                                     "damaged or cut short",
                                                     length, left)),
                        {file});
        }
        page.bytes = bytes.substr(at, length + 1);
        const Result<std::string> warning = readFields(page);
        if (!warning) {
            return fail(about(warning.error().message), {file});
        }
        if (!warning->empty() && ++warnings <= kMostPageWarnings) {
            diagnostics.push_back({Severity::Warning, about(*warning), {file}});
        }
    }
    if (warnings > kMostPageWarnings) {
        diagnostics.push_back(
            {Severity::Warning, fmt::format("{} more pages have such faults", warnings - kMostPageWarnings), {file}});
    }
    return pages;
}

} // namespace trichord::descent3
