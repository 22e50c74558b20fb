#include "core/sim/world.h"
#include "editor/api/editor_context.h"
#include "editor/api/outdoor_switches.h"
#include "editor/api/outdoor_weather.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/outdoors/terrain_textures.h"
#include "editor/render/environment.h"

#include <QAction>

namespace trichord {
namespace {

constexpr int kMenuSection = 39;

struct MenuSwitch {
    const char* id;
    const char* text;
    const char* help;
    OutdoorSwitch which;
    /// Null for a step.
    bool OutdoorOptions::*isOn = nullptr;
};

constexpr std::array<MenuSwitch, 5> kDrawingSwitches{{
    {"textures", "&Textures", "Without them, each surface has one colour", OutdoorSwitch::Textures,
     &OutdoorOptions::textures},
    {"back_faces", "&Back-face Culling", "Leave out surfaces that face away", OutdoorSwitch::BackFaceCulling,
     &OutdoorOptions::backFaceCulling},
    {"flare", "Sun &Flare", "What the sun does to a lens", OutdoorSwitch::Flare, &OutdoorOptions::flare},
    {"bounding_square", "Bounding &Square", "What meets the ground under each aircraft", OutdoorSwitch::BoundingSquare,
     &OutdoorOptions::boundingSquare},
    {"life", "Game of &Life", "Conway's game, played on the ground", OutdoorSwitch::Life, &OutdoorOptions::life},
}};

constexpr std::array<std::tuple<const char*, const char*, double>, 4> kHours{
    {{"dawn", "&Dawn", 6.3}, {"noon", "&Noon", 12}, {"dusk", "D&usk", 17.7}, {"midnight", "&Midnight", 24}}};
/// In the order of `FogMode`.
constexpr std::array kFogTexts{"&Off", "&Exponential", "Exponential &Squared", "&Linear"};

class OutdoorsPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        addTimeActions();
        addFogActions();
        for (const MenuSwitch& each : kDrawingSwitches) {
            addSwitch("&Outdoors", each, [this, each] { return options().*each.isOn; });
        }
        addAction("&Outdoors", "reset", "&Reset to the Level's", "Undo every switch of sky, fog and time",
                  [this] { resetView(); });
        keep(context.overlays.add(
            {.id = "outdoors", .draw = [this](Scene& scene) { scene.environment = environment(); }}));
        keep(context.workspace.opened.connect([this] {
            m_weather = weatherOf(m_context->workspace.level());
            resetView();
        }));
        keep(context.workspace.levelChanged.connect([this] { followKeys(); }));
        keep(context.workspace.terrainChanged.connect([this] { m_context->view.redraw(); }));
        keep(context.stateChanged.connect([this] { followClock(); }));
        return {};
    }

private:
    [[nodiscard]] const OutdoorOptions& options() const { return m_context->view.options().outdoors; }

    void change(FunctionRef<void(OutdoorOptions&)> edit) {
        ViewOptions changed = m_context->view.options();
        edit(changed.outdoors);
        if (changed.outdoors != options()) {
            m_context->view.setOptions(changed);
        }
        m_context->view.redraw();
    }

    void resetView() {
        m_context->view.hoursPassed = 0;
        change([](OutdoorOptions& all) { all = {}; });
    }

    void addAction(const char* submenu, const QString& id, const char* text, const char* help,
                   std::function<void()> run, const std::function<bool()>& isOn = nullptr) {
        keep(m_context->actions.add({.id = "outdoors." + id,
                                     .text = text,
                                     .menu = "&View",
                                     .section = kMenuSection,
                                     .help = help,
                                     .run = std::move(run),
                                     .update =
                                         [isOn](QAction& action) {
                                             action.setCheckable(isOn != nullptr);
                                             action.setChecked(isOn && isOn());
                                         },
                                     .submenu = submenu}));
    }

    void addSwitch(const char* submenu, const MenuSwitch& entry, const std::function<bool()>& isOn = nullptr) {
        addAction(
            submenu, entry.id, entry.text, entry.help,
            [this, which = entry.which] { flipOutdoorSwitch(*m_context, which); }, isOn);
    }

    void addTimeActions() {
        constexpr const char* kMenu = "Time of &Day";
        for (const auto& [id, text, hour] : kHours) {
            addAction(kMenu, id, text, "Show the terrain at this hour. The level keeps its own.", [this, at = hour] {
                m_context->view.hoursPassed = 0;
                change([&](OutdoorOptions& all) { all.hour = at; });
            });
        }
        addSwitch(kMenu, {"later", "An Hour &Later", "Move the sun and the moon on", OutdoorSwitch::HourLater});
        addSwitch(kMenu, {"earlier", "An Hour &Earlier", "Move the sun and the moon back", OutdoorSwitch::HourEarlier});
        addSwitch(kMenu, {"day_runs", "Time &Runs", "The sun and the moon keep moving", OutdoorSwitch::DayRuns},
                  [this] { return shownWeather(*m_context).dayRuns; });
    }

    void addFogActions() {
        constexpr const char* kMenu = "F&og";
        for (std::size_t index = 0; index < kFogTexts.size(); ++index) {
            const auto mode = static_cast<FogMode>(index);
            addAction(
                kMenu, "fog_" + toQString(nameOf(mode)), kFogTexts[index], "How fog grows with distance",
                [this, mode] {
                    change([&](OutdoorOptions& all) { all.fogMode = mode; });
                    m_context->stateChanged();
                },
                [this, mode] { return shownWeather(*m_context).fog.mode == mode; });
        }
        addSwitch(kMenu, {"denser", "&Denser", "A quarter more fog", OutdoorSwitch::DenserFog});
        addSwitch(kMenu, {"thinner", "&Thinner", "A fifth less fog", OutdoorSwitch::ThinnerFog});
    }

    /// An edit to a key must show, so it takes over from the view's switch.
    void followKeys() {
        const Weather before = std::exchange(m_weather, weatherOf(m_context->workspace.level()));
        if (before == m_weather) {
            return;
        }
        m_context->view.hoursPassed = before.hour == m_weather.hour ? m_context->view.hoursPassed : 0;
        change([&](OutdoorOptions& all) {
            all.hour = before.hour == m_weather.hour ? all.hour : std::nullopt;
            all.dayRuns = before.dayRuns == m_weather.dayRuns ? all.dayRuns : std::nullopt;
            all.fogMode = before.fog.mode == m_weather.fog.mode ? all.fogMode : std::nullopt;
            all.fogDensity = before.fog.density == m_weather.fog.density ? all.fogDensity : std::nullopt;
        });
    }

    /// In play, time is the simulation's, so that it pauses and rewinds with it.
    void followClock() {
        const bool playing = m_context->world != nullptr;
        if (playing != m_playedUntil.has_value()) {
            followPlay();
        }
        if (playing || !m_context->workspace.terrain() || !(options().life || shownWeather(*m_context).dayRuns)) {
            m_ticks.reset();
        } else if (!m_ticks) {
            m_ticks = m_context->clock.subscribe([this](double seconds) {
                advance(seconds);
                m_context->view.redraw();
            });
        }
    }

    void followPlay() {
        View& view = m_context->view;
        if (m_context->world == nullptr) {
            view.hoursPassed -= m_playedUntil ? m_hoursPlayed : 0;
            m_playedUntil.reset();
            m_hoursPlayed = 0;
            return;
        }
        const double now = toSeconds(m_context->world->time());
        m_hoursPlayed += advance(now - m_playedUntil.value_or(0));
        m_playedUntil = now;
    }

    /// Returns the hours that have passed.
    double advance(double seconds) {
        const Weather shown = shownWeather(*m_context);
        const double hours = shown.dayRuns ? 24 * seconds / shown.dayLength : 0;
        m_context->view.hoursPassed += hours;
        m_life.advance(options().life ? seconds : 0);
        return hours;
    }

    std::shared_ptr<const Environment> environment() {
        followPlay();
        const Level& level = m_context->workspace.level();
        const Entity* world = level.entities.find(level.worldspawn());
        const auto bakes = [&](const char* key) { return world != nullptr && world->number(key).value_or(0) > 0; };
        View& view = m_context->view;
        return std::make_shared<Environment>(
            Environment{.terrain = m_context->workspace.terrain(),
                        .terrainTextures = m_textures.of(*m_context),
                        .weather = shownWeather(*m_context),
                        .hasBakedSun = bakes("_sunlight") || bakes("_sunlight2") || bakes("_minlight"),
                        .textures = options().textures,
                        .backFaceCulling = options().backFaceCulling,
                        .flare = options().flare,
                        .life = options().life ? std::optional(m_life.board()) : std::nullopt,
                        .report = [&view, perspective = !view.pane().axis()](const TerrainCounts& counts) {
                            view.terrainTriangles = perspective ? counts.triangles : view.terrainTriangles;
                            view.terrainUploads += counts.uploads;
                        }});
    }

    EditorContext* m_context = nullptr;
    /// The level's, as last seen.
    Weather m_weather;
    TerrainTextures m_textures;
    LifeGame m_life;
    Registration m_ticks;
    /// In seconds, while there is a run. What it has added to the day is taken back when it ends.
    std::optional<double> m_playedUntil;
    double m_hoursPlayed = 0;
};

} // namespace

PluginSource outdoorsPlugin() {
    return linkedPlugin<OutdoorsPlugin>({"outdoors", TRICHORD_VERSION});
}

} // namespace trichord
