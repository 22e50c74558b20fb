#include "importers/scenario/escaping.h"

#include "importers/text/encoding.h"

#include <fmt/core.h>

namespace trichord {

std::string escapedForCsv(const std::string& text) {
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
        return text;
    }
    std::string cell = "\"";
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return cell + '"';
}

std::string escapedForSvg(std::string_view text) {
    // A file's name or an argument need not be UTF-8, and XML has no U+FFFE or U+FFFF. The blank hides any mark.
    std::string unicode = decodeText(" " + std::string(text), "").value_or(DecodedText{" "}).text.substr(1);
    for (const std::string_view barred : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = unicode.find(barred); at != std::string::npos; at = unicode.find(barred, at)) {
            unicode.replace(at, barred.size(), "\xEF\xBF\xBD");
        }
    }
    std::string safe;
    for (const char letter : unicode) {
        if (letter == '<' || letter == '>' || letter == '&') {
            safe += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return safe;
}

} // namespace trichord
