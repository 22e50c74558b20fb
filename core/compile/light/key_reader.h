#pragma once

#include "core/compile/compiled_level.h"

#include <initializer_list>

namespace trichord {

/// Red, green and blue: 0 to 1 for a tint, or in the units of the `light` key for an amount of light.
using Colour = glm::vec3;

[[nodiscard]] inline float brightest(const Colour& colour) {
    return std::max({colour.x, colour.y, colour.z});
}

/// Reads an entity's lighting keys, each under any of its names and with or without a leading underscore.
/// A value of the wrong form gets a warning and counts as absent.
class KeyReader {
public:
    using Names = std::initializer_list<std::string_view>;

    KeyReader(const Entity& entity, EntityId id, Diagnostics& diagnostics)
        : m_entity(entity), m_id(id), m_diagnostics(diagnostics) {}

    [[nodiscard]] std::string_view text(Names names) const;
    /// Empty unless the value is from `least` to `most` numbers.
    [[nodiscard]] std::vector<double> numbers(Names names, std::size_t least, std::size_t most) const;
    /// Clamped to the range.
    [[nodiscard]] float number(Names names, float absent, float low = -1e9F, float high = 1e9F) const;
    [[nodiscard]] int whole(Names names, int absent = 0) const;
    /// Positive is on, negative is off, and 0 leaves it to `otherwise`.
    [[nodiscard]] bool overrides(Names names, bool otherwise) const;
    [[nodiscard]] std::optional<Colour> colour(Names names) const;
    /// From yaw and pitch.
    [[nodiscard]] std::optional<Vec3> direction(Names names) const;

    void warn(std::string message) const;

private:
    [[nodiscard]] const Property* find(Names names) const;

    const Entity& m_entity;
    EntityId m_id;
    Diagnostics& m_diagnostics;
};

/// From three numbers that run to 1 or to 255.
[[nodiscard]] Colour tintOf(std::span<const double> numbers);

/// Of messages that say the same, keeps the first and has it count the rest.
void mergeRepeats(Diagnostics& diagnostics);

/// One warning for each lighting key in the level that we know of and do not implement.
void reportUnsupportedKeys(const CompiledLevel& level, Diagnostics& diagnostics);

} // namespace trichord
