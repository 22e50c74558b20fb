#pragma once

#include "core/entities/key_expression.h"
#include "core/geometry/box.h"
#include "core/schema/schema.h"

#include <map>

namespace trichord {

/// One value of a choice, or one bit of a set of flags.
struct KeyOption {
    std::string value;
    std::string label;
    /// For a flag: a new entity has it set.
    bool on = false;

    bool operator==(const KeyOption&) const = default;
};

enum class KeyRole : std::uint8_t {
    Plain,
    /// `options` suggests values; any other may be typed.
    Choice,
    /// The sum of some of `options`.
    Flags,
    /// What other entities call this one.
    Name,
    /// Another entity's name.
    Target,
};

struct KeyDefinition {
    Field field;
    KeyRole role = KeyRole::Plain;
    std::vector<KeyOption> options;
    bool readOnly = false;
};

/// What the editor knows of a class of entities, from our own list or from a game's FGD file.
struct EntityDefinition {
    std::string name;
    std::string help;
    /// Around the origin of a point entity; empty for a class that holds brushes.
    Box bounds;
    Vec3 color{0.7};
    std::vector<KeyDefinition> keys;
    KeyExpression model;
    /// No file for one of our own.
    Place place;

    [[nodiscard]] bool holdsBrushes() const { return bounds.empty(); }
    /// Ignores case. Null when absent.
    [[nodiscard]] const KeyDefinition* find(std::string_view key) const;
    /// Replaces a key of the same name, except that flags join those already there.
    void define(KeyDefinition key);
};

class EntityDefinitions {
public:
    /// Our own classes.
    EntityDefinitions();

    /// For a class that is known already, the newcomer's description wins, but keys that only the old one has stay, as
    /// do our own keys, which the compiler and the simulation read.
    void add(EntityDefinition definition);

    /// Ignores case. Null when absent.
    [[nodiscard]] const EntityDefinition* find(std::string_view classname) const;
    /// By lower-case name.
    [[nodiscard]] const std::map<std::string, EntityDefinition, std::less<>>& all() const { return m_classes; }

    /// By the class's definition or, for a key that it lacks, by Quake's habits: `target2`, `killtarget` and so on.
    [[nodiscard]] KeyRole roleOf(const Entity& entity, std::string_view key) const;

private:
    std::map<std::string, EntityDefinition, std::less<>> m_classes;
};

/// An entity of the class, with the flags that are on by default. Other defaults are the game's, and are left out.
[[nodiscard]] Entity newEntity(const EntityDefinition& definition);

} // namespace trichord
