#pragma once

#include "editor/api/builds.h"
#include "editor/api/extensions.h"
#include "editor/api/frame_clock.h"
#include "editor/api/game_data.h"
#include "editor/api/headless/core_context.h"
#include "editor/api/headless/plugin.h"
#include "editor/api/log.h"
#include "editor/api/model_library.h"
#include "editor/api/view.h"
#include "editor/api/workspace.h"

namespace trichord {

class World;

/// Everything that the editor half of a plugin may use. The built-in panels have nothing more. Main thread only.
class EditorContext {
public:
    explicit EditorContext(CoreContext& coreContext);

    /// Null only while no mode is registered.
    [[nodiscard]] const Mode* mode() const { return m_mode; }
    /// An unknown or empty id gives the default mode.
    void activateMode(const QString& id = {});
    [[nodiscard]] bool inGameView() const { return m_mode != nullptr && m_mode->gameView; }

    /// Null only while no view mode is registered.
    [[nodiscard]] const ViewMode* viewMode() const;

    /// Moves each pane's camera until the selection fills it.
    void frameSelection();
    /// Opens a project or level, with no prompt. Warnings go to the log; after an error nothing has changed.
    [[nodiscard]] Result<> open(const std::filesystem::path& path);

    CoreContext& core;
    Workspace workspace;
    Log log;
    GameData game{workspace, log};
    Editing editing{workspace, game};
    Builds builds;
    ModelLibrary models;
    View view;
    FrameClock clock;
    /// The parent for dialogs.
    QWidget* window = nullptr;
    /// The world being played, or null.
    const World* world = nullptr;

    Registry<Action> actions;
    Registry<Dock> docks;
    Registry<Mode> modes;
    Registry<ViewMode> viewModes;
    Registry<Overlay> overlays;
    Registry<DragStarter> dragStarters;
    Registry<DropHandler> dropHandlers;
    Registry<DetailsCustomisation> detailsCustomisations;
    /// Asked before the window closes; any may refuse.
    Registry<std::function<bool()>> closeGuards;

    /// Refreshes every action. It fires when the project, selection, mode, view options or build change, and plugins
    /// may fire it.
    Signal<> stateChanged;

    // Requests that any plugin may make, and that whichever plugin can answers.
    Signal<const QString&> showDock;
    Signal<const CellAddress&> showCell;
    /// Plays a scenario file, paused at that many seconds.
    Signal<const std::filesystem::path&, double> showScenario;

private:
    const Mode* m_mode = nullptr;
    std::vector<Registration> m_connections;
};

[[nodiscard]] inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace trichord
