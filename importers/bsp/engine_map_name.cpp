#include "importers/bsp/engine_map_name.h"

#include <fmt/core.h>

namespace trichord {

Result<> checkEngineMapName(std::string_view name) {
    char before = ' ';
    for (const char letter : name) {
        const bool beginsOption = letter == '+' || (before == ' ' && letter == '-');
        if (beginsOption || letter == ';' || letter == '"' || static_cast<unsigned char>(letter) < ' ') {
            return fail(fmt::format("an engine would take part of the name \"{}\" for a command; save the level under "
                                    "a name with no semicolon, plus or quote, and no - to begin a word",
                                    name));
        }
        before = letter;
    }
    return {};
}

} // namespace trichord
