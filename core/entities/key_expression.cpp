#include "core/entities/key_expression.h"

#include "core/base/text.h"

#include <algorithm>

namespace trichord {
namespace {

using Kind = KeyExpression::Kind;

bool isTruthy(std::string_view text) {
    return !text.empty() && parseNumber(text) != 0.0;
}

std::int64_t wholeOf(std::string_view text) {
    constexpr double kLargest = 1e9;
    return static_cast<std::int64_t>(std::clamp(parseNumber(text).value_or(0), -kLargest, kLargest));
}

std::string applyOperator(std::string_view name, const std::string& left, const std::string& right) {
    if (name == "&" || name == "|") {
        return std::to_string(name == "&" ? wholeOf(left) & wholeOf(right) : wholeOf(left) | wholeOf(right));
    }
    const std::optional<double> first = parseNumber(left);
    const std::optional<double> second = parseNumber(right);
    if (name == "+") {
        return first && second ? formatNumber(*first + *second) : left + right;
    }
    if (name == "&&" || name == "||") {
        return (name == "&&" ? isTruthy(left) && isTruthy(right) : isTruthy(left) || isTruthy(right)) ? "1" : "0";
    }
    // An absent key counts as 0 beside a number, as it does in games.
    const bool numbers = (first || left.empty()) && (second || right.empty());
    const std::partial_ordering order = numbers ? first.value_or(0) <=> second.value_or(0) : left <=> right;
    if (std::is_eq(order)) {
        return name == "==" || name == "<=" || name == ">=" ? "1" : "0";
    }
    return name == "!=" || name.starts_with(std::is_lt(order) ? '<' : '>') ? "1" : "0";
}

class KeyEvaluator {
public:
    explicit KeyEvaluator(const Entity& entity) : m_entity(entity) {}

    /// Follows cases and switches to what they stand for. Null if none applies.
    [[nodiscard]] const KeyExpression* choose(const KeyExpression& expression) const {
        if (expression.kind == Kind::Case) {
            return isTruthy(textOf(expression.operands.front())) ? choose(expression.operands.back()) : nullptr;
        }
        if (expression.kind != Kind::Switch) {
            return &expression;
        }
        for (const KeyExpression& option : expression.operands) {
            if (const KeyExpression* chosen = choose(option)) {
                return chosen;
            }
        }
        return nullptr;
    }

    [[nodiscard]] std::string textOf(const KeyExpression& expression) const {
        const KeyExpression* chosen = choose(expression);
        if (chosen == nullptr || chosen->kind == Kind::Record) {
            return {};
        }
        if (chosen->kind == Kind::Operation) {
            return applyOperator(chosen->text, textOf(chosen->operands.front()), textOf(chosen->operands.back()));
        }
        return chosen->kind == Kind::Key ? std::string(m_entity.get(chosen->text)) : chosen->text;
    }

    [[nodiscard]] std::string memberOf(const KeyExpression& record, std::string_view name) const {
        const auto member = std::ranges::find(record.operands, name, &KeyExpression::text);
        return member != record.operands.end() ? textOf(member->operands.front()) : std::string();
    }

private:
    const Entity& m_entity;
};

} // namespace

EntityModel chooseModel(const KeyExpression& expression, const Entity& entity) {
    const KeyEvaluator evaluator(entity);
    const KeyExpression* chosen = evaluator.choose(expression);
    EntityModel model;
    if (chosen != nullptr && chosen->kind == Kind::Record) {
        model = {evaluator.memberOf(*chosen, "path"), static_cast<int>(wholeOf(evaluator.memberOf(*chosen, "skin"))),
                 static_cast<int>(wholeOf(evaluator.memberOf(*chosen, "frame"))),
                 parseNumber(evaluator.memberOf(*chosen, "scale")).value_or(1)};
    } else if (chosen != nullptr) {
        model.path = evaluator.textOf(*chosen);
    }
    // An old spelling for "within the game's folder".
    if (model.path.starts_with(':')) {
        model.path.erase(0, 1);
    }
    return model;
}

} // namespace trichord
