#pragma once

#include "core/base/result.h"
#include "core/document/selection.h"

// Each operation changes a draft. One that fails may have changed part of it, so run them in `Document::edit`.
namespace trichord {

/// Refuse what a `.map` cannot hold. A quote in a value must be written \".
[[nodiscard]] Result<> checkProperty(std::string_view key, std::string_view value);
[[nodiscard]] Result<> checkTextureName(std::string_view name);

[[nodiscard]] Result<> setProperty(Level& level, EntityId id, std::string_view key, std::string_view value);
[[nodiscard]] Result<> removeProperty(Level& level, EntityId id, std::string_view key);

/// Adds a point entity, after a worldspawn if the level has none.
[[nodiscard]] Result<EntityId> addEntity(Level& level, std::string_view classname, const Vec3& origin);
/// Deletes its brushes too. The worldspawn is refused.
[[nodiscard]] Result<> deleteEntity(Level& level, EntityId id);
/// Groups and layers go with all that they hold. A brush entity or a group that is left empty goes too.
[[nodiscard]] Result<> deleteSelection(Level& level, const Selection& selection);

/// Moves its origin, its brushes and a group's members. Textures stay fixed to their faces.
[[nodiscard]] Result<> moveEntity(Level& level, EntityId id, const Vec3& offset);
[[nodiscard]] Result<> moveSelection(Level& level, const Selection& selection, const Vec3& offset);

[[nodiscard]] Result<> setFaceTexture(Level& level, BrushId id, std::size_t face, std::string_view texture);

} // namespace trichord
