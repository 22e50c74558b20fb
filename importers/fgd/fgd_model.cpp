#include "importers/fgd/fgd_model.h"

#include <algorithm>
#include <span>

namespace trichord {
namespace {

using NodeKind = KeyExpression::Kind;

struct FgdOperator {
    std::string_view symbol;
    int rank;
};

constexpr std::array<FgdOperator, 12> kFgdOperators{{{"->", 1},
                                                     {"||", 2},
                                                     {"&&", 3},
                                                     {"|", 4},
                                                     {"&", 5},
                                                     {"==", 6},
                                                     {"!=", 6},
                                                     {"<", 7},
                                                     {">", 7},
                                                     {"<=", 7},
                                                     {">=", 7},
                                                     {"+", 8}}};

KeyExpression nodeOf(NodeKind kind, std::string_view text, KeyExpression first,
                     std::optional<KeyExpression> second = {}) {
    KeyExpression node{kind, std::string(text)};
    node.operands.push_back(std::move(first));
    if (second) {
        node.operands.push_back(std::move(*second));
    }
    return node;
}

class FgdModelReader {
public:
    explicit FgdModelReader(FgdTokens& tokens) : m_tokens(tokens) {}

    KeyExpression read() {
        if (m_tokens.at(")")) {
            return {};
        }
        const bool path = m_tokens.at(FgdToken::Kind::Text);
        const bool older =
            m_tokens.at("=", 1) || (path && (m_tokens.peek(1).kind != FgdToken::Kind::Symbol || m_tokens.at(",", 1)));
        return older ? olderList() : expression(0);
    }

private:
    /// Bounds the depth of the tree, and with it the stack that reading and evaluating need.
    static constexpr int kMostTerms = 1000;

    KeyExpression expression(int outerRank) {
        KeyExpression left = term();
        while (true) {
            const auto* found =
                std::ranges::find_if(kFgdOperators, [&](const FgdOperator& each) { return m_tokens.at(each.symbol); });
            if (found == kFgdOperators.end() || found->rank <= outerRank) {
                return left;
            }
            m_tokens.next();
            KeyExpression right = expression(found->rank);
            left = nodeOf(found->symbol == "->" ? NodeKind::Case : NodeKind::Operation, found->symbol, std::move(left),
                          std::move(right));
        }
    }

    KeyExpression term() {
        if (++m_terms > kMostTerms) {
            m_tokens.refuse("a model expression of at most 1000 terms");
        }
        if (m_tokens.take("(")) {
            KeyExpression inner = expression(0);
            m_tokens.expect(")");
            return inner;
        }
        if (m_tokens.take("!")) {
            return nodeOf(NodeKind::Operation, "==", term(), KeyExpression{NodeKind::Literal, "0"});
        }
        if (m_tokens.take("{")) {
            return m_tokens.take("{") ? options() : record();
        }
        if (m_tokens.at(FgdToken::Kind::Symbol) || m_tokens.at(FgdToken::Kind::End)) {
            m_tokens.refuse("a path, a number or a key");
        }
        const FgdToken& token = m_tokens.next();
        if (token.kind != FgdToken::Kind::Word) {
            return {NodeKind::Literal, token.text};
        }
        if (token.text == "true" || token.text == "false") {
            return {NodeKind::Literal, token.text == "true" ? "1" : "0"};
        }
        return {NodeKind::Key, token.text};
    }

    KeyExpression options() {
        KeyExpression all;
        for (bool more = true; more && !m_tokens.at("}"); more = m_tokens.take(",")) {
            all.operands.push_back(expression(0));
        }
        m_tokens.expect("}");
        m_tokens.expect("}");
        return all;
    }

    KeyExpression record() {
        KeyExpression all{NodeKind::Record};
        for (bool more = true; more && !m_tokens.at("}"); more = m_tokens.take(",")) {
            const std::string name = m_tokens.next().text;
            m_tokens.expect(":");
            all.operands.push_back(nodeOf(NodeKind::Member, name, expression(0)));
        }
        m_tokens.expect("}");
        return all;
    }

    /// Later entries win, so each goes to the front.
    KeyExpression olderList() {
        KeyExpression all;
        for (bool more = true; more; more = m_tokens.take(",")) {
            all.operands.insert(all.operands.begin(), m_tokens.at("=", 1) ? keysNamed() : pathWithCondition());
        }
        return all;
    }

    /// `pathKey = "model" skinKey = "skin"`
    KeyExpression keysNamed() {
        KeyExpression all{NodeKind::Record};
        while (m_tokens.at("=", 1)) {
            const std::string name = m_tokens.next().text;
            m_tokens.next();
            all.operands.push_back(
                nodeOf(NodeKind::Member, name.substr(0, name.find("Key")), {NodeKind::Key, m_tokens.next().text}));
        }
        return all;
    }

    /// `"path" skin frame key = value`, where a number for the value is a set of bits.
    KeyExpression pathWithCondition() {
        KeyExpression model = nodeOf(NodeKind::Record, "", nodeOf(NodeKind::Member, "path", term()));
        for (const char* name : {"skin", "frame"}) {
            if (m_tokens.at(FgdToken::Kind::Number)) {
                model.operands.push_back(nodeOf(NodeKind::Member, name, term()));
            }
        }
        if (!m_tokens.at(FgdToken::Kind::Word)) {
            return model;
        }
        KeyExpression key = term();
        m_tokens.expect("=");
        const char* test = m_tokens.at(FgdToken::Kind::Number) ? "&" : "==";
        return nodeOf(NodeKind::Case, "", nodeOf(NodeKind::Operation, test, std::move(key), term()), std::move(model));
    }

    FgdTokens& m_tokens;
    int m_terms = 0;
};

} // namespace

KeyExpression readFgdModel(FgdTokens& tokens) {
    return FgdModelReader(tokens).read();
}

} // namespace trichord
