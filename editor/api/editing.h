#pragma once

#include "core/authoring/pick_index.h"
#include "editor/api/headless/registration.h"
#include "editor/api/pane.h"

namespace trichord {

class GameData;
class Scene;
class Workspace;

enum class Keymap : std::uint8_t { Unreal, TrenchBroom };

/// They are kept with the user's settings.
struct EditOptions {
    Keymap keymap = Keymap::Unreal;
    /// A power of two.
    double grid = 16;
    bool snap = true;
    bool textureLock = true;
    /// In degrees: what the rotate gizmo snaps to.
    double turnStep = 15;
};

/// One drag of the left button. It is destroyed without `finish` if Escape cancels it, so a `Transaction` that it
/// holds takes itself back.
class PaneDrag {
public:
    PaneDrag() = default;
    virtual ~PaneDrag() = default;
    PaneDrag(const PaneDrag&) = delete;
    PaneDrag& operator=(const PaneDrag&) = delete;

    virtual void move(const PanePointer& pointer) = 0;
    virtual void finish() = 0;
    virtual void draw(Scene& /*scene*/) const {}
};

/// Where something dropped at the pointer would stand.
struct DropPlace {
    /// On the grid, as far as the surface allows.
    Vec3 point{0};
    /// Zero where there is no surface.
    Vec3 normal{0};
};

/// What all the level tools share. It follows the workspace before any plugin hears of a change.
class Editing {
public:
    Editing(Workspace& workspace, GameData& game);

    [[nodiscard]] const PickIndex& index() const { return m_index; }
    [[nodiscard]] const EditScope& scope() const { return m_scope; }
    /// Deselects what the new scope hides or locks.
    void setScope(EditScope scope);
    Signal<> scopeChanged;

    [[nodiscard]] const EditOptions& options() const { return m_options; }
    void setOptions(const EditOptions& options);
    /// For the snapping functions: 0 while snapping is off.
    [[nodiscard]] double grid() const { return m_options.snap ? m_options.grid : 0; }
    Signal<> optionsChanged;

    /// The nearest surface in perspective, and the smallest object in 2D.
    [[nodiscard]] std::optional<ObjectHit> hitAt(const PanePointer& pointer) const;
    /// A brush's face, unless an entity is in the way. In 2D it is the one whose outline is under the pointer, or else
    /// the one that a click would select.
    [[nodiscard]] std::optional<ObjectHit> surfaceAt(const PanePointer& pointer) const;
    /// In 2D its depth is the selection's, or else that of the point that the panes were last centred on.
    /// In the top pane, what would be under terrain stands on it.
    [[nodiscard]] DropPlace placeAt(const PanePointer& pointer) const;

    /// Shows a sentence in the status bar for a while.
    Signal<const QString&> say;
    /// Says why it failed, if it did, and returns whether it succeeded.
    bool report(const Result<>& result) const; // NOLINT(modernize-use-nodiscard)

    /// The drag in progress, which the panes feed and end.
    std::unique_ptr<PaneDrag> drag;
    /// The mouse, while it is over a pane with no button down. It follows the modifier keys too.
    std::optional<PanePointer> hover;
    Signal<> hoverChanged;
    /// What a `DropHandler` would do with the thing that is being carried over a pane, or null.
    std::shared_ptr<const Scene> dropPreview;

private:
    Workspace& m_workspace;
    PickIndex m_index;
    EditScope m_scope;
    EditOptions m_options;
    std::vector<Registration> m_connections;
};

} // namespace trichord
