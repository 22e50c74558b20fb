#pragma once

#include "core/base/result.h"

#include <deque>
#include <functional>

namespace trichord::doom {

inline constexpr std::size_t kDeepestInclude = 32;
inline constexpr std::size_t kMostIncludes = 2000;
inline constexpr std::size_t kDeepestMacro = 64;
/// After macros are expanded.
inline constexpr std::size_t kMostDecohackTokens = 2'000'000;
/// A token counts once more for each so many bytes.
inline constexpr std::size_t kBytesOfLongToken = 32;

struct DecohackFile {
    std::string name;
    /// UTF-8.
    std::string text;
};

/// Finds what `#include "written"` means in the file `from`.
using IncludeReader = std::function<Result<DecohackFile>(std::string_view written, const std::string& from)>;

struct DecohackToken {
    enum class Kind : std::uint8_t { End, Word, Number, String, Symbol };

    /// A string keeps its quotes.
    std::string_view text;
    const DecohackFile* file = nullptr;
    int line = 0;
    int column = 0;
    Kind kind = Kind::End;
    /// It stands in the first file, and came from no macro.
    bool isLiteral = false;

    /// Ignores case. Never true of a string.
    [[nodiscard]] bool is(std::string_view word) const;
    /// Without quotes.
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] Place place() const { return {file->name, line, column}; }
};

/// Its tokens point into its files, so it can be moved but not copied.
struct DecohackSource {
    DecohackSource() = default;
    DecohackSource(DecohackSource&&) = default;
    DecohackSource& operator=(DecohackSource&&) = default;

    std::deque<DecohackFile> files;
    /// The last is of kind `End`.
    std::vector<DecohackToken> tokens;
    /// The first of DECOHack's own files that was included, such as "mbf21".
    std::string features;
};

/// Runs the preprocessor. DECOHack's own files are not read, since their names are always known.
[[nodiscard]] Result<DecohackSource> preprocessDecohack(DecohackFile file, const IncludeReader& readInclude);

} // namespace trichord::doom
