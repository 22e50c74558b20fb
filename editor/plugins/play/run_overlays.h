#pragma once

#include "editor/api/debugger.h"

namespace trichord {

struct OverlaySwitches {
    bool cones = true;
    bool sight = false;
    bool fear = true;
    bool routes = false;
    bool tracks = true;
    bool ghosts = true;
    bool feelers = false;
    bool contacts = false;
    bool zones = false;
    bool triggers = false;
    bool splash = false;
    bool spread = false;
};

/// A checkable action for each switch, which is remembered.
[[nodiscard]] std::vector<Action> overlayActions(EditorContext& context, OverlaySwitches& switches);

/// The actors at the present time, and the overlays that are on.
void drawPresent(Scene& scene, const Debugger& debugger, const OverlaySwitches& switches, ActorId cockpit,
                 bool boundingSquare);

/// Every actor's path through a whole run, with its hits and misses. It is kept until the run changes.
class RunPaths {
public:
    void draw(Scene& scene, const Debugger& debugger, const OverlaySwitches& switches);
    void invalidate() { m_current = m_ghosts = nullptr; }

private:
    std::shared_ptr<const Scene> m_current;
    std::shared_ptr<const Scene> m_ghosts;
    Nanoseconds m_drawnUntil = 0;
};

} // namespace trichord
