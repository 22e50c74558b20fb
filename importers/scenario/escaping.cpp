#include "importers/scenario/escaping.h"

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
    std::string safe;
    for (const char letter : text) {
        if (letter == '<' || letter == '>' || letter == '&') {
            safe += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return safe;
}

} // namespace trichord
