#include "editor/plugins/play/run_overlays.h"

#include "core/sim/collision/overlays.h"
#include "core/sim/draw_list.h"
#include "core/sim/robots/overlays.h"
#include "editor/api/event_display.h"

#include <QAction>
#include <QSettings>

namespace trichord {
namespace {

struct OverlayChoice {
    const char* id;
    const char* text;
    const char* help;
    bool OverlaySwitches::*member;
    int section;
};

constexpr std::array<OverlayChoice, 12> kOverlayChoices{{
    {"cones", "Homing &Cones", "What each missile searches, and what it has locked", &OverlaySwitches::cones, 60},
    {"splash", "Sp&lash Radii", "How far each explosion reaches", &OverlaySwitches::splash, 60},
    {"spread", "Sprea&d", "Where the next shot may go", &OverlaySwitches::spread, 60},
    {"tracks", "Flight &Paths", "Where everything went, with hits and misses", &OverlaySwitches::tracks, 60},
    {"ghosts", "&Ghosts", "The paths as they were before the last edit", &OverlaySwitches::ghosts, 60},
    {"sight", "Robot &Sight", "Each robot's field of view, and whom it sees", &OverlaySwitches::sight, 61},
    {"fear", "Robot &Fear", "Which robots are alert, and which are fleeing", &OverlaySwitches::fear, 61},
    {"routes", "Robot &Routes", "The path that each robot means to take", &OverlaySwitches::routes, 61},
    {"feelers", "F&eelers", "The nine rays of each Forsaken ship", &OverlaySwitches::feelers, 62},
    {"contacts", "C&ontacts", "Each ship's sphere, and where it last touched", &OverlaySwitches::contacts, 62},
    {"zones", "&Zones", "Rooms, and the portals between them", &OverlaySwitches::zones, 62},
    {"triggers", "&Triggers", "Door fields, triggers and their targets", &OverlaySwitches::triggers, 62},
}};

constexpr Rgba kGhostColour{225, 228, 245, 190};
/// For each run. Beyond it, paths are drawn more coarsely.
constexpr std::size_t kMostPathSegments = 40000;
/// In level units.
constexpr double kOutcomeMarkSize = 9;

Rgba pathColourOf(const ActorTrack& track) {
    if (track.kind == ActorKind::Shot) {
        return {255, 214, 92, 230};
    }
    return track.team == kPlayerTeam ? Rgba{92, 176, 255, 230} : Rgba{255, 110, 100, 230};
}

void drawWireBall(Scene& scene, const Vec3& centre, double radius, const Pen& pen) {
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        scene.circle(centre, axis, radius, pen);
    }
}

/// A ring for a hit, and a cross for a miss.
void drawOutcomeMark(Scene& scene, const Event& event, bool isGhost) {
    const QColor colour = colourOf(event.kind);
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    const Pen pen{isGhost ? kGhostColour : Rgba{byte(colour.red()), byte(colour.green()), byte(colour.blue())}, 2,
                  true};
    if (event.kind == EventKind::Hit) {
        drawWireBall(scene, event.position, kOutcomeMarkSize, pen);
    } else if (event.kind == EventKind::Missed) {
        for (const Vec3& arm : {Vec3(1, 1, 1), Vec3(1, -1, 1), Vec3(-1, 1, 1), Vec3(-1, -1, 1)}) {
            scene.line(event.position - arm * kOutcomeMarkSize, event.position + arm * kOutcomeMarkSize, pen);
        }
    }
}

/// A ghost's are dashed.
std::shared_ptr<const Scene> scenePathsOf(const History& history, bool isGhost) {
    std::size_t samples = 0;
    for (const ActorTrack& track : history.tracks()) {
        samples += track.samples.size();
    }
    const std::size_t stride = 1 + samples / kMostPathSegments;
    auto scene = std::make_shared<Scene>();
    for (const ActorTrack& track : history.tracks()) {
        const Pen pen{isGhost ? kGhostColour : pathColourOf(track), 2, true};
        const std::size_t last = track.samples.size() - 1;
        for (std::size_t index = 0; index < last; index += stride) {
            const Vec3& from = track.samples[index].position;
            const Vec3& to = track.samples[std::min(index + stride, last)].position;
            if (from != to && (!isGhost || index / stride % 3 != 2)) {
                scene->line(from, to, pen);
            }
        }
    }
    for (const Event& event : history.events()) {
        if (scene->linesThroughWalls.size() < 12 * kMostPathSegments) {
            drawOutcomeMark(*scene, event, isGhost);
        }
    }
    return scene;
}

/// Where the actors were at this time in the earlier run, if that is somewhere else.
void drawGhostActors(Scene& scene, const Replay& earlier, const Replay& present) {
    for (const ActorTrack& track : earlier.history().tracks()) {
        const std::optional<Vec3> place = track.positionAt(present.time());
        const Actor* actor = place ? present.world().find(track.id) : nullptr;
        if (place && (actor == nullptr || glm::distance(actor->position, *place) > 1)) {
            drawWireBall(scene, *place, std::max(track.radius, 4.0), {kGhostColour, 1.5F, true});
        }
    }
}

} // namespace

std::vector<Action> overlayActions(EditorContext& context, OverlaySwitches& switches) {
    std::vector<Action> actions;
    for (const OverlayChoice& choice : kOverlayChoices) {
        bool& isOn = switches.*choice.member;
        const QString setting = QString("play/overlays/") + choice.id;
        isOn = QSettings().value(setting, isOn).toBool();
        actions.push_back({.id = QString("overlay.") + choice.id,
                           .text = choice.text,
                           .menu = "&Overlays",
                           .section = choice.section,
                           .help = choice.help,
                           .run =
                               [&context, &isOn, setting] {
                                   isOn = !isOn;
                                   QSettings().setValue(setting, isOn);
                                   context.view.redraw();
                               },
                           .update =
                               [&isOn](QAction& action) {
                                   action.setCheckable(true);
                                   action.setChecked(isOn);
                               }});
    }
    return actions;
}

void drawPresent(Scene& scene, const Debugger& debugger, const OverlaySwitches& switches, ActorId cockpit,
                 bool boundingSquare) {
    const World& world = debugger.replay()->world();
    DrawList list = drawWorld(world, {.cones = switches.cones,
                                      .locks = switches.cones,
                                      .cockpit = cockpit,
                                      .blend = debugger.blend(),
                                      .splash = switches.splash,
                                      .spread = switches.spread,
                                      .boundingSquare = boundingSquare});
    drawRobotOverlays(list, world, {.sight = switches.sight, .fear = switches.fear, .paths = switches.routes});
    drawCollisionOverlays(list, world, {switches.feelers, switches.contacts, switches.zones, switches.triggers});
    scene.append(list);
    if (switches.ghosts && debugger.earlier() != nullptr) {
        drawGhostActors(scene, *debugger.earlier(), *debugger.replay());
    }
}

void RunPaths::draw(Scene& scene, const Debugger& debugger, const OverlaySwitches& switches) {
    const Replay& replay = *debugger.replay();
    // While the run is being made, shots' own trails show the way.
    if (switches.tracks && (debugger.paused() || !debugger.atHead())) {
        if (!m_current || m_drawnUntil != replay.recordedUntil()) {
            m_current = scenePathsOf(replay.history(), false);
            m_drawnUntil = replay.recordedUntil();
        }
        scene.retained.push_back(m_current);
    }
    if (switches.ghosts && debugger.earlier() != nullptr) {
        m_ghosts = m_ghosts ? m_ghosts : scenePathsOf(debugger.earlier()->history(), true);
        // First, so that a path that has not changed covers its ghost.
        scene.retained.insert(scene.retained.begin(), m_ghosts);
    }
}

} // namespace trichord
