#pragma once

#include <string>
#include <vector>

// Small files in Quake's formats, byte by byte.
namespace trichord::test {

[[nodiscard]] std::string pakOf(const std::vector<std::pair<std::string, std::string>>& files);

/// An MDL of a box from (-10, -20, 0) to (50, 20, 30), or 90 high in its second frame, which is a group. Its skins are
/// plain colour 1 and, as a group, colour 2.
[[nodiscard]] std::string boxMdl();
/// Colour 1 is magenta and 2 is cyan.
[[nodiscard]] std::string boxMdlPalette();

} // namespace trichord::test
