#pragma once

#include "core/base/result.h"
#include "core/model/level.h"

#include <filesystem>

namespace trichord {

struct DecodedText {
    /// UTF-8, without a byte-order mark.
    std::string text;
    TextEncoding encoding = TextEncoding::Utf8;
};

/// Bytes with no byte-order mark that are not valid UTF-8 are Windows-1252. Plain UTF-8 is moved, never copied.
/// `file` names the text in messages.
[[nodiscard]] Result<DecodedText> decodeText(std::string bytes, const std::string& file);
[[nodiscard]] Result<DecodedText> readText(const std::filesystem::path& path);

/// The inverse of `decodeText`. Text that Windows-1252 cannot hold comes out as UTF-8, so that nothing is lost.
[[nodiscard]] std::string encodeText(std::string text, TextEncoding encoding);

/// The line and column, in characters, of a byte of UTF-8 text. A line ends with LF, CR LF or CR.
[[nodiscard]] Place placeAt(std::string_view text, std::size_t offset, const std::string& file);

/// The first line end in the text, or LF if it has none.
[[nodiscard]] std::string_view lineEndOf(std::string_view text);

} // namespace trichord
