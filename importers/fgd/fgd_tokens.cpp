#include "importers/fgd/fgd_tokens.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace trichord {
namespace {

using TokenKind = FgdToken::Kind;

bool isFgdDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isFgdWordLetter(char letter) {
    const auto lower = static_cast<unsigned char>(letter | 0x20);
    return isFgdDigit(letter) || (lower >= 'a' && lower <= 'z') || lower >= 0x80 || letter == '_' || letter == '.';
}

/// Reads the token that begins the text, and returns its length.
std::size_t readFgdToken(std::string_view rest, FgdToken& token) {
    if (rest.front() == '"' || rest.front() == '\'') {
        std::size_t end = 1;
        for (; end < rest.size() && rest[end] != rest.front(); ++end) {
            // A Windows path may end in a backslash, so a quote that ends its line is never an escaped one.
            const bool escaped = rest.substr(end).starts_with("\\\"") && rest.find_first_of("\r\n", end) != end + 2;
            end += escaped ? 1 : 0;
            token.text += rest[end];
        }
        token.kind = end < rest.size() ? TokenKind::Text : TokenKind::Symbol;
        token.text = end < rest.size() ? token.text : std::string(1, rest.front());
        return end < rest.size() ? end + 1 : 1;
    }
    const bool negative = rest.size() > 1 && rest.front() == '-' && (isFgdDigit(rest[1]) || rest[1] == '.');
    if (negative || isFgdWordLetter(rest.front())) {
        std::size_t end = 1;
        while (end < rest.size() && (isFgdWordLetter(rest[end]) ||
                                     (rest[end] == '-' && end + 1 < rest.size() && isFgdWordLetter(rest[end + 1])))) {
            ++end;
        }
        token.text = rest.substr(0, end);
        token.kind = parseNumber(token.text) ? TokenKind::Number : TokenKind::Word;
        return end;
    }
    constexpr std::array<std::string_view, 7> kPairs{"->", "==", "!=", "<=", ">=", "&&", "||"};
    token.kind = TokenKind::Symbol;
    token.text = rest.substr(0, std::ranges::find(kPairs, rest.substr(0, 2)) != kPairs.end() ? 2 : 1);
    return token.text.size();
}

} // namespace

FgdTokens::FgdTokens(std::string_view text, std::string file) : m_file(std::move(file)) {
    FgdToken here;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        std::size_t length = 1;
        if (rest.starts_with("//")) {
            length = std::min(rest.find_first_of("\r\n"), rest.size());
        } else if (rest.starts_with("\u00A0")) {
            length = 2;
        } else if (static_cast<unsigned char>(rest.front()) > ' ') {
            length = readFgdToken(rest, m_tokens.emplace_back(here));
        }
        for (const std::size_t end = at + length; at < end; ++at) {
            if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
                here = {.line = here.line + 1};
            } else if ((text[at] & 0xC0) != 0x80) {
                ++here.column;
            }
        }
    }
    m_tokens.push_back(here);
}

const FgdToken& FgdTokens::peek(std::size_t ahead) const {
    return m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
}

const FgdToken& FgdTokens::next() {
    const FgdToken& token = peek();
    ++m_next;
    return token;
}

bool FgdTokens::at(std::string_view symbol, std::size_t ahead) const {
    return peek(ahead).kind == TokenKind::Symbol && peek(ahead).text == symbol;
}

bool FgdTokens::take(std::string_view symbol) {
    const bool found = at(symbol);
    m_next += found ? 1 : 0;
    return found;
}

void FgdTokens::expect(std::string_view symbol) {
    if (!take(symbol)) {
        refuse(fmt::format("\"{}\"", symbol));
    }
}

const FgdToken& FgdTokens::expect(FgdToken::Kind kind, std::string_view what) {
    if (!at(kind)) {
        refuse(what);
    }
    return next();
}

void FgdTokens::refuse(std::string_view expected) const {
    const std::string found = at(TokenKind::End) ? "the end of the file" : fmt::format("\"{:.40}\"", peek().text);
    throw FgdFault{{Severity::Warning, fmt::format("expected {}, but found {}", expected, found), place()}};
}

} // namespace trichord
