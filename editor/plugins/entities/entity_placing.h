#pragma once

#include "editor/api/editor_context.h"

// Making entities from the browser, the menus and drops.
namespace trichord {

inline constexpr const char* kEntityMimeType = "application/x-trichord-entity";

/// Its keys and values, one to a line.
[[nodiscard]] QByteArray entityAsDragData(const Entity& entity);
[[nodiscard]] DropHandler entityDropHandler(EditorContext& context);

/// A point entity goes where the pointer is, and a brush class takes the selected brushes. It is then selected.
[[nodiscard]] Result<> makeEntityAt(EditorContext& context, const Entity& entity, const PanePointer& pointer);
/// Turns the selected brushes into an entity of the class, and selects it.
[[nodiscard]] Result<> makeSelectionInto(EditorContext& context, const EntityDefinition& definition);
/// Where a command puts things: under the mouse, or else in the middle of the view.
[[nodiscard]] PanePointer placingPointer(const EditorContext& context);

} // namespace trichord
