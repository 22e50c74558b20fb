#pragma once

#include "importers/doom/decohack_tokens.h"
#include "importers/doom/patch.h"

namespace trichord::doom {

/// Steps through DECOHack's tokens. After the first fault it stays at the end, so a parser need only check `done`.
class DecohackCursor {
public:
    explicit DecohackCursor(const DecohackSource& source) : m_source(source) {}

    [[nodiscard]] bool done() const { return peek().kind == DecohackToken::Kind::End; }
    [[nodiscard]] const std::optional<Diagnostic>& fault() const { return m_fault; }
    [[nodiscard]] const DecohackToken& peek(std::size_t ahead = 0) const;
    [[nodiscard]] std::size_t position() const { return m_at; }
    void rewind(std::size_t position) { m_at = position; }

    const DecohackToken& take();
    bool accept(std::string_view word);
    void expect(std::string_view word);
    /// Takes the closing brace and gives false once a block is over.
    bool inBlock();
    /// A word or a string, in lower case.
    std::string takeName(std::string_view what);
    /// Passes over what the next token, an opening bracket, encloses.
    void skipBrackets();

    /// Each gives where the number stands, if it can be replaced there.
    struct Number {
        int value = 0;
        std::optional<TextSpan> span;
    };
    Number takeInteger(std::string_view what);
    /// Times 65536 and truncated, unless it is in hex. It must be strictly within ±`limit`.
    Number takeFixed(std::string_view what, int limit);

    /// The tokens from `begin` to here, as source text.
    [[nodiscard]] std::string textSince(std::size_t begin) const;

    void refuse(std::string why, const DecohackToken& at);
    void refuseUnexpected(std::string_view wanted);
    /// Counts work that is not reading, such as copying frames, against the same limit.
    void spend(std::size_t steps);

private:
    Number takeNumber(std::string_view what, double scale, double limit);

    const DecohackSource& m_source;
    std::size_t m_at = 0;
    std::size_t m_steps = 0;
    std::optional<Diagnostic> m_fault;
};

} // namespace trichord::doom
