#pragma once

#include "core/base/result.h"
#include "core/document/selection.h"
#include "core/geometry/box.h"
#include "core/model/hierarchy.h"

// What the authoring operations share. Each of them changes a draft and may leave it half changed when it fails, so
// run them in `Document::edit` or `Transaction::update`. Those that make objects return what should now be selected.
namespace trichord {

inline constexpr const char* kObjectGone = "the level no longer has that object";

/// `withContents`, plus each brush entity whose brushes are all there. Fails if the selection is stale.
[[nodiscard]] Result<Selection> objectsOf(const Level& level, const Selection& selection);
/// The brushes of `objectsOf`. Fails if there are fewer than `least`.
[[nodiscard]] Result<std::vector<BrushId>> selectedBrushes(const Level& level, const Selection& selection,
                                                           std::size_t least = 1);
/// The selected faces, and every face of every selected brush.
[[nodiscard]] std::set<FaceRef> selectedFaces(const Level& level, const Selection& selection);

[[nodiscard]] bool isPointEntity(const Level& level, EntityId id);
/// Its class's box about its origin.
[[nodiscard]] Box pointEntityBounds(const Entity& entity);
[[nodiscard]] Box selectionBounds(const Level& level, const Selection& selection);

/// Erases exactly these, and then the brush entities and groups that this leaves empty.
void eraseObjects(Level& level, const Selection& objects);
/// Erases each of these that is a group or was a brush entity and now holds nothing, and so on upwards.
void eraseEmptied(Level& level, const std::set<EntityId>& holders);

/// The container itself, or for no id the worldspawn, which is added if the level has none.
[[nodiscard]] Result<EntityId> containerOrWorld(Level& level, EntityId container);
/// The layer or group that a brush with this owner is in.
[[nodiscard]] EntityId containerOfOwner(const Level& level, EntityId owner);
/// Sets the keys that put an entity in the container.
void setContainerKeys(const Level& level, Entity& entity, EntityId container);
EntityId addToContainer(Level& level, Entity entity, EntityId container);

/// Adds the brush as a new one, in the level's face format.
BrushId addBrushTo(Level& level, Brush brush, EntityId owner);
/// Keeps the brush's id, owner and place in the file.
void replaceFaces(Level& level, BrushId id, std::vector<BrushFace> faces);
/// Owners that this leaves empty are erased.
void setOwner(Level& level, const std::vector<BrushId>& brushes, EntityId owner);
/// Changes a copy of an entity that exists, and stores it if it differs.
void changeEntity(Level& level, EntityId id, FunctionRef<void(Entity&)> change);

/// The same error, pointing at a brush.
[[nodiscard]] tl::unexpected<Diagnostic> failAt(const Level& level, BrushId id, Diagnostic error);

} // namespace trichord
