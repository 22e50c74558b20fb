#include "importers/doom/decohack_tokens.h"

#include "core/base/text.h"
#include "importers/doom/patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace trichord::doom {
namespace {

using Kind = DecohackToken::Kind;

/// Source that was copied from a web page has these.
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

bool isDigit(char each) {
    return each >= '0' && each <= '9';
}

bool isWordPart(char each) {
    return isDigit(each) || each == '_' || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
           (each & 0x80) != 0;
}

class DecohackLexer {
public:
    explicit DecohackLexer(const DecohackFile& file) : m_file(file), m_text(file.text) {}

    /// With `withinLine`, a line end that no backslash precedes gives an `End` token.
    Result<DecohackToken> next(bool withinLine = false) {
        if (const Result<> skipped = skipBlanks(withinLine); !skipped) {
            return fail(skipped.error());
        }
        DecohackToken token = here();
        const std::size_t begin = m_at;
        if (m_at == m_text.size() || atLineEnd()) {
            return token;
        }
        const char first = m_text[m_at];
        if (first == '"' || first == '\'' || first == '`') {
            token.kind = Kind::String;
            for (advance(); m_at < m_text.size() && m_text[m_at] != first && (first == '`' || !atLineEnd());
                 advance()) {
                m_at += m_text[m_at] == '\\' && first != '`' && m_at + 1 < m_text.size() ? 1 : 0;
            }
            if (m_at == m_text.size() || m_text[m_at] != first) {
                return fail("this string is never closed", token.place());
            }
            ++m_at;
        } else if (isWordPart(first) || (first == '.' && m_at + 1 < m_text.size() && isDigit(m_text[m_at + 1]))) {
            token.kind = isDigit(first) || first == '.' ? Kind::Number : Kind::Word;
            while (m_at < m_text.size() && !rest().starts_with(kNoBreakSpace) &&
                   (isWordPart(m_text[m_at]) || (token.kind == Kind::Number && m_text[m_at] == '.'))) {
                ++m_at;
            }
        } else {
            token.kind = Kind::Symbol;
            m_at += rest().starts_with("<-") ? 2 : 1;
        }
        token.text = m_text.substr(begin, m_at - begin);
        return token;
    }

    void skipLine() {
        while (m_at < m_text.size() && !atLineEnd()) {
            ++m_at;
        }
    }

private:
    [[nodiscard]] std::string_view rest() const { return m_text.substr(m_at); }
    [[nodiscard]] bool atLineEnd() const { return m_text[m_at] == '\n' || m_text[m_at] == '\r'; }
    [[nodiscard]] DecohackToken here() const {
        return {m_text.substr(m_at, 0), &m_file, m_line, static_cast<int>(m_at - m_lineStart) + 1};
    }

    void advance() {
        const bool endsLine = atLineEnd();
        m_at += rest().starts_with("\r\n") ? 2 : 1;
        m_line += endsLine ? 1 : 0;
        m_lineStart = endsLine ? m_at : m_lineStart;
    }

    Result<> skipBlanks(bool withinLine) {
        while (m_at < m_text.size()) {
            if (rest().starts_with("//")) {
                skipLine();
            } else if (rest().starts_with(kNoBreakSpace)) {
                m_at += kNoBreakSpace.size();
            } else if (rest().starts_with("/*")) {
                const std::size_t end = m_text.find("*/", m_at + 2);
                if (end == std::string_view::npos) {
                    return fail("this comment is never closed", here().place());
                }
                while (m_at < end + 2) {
                    advance();
                }
            } else if (const std::size_t after = m_text[m_at] == '\\' && withinLine
                                                     ? m_text.find_first_not_of(" \t", m_at + 1)
                                                     : m_text.size();
                       after < m_text.size() && (m_text[after] == '\n' || m_text[after] == '\r')) {
                m_at = after;
                advance();
            } else if (static_cast<unsigned char>(m_text[m_at]) <= ' ' && !(withinLine && atLineEnd())) {
                advance();
            } else {
                break;
            }
        }
        return {};
    }

    const DecohackFile& m_file;
    std::string_view m_text;
    std::size_t m_at = 0;
    std::size_t m_lineStart = 0;
    int m_line = 1;
};

class DecohackPreprocessor {
public:
    explicit DecohackPreprocessor(const IncludeReader& readInclude) : m_readInclude(readInclude) {}

    Result<DecohackSource> run(DecohackFile file) && {
        return read(std::move(file), 0).map([&] { return std::move(m_source); });
    }

private:
    struct Condition {
        Place place;
        bool outerActive = true;
        bool holds = true;
        bool hasElse = false;
    };
    using Conditions = std::vector<Condition>;

    static bool isActive(const Conditions& open) {
        return open.empty() || (open.back().outerActive && open.back().holds);
    }

    Result<> read(DecohackFile file, std::size_t depth) {
        DecohackLexer lexer(m_source.files.emplace_back(std::move(file)));
        Conditions open;
        while (true) {
            Result<DecohackToken> token = lexer.next();
            if (!token && !isActive(open) && token.error().message.starts_with("this string")) {
                continue;
            }
            if (token && token->kind == Kind::End) {
                if (depth == 0) {
                    m_source.tokens.push_back(*token);
                }
                return open.empty() ? Result<>() : fail("this condition has no #endif", open.back().place);
            }
            Result<> done = token.and_then([&](DecohackToken each) {
                each.isLiteral = depth == 0;
                return each.is("#")     ? directive(lexer, each, open, depth)
                       : isActive(open) ? emit(each, each, 0)
                                        : Result<>();
            });
            if (!done) {
                return done;
            }
        }
    }

    Result<> spend(const DecohackToken& token, const DecohackToken& at) {
        if (m_spent += 1 + token.text.size() / kBytesOfLongToken; m_spent > kMostDecohackTokens) {
            return fail(fmt::format("with its macros and includes expanded, it passes the limit of {} tokens",
                                    kMostDecohackTokens),
                        at.place());
        }
        return {};
    }

    Result<> emit(const DecohackToken& token, const DecohackToken& use, std::size_t depth) {
        if (Result<> spent = spend(token, use); !spent) {
            return spent;
        }
        const auto macro = token.kind == Kind::Word ? m_macros.find(token.text) : m_macros.end();
        if (macro == m_macros.end()) {
            m_source.tokens.push_back(
                {token.text, use.file, use.line, use.column, token.kind, use.isLiteral && depth == 0});
            return {};
        }
        if (depth == kDeepestMacro) {
            return fail(fmt::format("the macro {} expands itself, or passes the limit of {} macros within one another",
                                    use.text, kDeepestMacro),
                        use.place());
        }
        for (const DecohackToken& part : macro->second) {
            if (Result<> done = emit(part, use, depth + 1); !done) {
                return done;
            }
        }
        return {};
    }

    Result<> directive(DecohackLexer& lexer, const DecohackToken& hash, Conditions& open, std::size_t depth) {
        std::vector<DecohackToken> words;
        do {
            const Result<DecohackToken> word = lexer.next(true);
            if (Result<> done = word.and_then([&](const DecohackToken& each) { return spend(each, each); }); !done) {
                return done;
            }
            words.push_back(*word);
            if (words.front().is("!")) {
                lexer.skipLine();
                return {};
            }
        } while (words.back().kind != Kind::End);
        const std::string name = lowercase(words.front().text);
        const bool defines = name == "define" || name == "undefine" || name == "undef";
        const bool tests = name == "ifdef" || name == "ifndef";
        if ((defines || tests) && words[1].kind != Kind::Word) {
            return fail(fmt::format("#{} needs a macro's name", name), hash.place());
        }
        if (tests) {
            open.push_back({hash.place(), isActive(open), m_macros.contains(words[1].text) == (name == "ifdef")});
        } else if (name == "else" || name == "endif") {
            if (open.empty() || (name == "else" && std::exchange(open.back().hasElse, true))) {
                return fail(fmt::format("this #{} belongs to no #ifdef or #ifndef", name), hash.place());
            }
            open.back().holds = !open.back().holds;
            open.resize(open.size() - (name == "endif" ? 1 : 0));
        } else if (!isActive(open)) {
            return {};
        } else if (name == "define") {
            m_macros[words[1].text].assign(words.begin() + 2, words.end() - 1);
        } else if (defines) {
            m_macros.erase(words[1].text);
        } else if (name == "include") {
            return include(words, depth);
        } else {
            return fail(fmt::format("there is no directive #{}", name.substr(0, 40)), hash.place());
        }
        return {};
    }

    Result<> include(const std::vector<DecohackToken>& words, std::size_t depth) {
        const DecohackToken& path = words[1];
        if (path.is("<") || path.name().starts_with("classpath:")) {
            const bool isFeatures = path.is("<") && m_source.features.empty() && !words[2].is("friendly");
            m_source.features = isFeatures ? lowercase(words[2].text) : m_source.features;
            return {};
        }
        if (path.kind != Kind::String) {
            return fail("#include needs a file's name in quotes, or a name such as <mbf21>", path.place());
        }
        if (depth == kDeepestInclude) {
            return fail(fmt::format("{} includes itself, or passes the limit of {} files within one another",
                                    path.name(), kDeepestInclude),
                        path.place());
        }
        Result<DecohackFile> file = m_readInclude(path.name(), path.file->name);
        if (!file) {
            return fail(fmt::format("cannot include {}: {}", path.name(), file.error().message), path.place());
        }
        if (m_included += file->text.size(); m_included > kLargestPatch || m_source.files.size() > kMostIncludes) {
            return fail(
                fmt::format("its includes pass the limit of {} files or {} MB", kMostIncludes, kLargestPatch >> 20U),
                path.place());
        }
        return read(std::move(*file), depth + 1);
    }

    const IncludeReader& m_readInclude;
    DecohackSource m_source;
    std::map<std::string_view, std::vector<DecohackToken>> m_macros;
    std::size_t m_spent = 0;
    std::size_t m_included = 0;
};

} // namespace

bool DecohackToken::is(std::string_view word) const {
    return kind != Kind::String && equalsIgnoringCase(text, word);
}

std::string_view DecohackToken::name() const {
    return kind == Kind::String ? text.substr(1, text.size() - 2) : text;
}

Result<DecohackSource> preprocessDecohack(DecohackFile file, const IncludeReader& readInclude) {
    return DecohackPreprocessor(readInclude).run(std::move(file));
}

} // namespace trichord::doom
