#pragma once

#include "core/base/result.h"
#include "core/geometry/vec.h"

#include <array>
#include <optional>

// T3D's syntax: lines within Begin and End. Everything points into the text.
namespace trichord {

constexpr std::size_t kLargestT3dFile = std::size_t{256} << 20;
constexpr std::size_t kDeepestT3dNesting = 32;
constexpr std::size_t kMostT3dBlocks = 2'000'000;
constexpr std::size_t kMostT3dLines = 10'000'000;

/// `Key=value`, `Key(3)=value` or `Key value`.
struct T3dLine {
    /// Without its index.
    std::string_view key;
    std::string_view value;
    int line = 0;
    /// Of the value.
    int column = 0;
};

struct T3dBlock {
    /// The word after Begin.
    std::string_view kind;
    /// The rest of that line.
    std::string_view heading;
    int line = 0;
    std::vector<T3dLine> lines;
    std::vector<T3dBlock> blocks;

    [[nodiscard]] bool is(std::string_view wanted) const;
    /// The last line with that key, or null.
    [[nodiscard]] const T3dLine* find(std::string_view key) const;
};

/// Whether the first line that says anything begins one of T3D's blocks.
[[nodiscard]] bool looksLikeT3d(std::string_view text);

/// A block of no kind that holds the file's. A Begin or End that is missing gets a warning, and is supplied.
[[nodiscard]] Result<T3dBlock> parseT3dBlocks(std::string_view text, const std::string& file, Diagnostics& diagnostics);

/// The value of `name` in `A=1 B="x y"` or `(A=1,B=(X=2))`, without its quotes. Ignores case.
[[nodiscard]] std::optional<std::string_view> t3dMember(std::string_view text, std::string_view name);
/// `Rock`, from `Pkg.Group.Rock`, `/Game/Rock.Rock` or `Texture'Pkg.Rock'`.
[[nodiscard]] std::string_view t3dObjectName(std::string_view reference);

/// Reads `1,2,3`, or members with these names, of which any that are omitted keep their values in `usual`. Nothing if
/// a number is damaged.
[[nodiscard]] std::optional<Vec3> t3dTriple(std::string_view text, const Vec3& usual,
                                            const std::array<std::string_view, 3>& names = {"X", "Y", "Z"});

} // namespace trichord
