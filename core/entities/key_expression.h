#pragma once

#include "core/model/level.h"

namespace trichord {

/// A value that depends on an entity's keys, as in an FGD's `model(...)`.
struct KeyExpression {
    enum class Kind : std::uint8_t {
        Literal,
        Key,
        /// `text` is the operator.
        Operation,
        /// `text` names the one operand.
        Member,
        /// The operands are members.
        Record,
        /// The second operand, if the first holds.
        Case,
        /// The first operand that has a value.
        Switch,
    };

    Kind kind = Kind::Switch;
    std::string text;
    std::vector<KeyExpression> operands;
};

struct EntityModel {
    /// Within the game's folder or archives. Empty for none.
    std::string path;
    int skin = 0;
    int frame = 0;
    double scale = 1;

    bool operator==(const EntityModel&) const = default;
};

[[nodiscard]] EntityModel chooseModel(const KeyExpression& expression, const Entity& entity);

} // namespace trichord
