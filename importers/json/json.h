#pragma once

#include "core/base/result.h"
#include "core/model/level.h"
#include "core/schema/value.h"

#include <filesystem>
#include <map>

namespace trichord {

struct JsonDocument {
    Value root;
    std::string file;
    TextEncoding encoding = TextEncoding::Utf8;
    std::string_view lineEnd = "\n";
    /// By lower-case path.
    std::map<std::string, int, std::less<>> lines;

    /// A path is keys and list indices joined by dots, as in "rows.ships.0.mass". One that the file lacks gives the
    /// place of the nearest value around it.
    [[nodiscard]] Place placeOf(std::string_view path) const;
    /// Places an error from the schema, which begins with the field's path, within the value at `path`.
    [[nodiscard]] Diagnostic locate(Diagnostic error, std::string_view path = {}) const;
};

[[nodiscard]] std::string joinPath(std::string_view path, std::string_view step);

/// By lower-case path, the offset just past each string value's closing quote in the decoded text.
using JsonTextEnds = std::map<std::string, std::size_t>;

/// Takes any encoding that we accept. A key that an object has twice is an error.
[[nodiscard]] Result<JsonDocument> parseJson(std::string bytes, const std::string& file,
                                             JsonTextEnds* textEnds = nullptr);
[[nodiscard]] Result<JsonDocument> readJson(const std::filesystem::path& path);

/// Refuses a root object whose `version` is above `newest`. `kind` names the format in messages.
[[nodiscard]] Result<> checkVersion(const JsonDocument& document, std::string_view kind, int newest);

/// One member to a line, so that diffs are small, and a final line end. A vector becomes a list of three numbers.
[[nodiscard]] std::string formatJson(const Value& value, std::string_view lineEnd = "\n");

} // namespace trichord
