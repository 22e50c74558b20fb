#pragma once

#include "core/base/diagnostic.h"

namespace trichord {

struct FgdToken {
    enum class Kind : std::uint8_t { End, Word, Number, Text, Symbol };

    Kind kind = Kind::End;
    /// Without its quotes.
    std::string text;
    int line = 1;
    int column = 1;
};

/// Thrown by the parts of the FGD reader, and caught before it returns.
struct FgdFault {
    Diagnostic diagnostic;
};

class FgdTokens {
public:
    FgdTokens(std::string_view text, std::string file);

    [[nodiscard]] const FgdToken& peek(std::size_t ahead = 0) const;
    const FgdToken& next();
    [[nodiscard]] bool at(std::string_view symbol, std::size_t ahead = 0) const;
    [[nodiscard]] bool at(FgdToken::Kind kind) const { return peek().kind == kind; }
    bool take(std::string_view symbol);
    void expect(std::string_view symbol);
    const FgdToken& expect(FgdToken::Kind kind, std::string_view what);
    [[noreturn]] void refuse(std::string_view expected) const;

    [[nodiscard]] Place place() const { return {m_file, peek().line, peek().column}; }
    [[nodiscard]] std::size_t position() const { return m_next; }
    void seek(std::size_t position) { m_next = position; }

private:
    std::string m_file;
    /// Ends with an `End`.
    std::vector<FgdToken> m_tokens;
    std::size_t m_next = 0;
};

} // namespace trichord
