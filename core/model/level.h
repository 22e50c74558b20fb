#pragma once

#include "core/base/id.h"
#include "core/base/persistent_map.h"
#include "core/geometry/vec.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trichord {

struct Landscapes;

using EntityId = Id<struct EntityTag>;
using BrushId = Id<struct BrushTag>;

struct TextureProjection {
    /// The U and V axes of a Valve 220 face. A Standard face has none: its plane and `rotation` imply them.
    std::optional<std::array<Vec3, 2>> axes;
    Vec2 offset{0};
    double rotation = 0;
    Vec2 scale{1};

    bool operator==(const TextureProjection&) const = default;
};

/// The three numbers that end a face in Quake 2 and 3 maps.
struct SurfaceFlags {
    std::int64_t contents = 0;
    std::int64_t flags = 0;
    double value = 0;

    bool operator==(const SurfaceFlags&) const = default;
};

struct BrushFace {
    /// Clockwise as seen from outside the brush.
    std::array<Vec3, 3> points{};
    std::string texture;
    TextureProjection projection;
    std::optional<SurfaceFlags> surface;

    bool operator==(const BrushFace&) const = default;
};

/// Where an object was read from, so that messages can name its line and a save can keep its text.
/// Edits may leave it as it is: the writer reuses only text that still means what the object does.
struct SourceText {
    std::shared_ptr<const std::string> file;
    /// Part of `file`.
    std::string_view text;
    /// 0 for an object made in the editor.
    int line = 0;
};

struct Brush {
    EntityId owner;
    std::vector<BrushFace> faces;
    SourceText source;
};

struct Property {
    std::string key;
    std::string value;

    bool operator==(const Property&) const = default;
};

struct Entity {
    /// In file order. A key may repeat; the last one counts, as in the engines.
    std::vector<Property> properties;
    SourceText source;

    /// Empty when absent.
    [[nodiscard]] std::string_view get(std::string_view key) const;
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    /// Three numbers separated by blanks.
    [[nodiscard]] std::optional<Vec3> vector(std::string_view key) const;
    [[nodiscard]] std::string_view classname() const { return get("classname"); }

    void set(std::string_view key, std::string_view value);
    void erase(std::string_view key);
};

enum class TextEncoding : std::uint8_t { Utf8, Utf8WithMark, Utf16LittleEndian, Utf16BigEndian, Windows1252 };

/// A level as a value: copying is cheap, and copies share whatever has not changed. Ids ascend in file order.
struct Level {
    PersistentMap<EntityId, Entity> entities;
    PersistentMap<BrushId, Brush> brushes;
    /// The height fields that its entities place. Null means none, and equal pointers mean equal terrain.
    std::shared_ptr<const Landscapes> landscapes;
    /// For messages, and to find WADs; empty for a level that was never saved.
    std::string file;
    /// Text is UTF-8 in memory and is saved the way it came.
    TextEncoding encoding = TextEncoding::Utf8;
    /// The comments and blank lines after the last entity.
    SourceText tail;
    std::uint32_t lastId = 0;

    EntityId add(Entity entity);
    BrushId add(Brush brush);

    /// The first entity of class `worldspawn`, or no id.
    [[nodiscard]] EntityId worldspawn() const;
};

/// Three numbers separated by spaces, as `Entity::vector` reads them.
[[nodiscard]] std::string formatVector(const Vec3& vector);

} // namespace trichord
