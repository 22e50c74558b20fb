#pragma once

#include "core/base/result.h"
#include "core/document/selection.h"

#include <filesystem>

// Parts of levels as `.map` text, which is what TrenchBroom copies and pastes, and as prefab files.
namespace trichord {

[[nodiscard]] Result<std::string> copyAsText(const Level& level, const Selection& selection);

/// Reads entities, bare brushes or T3D. What can be read is used, and each part that cannot gets a warning.
[[nodiscard]] Result<Level> parseMapFragment(std::string bytes, const std::string& file, Diagnostics& diagnostics);
/// `insertLevel`, with a warning if that changes how textures lie.
[[nodiscard]] Result<Selection> insertFragment(Level& level, const Level& fragment, EntityId container,
                                               Diagnostics& diagnostics);
/// Pastes where the text says, as `insertLevel` does. `placeSelection` can then move it to the pointer.
[[nodiscard]] Result<Selection> pasteText(Level& level, std::string text, EntityId container, Diagnostics& diagnostics);

/// An ordinary `.map`. Missing folders are made.
[[nodiscard]] Result<> savePrefab(const Level& level, const Selection& selection, const std::filesystem::path& path);

/// As for `placeSelection`.
struct PrefabPlace {
    Vec3 point{0};
    Vec3 normal{0, 0, 1};
    double grid = 1;
    EntityId container;
};

/// Adds any `.map` as one group, named after the file.
[[nodiscard]] Result<Selection> placePrefab(Level& level, const std::filesystem::path& path, const PrefabPlace& place,
                                            Diagnostics& diagnostics);

} // namespace trichord
