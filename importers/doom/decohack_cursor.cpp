#include "importers/doom/decohack_cursor.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace trichord::doom {
namespace {

/// `each` reads its block again for every thing.
constexpr std::size_t kMostParsingSteps = 2 * kMostDecohackTokens;

} // namespace

const DecohackToken& DecohackCursor::peek(std::size_t ahead) const {
    return m_fault || m_at + ahead >= m_source.tokens.size() ? m_source.tokens.back() : m_source.tokens[m_at + ahead];
}

const DecohackToken& DecohackCursor::take() {
    const DecohackToken& token = peek();
    m_at += done() ? 0 : 1;
    spend(1 + token.text.size() / kBytesOfLongToken);
    return token;
}

bool DecohackCursor::accept(std::string_view word) {
    return peek().is(word) && take().is(word);
}

void DecohackCursor::expect(std::string_view word) {
    if (!accept(word)) {
        refuseUnexpected(fmt::format("\"{}\"", word));
    }
}

bool DecohackCursor::inBlock() {
    if (done()) {
        refuseUnexpected("\"}\"");
    }
    return !done() && !accept("}");
}

std::string DecohackCursor::takeName(std::string_view what) {
    if (peek().kind != DecohackToken::Kind::Word && peek().kind != DecohackToken::Kind::String) {
        refuseUnexpected(what);
    } else if (peek().text.size() > kLongestPatchName) {
        refuse(fmt::format("{} may have at most {} characters", what, kLongestPatchName), peek());
    }
    return lowercase(take().name());
}

void DecohackCursor::skipBrackets() {
    const DecohackToken& open = take();
    const std::string_view close = open.is("{") ? "}" : ")";
    for (std::size_t depth = 1; depth > 0;) {
        if (done()) {
            refuse(fmt::format("this \"{}\" is never closed", open.text), open);
            return;
        }
        const DecohackToken& token = take();
        depth += token.is(open.text) ? 1 : token.is(close) ? -1 : 0;
    }
}

DecohackCursor::Number DecohackCursor::takeNumber(std::string_view what, double scale, double limit) {
    const DecohackToken& first = peek();
    const bool negative = accept("-");
    const DecohackToken& digits = peek();
    const std::optional<double> size =
        digits.kind == DecohackToken::Kind::Number ? parseNumber(digits.text) : std::nullopt;
    if (!size || (scale == 1 && *size != std::trunc(*size))) {
        refuseUnexpected(fmt::format("a {}number for {}", scale == 1 ? "whole " : "", what));
        return {};
    }
    take();
    const bool hex = equalsIgnoringCase(digits.text.substr(0, 2), "0x");
    // Hex gives all 32 bits, sign included.
    const bool wraps = hex && *size < 0x1p32;
    const double raw = wraps ? static_cast<int>(static_cast<std::uint32_t>(*size)) : std::trunc(*size * scale);
    if (std::abs(raw) >= limit * scale && !(wraps && scale == 1)) {
        refuse(fmt::format("{} must be above -{:.0f} and below {:.0f}", what, limit, limit), first);
        return {};
    }
    Number number{static_cast<int>(static_cast<std::int64_t>(negative ? -raw : raw))};
    if (first.isLiteral && digits.isLiteral) {
        const char* text = m_source.files.front().text.data();
        number.span = {static_cast<std::size_t>(first.text.data() - text),
                       static_cast<std::size_t>(digits.text.data() - text) + digits.text.size()};
    }
    return number;
}

DecohackCursor::Number DecohackCursor::takeInteger(std::string_view what) {
    return takeNumber(what, 1, 0x1p32);
}

DecohackCursor::Number DecohackCursor::takeFixed(std::string_view what, int limit) {
    return takeNumber(what, 65536, limit);
}

std::string DecohackCursor::textSince(std::size_t begin) const {
    std::string text;
    for (std::size_t at = begin; at < m_at; ++at) {
        const DecohackToken& token = m_source.tokens[at];
        const bool joins = at == begin || token.is("(") || token.is(")") || token.is(",") || text.ends_with('(') ||
                           text.ends_with('-');
        text.append(joins ? "" : " ").append(token.text);
    }
    return text;
}

void DecohackCursor::refuse(std::string why, const DecohackToken& at) {
    if (!m_fault) {
        m_fault = {Severity::Error, std::move(why), at.place()};
    }
}

void DecohackCursor::refuseUnexpected(std::string_view wanted) {
    const std::string found = done() ? "the end of the file" : fmt::format("\"{}\"", peek().name().substr(0, 40));
    refuse(fmt::format("expected {}, but found {}", wanted, found), peek());
}

void DecohackCursor::spend(std::size_t steps) {
    if (m_steps += steps; m_steps > kMostParsingSteps) {
        refuse(fmt::format("with its copies and repetitions, it passes the limit of {} steps", kMostParsingSteps),
               peek());
    }
}

} // namespace trichord::doom
