#include "editor/plugins/play/session.h"

#include "core/model/project_settings.h"
#include "core/sim/draw_list.h"
#include "editor/render/picking.h"

#include <QKeyEvent>
#include <fmt/format.h>

namespace trichord {
namespace {

constexpr Nanoseconds kEventShown = 6 * kSecond;
constexpr std::size_t kMostEventsShown = 4;
/// The chase camera's place, in ship radii.
constexpr double kChaseBehind = 3.4;
constexpr double kChaseAbove = 1.35;
/// A wall that pushes it nearer than this puts it in the cockpit.
constexpr double kNearestChase = 1.5;
/// In level units.
constexpr double kCameraClearance = 8;
constexpr double kFarthestAim = 4096;

double clearDistance(const CompiledLevel* level, const PickRay& ray, double limit) {
    const auto hit = level != nullptr ? firstSurface(*level, ray) : std::nullopt;
    return hit ? std::min(hit->distance, limit) : limit;
}

/// `tables` with each cell that differs between `before` and `after`.
Tables withEdits(Tables tables, const Tables& before, const Tables& after) {
    for (const Table& table : after.all()) {
        const Table& old = *before.table(table.name());
        for (std::size_t row = 0; row < table.size(); ++row) {
            const std::optional<std::size_t> oldRow = old.indexOf(table.rows()[row]->name);
            ValueRecord edits = table.record(row);
            if (oldRow) {
                std::erase_if(edits, [was = old.record(*oldRow)](const NamedValue& cell) {
                    return cell.name != "Name" && std::ranges::find(was, cell) != was.end();
                });
            }
            // It cannot fail: every value comes from a table of the same schema.
            std::ignore = tables.table(table.name())->merge(edits);
        }
    }
    return tables;
}

} // namespace

PlaySession::PlaySession(EditorContext& context, std::variant<Play, ScenarioRun> run)
    : m_context(context), m_run(std::move(run)), m_editorCamera(context.view.camera()),
      m_tables(context.workspace.tables()) {
    if (auto* play = std::get_if<Play>(&m_run)) {
        m_world = &play->world;
        m_player = play->player;
        m_pilot.emplace(*context.view.widget).takeMouse(context.view.widget->mapFromGlobal(QCursor::pos()));
    } else {
        m_world = &std::get<ScenarioRun>(m_run).world();
        m_player = std::get<ScenarioRun>(m_run).player();
    }
    m_world->setGuidance(context.core.guidance());
    context.world = m_world;
    m_connections.push_back(context.workspace.tablesChanged.connect([this] { followTables(); }));
    m_connections.push_back(context.builds.currentChanged.connect([this] {
        if (const auto& build = m_context.builds.current(); build && build->stage == BuildStage::Faces) {
            m_world->setLevel(build->collision);
        }
    }));
    setPaused(false);
    advance(0);
}

PlaySession::~PlaySession() {
    m_context.world = nullptr;
    m_context.view.setCamera(m_editorCamera);
}

void PlaySession::setPaused(bool paused) {
    m_ticking = paused ? Registration() : m_context.clock.subscribe([this](double seconds) { advance(seconds); });
    if (paused && m_pilot) {
        m_pilot->freeMouse();
    }
    m_context.view.redraw();
}

bool PlaySession::handle(QEvent& event) {
    if (event.type() == QEvent::KeyPress) {
        const auto& key = static_cast<QKeyEvent&>(event);
        if (keyByPosition(key) == Qt::Key_V && !key.isAutoRepeat()) {
            m_wantsCockpit = !m_wantsCockpit;
            followPlayer();
        }
    }
    if (!m_pilot) {
        return false;
    }
    const bool used = m_pilot->handle(event);
    // At once, so that a tap between two frames still fires.
    m_world->setControls(m_player, m_pilot->controls());
    m_context.view.redraw();
    return used;
}

void PlaySession::advance(double seconds) {
    m_time += toNanoseconds(seconds);
    m_context.view.seconds = toSeconds(m_time);
    reportEvents();
    while (m_world->nextStepTime() <= m_time) {
        step();
        reportEvents();
    }
    while (!m_recentEvents.empty() &&
           (m_recentEvents.size() > kMostEventsShown || m_recentEvents.front().time + kEventShown < m_time)) {
        m_recentEvents.pop_front();
    }
    followPlayer();
}

void PlaySession::step() {
    if (m_pilot) {
        m_world->setControls(m_player, m_pilot->controls());
        m_pilot->relax(toSeconds(m_world->nextStepTime() - m_world->time()));
        m_world->step();
    } else {
        std::get<ScenarioRun>(m_run).step();
    }
}

void PlaySession::reportEvents() {
    for (Event& event : m_world->takeEvents()) {
        const Severity severity = event.kind == EventKind::Problem ? Severity::Warning : Severity::Info;
        LogEntry entry{"Play", {severity, fmt::format("{:.2f} s  {}", toSeconds(event.time), describe(event))}};
        entry.point = event.position;
        if (const Actor* other = m_world->find(event.other)) {
            entry.diagnostic.entity = other->entity.value;
        }
        if (!event.fieldToTune.empty() && m_shotRows.contains(event.actor.slot)) {
            entry.cell = {std::string(ProjectileRow::kTable), m_shotRows[event.actor.slot],
                          std::string(event.fieldToTune)};
        }
        m_context.log.add(std::move(entry));
        if (event.kind != EventKind::Fired && event.kind != EventKind::BurntOut && event.kind != EventKind::Nudged) {
            m_recentEvents.push_back(std::move(event));
        }
    }
    m_shotRows.clear();
    for (const ActorId shot : m_world->shots()) {
        m_shotRows[shot.slot] = m_world->find(shot)->row->name;
    }
}

void PlaySession::followTables() {
    const Tables& tables = m_context.workspace.tables();
    // A scenario's own changes to the rows stay, except in the cells that were edited.
    m_world->setTables(m_pilot ? tables : withEdits(m_world->tables(), m_tables, tables));
    m_tables = tables;
    if (m_pilot) {
        m_world->setRules(m_context.workspace.project().settings->rules);
    }
}

double PlaySession::stepFraction() const {
    return toSeconds(m_time - m_world->time()) / toSeconds(m_world->nextStepTime() - m_world->time());
}

std::optional<Pose> PlaySession::playerPose() const {
    const Actor* ship = m_world->find(m_player);
    return ship != nullptr ? std::optional(blend(ship->previous, *ship, stepFraction())) : std::nullopt;
}

void PlaySession::followPlayer() {
    Camera camera = m_context.view.camera();
    if (const std::optional<Pose> pose = playerPose()) {
        camera = {pose->position, pose->orientation.forward, pose->orientation.up};
        const double radius = m_world->find(m_player)->radius;
        const Vec3 offset = camera.up * kChaseAbove - camera.forward * kChaseBehind;
        const PickRay back{camera.position, glm::normalize(offset)};
        const double distance =
            clearDistance(m_context.builds.compiled(), back, glm::length(offset) * radius + kCameraClearance) -
            kCameraClearance;
        m_inCockpit = m_wantsCockpit || distance < kNearestChase * radius;
        if (!m_inCockpit) {
            camera.position += back.direction * distance;
        }
    }
    m_context.view.setCamera(camera);
}

std::optional<Vec3> PlaySession::aimPoint() const {
    const std::optional<Pose> pose = playerPose();
    if (!pose) {
        return std::nullopt;
    }
    const PickRay nose{pose->position, pose->orientation.forward};
    return nose.origin + nose.direction * clearDistance(m_context.builds.compiled(), nose, kFarthestAim);
}

void PlaySession::draw(Scene& scene) const {
    scene.append(drawWorld(*m_world, {.cockpit = m_inCockpit ? m_player : ActorId(), .blend = stepFraction()}));
}

} // namespace trichord
