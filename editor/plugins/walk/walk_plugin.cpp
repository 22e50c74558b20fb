#include "core/sim/walk/walker.h"
#include "editor/api/editor_context.h"
#include "editor/api/input.h"
#include "editor/plugins/built_in.h"

#include <QAction>
#include <QKeyEvent>
#include <QMouseEvent>

namespace trichord {
namespace {

constexpr double kWalkDegreesPerPixel = 0.2;
constexpr double kWalkDegreesPerSecond = 140;
/// A walker this far below the level has fallen out of it.
constexpr double kWalkDeepestFall = 1024;
constexpr Vec3 kWalkerEye{0, 0, Walker::kEyeHeight};

/// One walk, from its start until the mode is left.
class Stroll {
public:
    Stroll(EditorContext& context, Walker walker, std::shared_ptr<const CompiledLevel> level, double yaw)
        : m_context(context), m_walker(std::move(walker)), m_level(std::move(level)) {
        context.view.setCamera(Camera::at(m_walker.origin() + kWalkerEye, yaw, 0));
        if (context.view.widget) {
            takeMouse(context.view.widget->rect().center());
        }
    }
    ~Stroll() { freeMouse(); }
    Stroll(const Stroll&) = delete;
    Stroll& operator=(const Stroll&) = delete;

    /// Undo may change the level under foot.
    void moveTo(const std::shared_ptr<const CompiledLevel>& level) {
        if (const auto placed = level != m_level ? Walker::place(level, m_walker.origin()) : std::nullopt) {
            m_walker = *placed;
            m_level = level;
        }
    }

    /// False once the walker has fallen out of the level.
    bool advance(double seconds) {
        Camera camera = m_context.view.camera();
        const double turn = kWalkDegreesPerSecond * seconds;
        camera.turn(m_keys.axis(Qt::Key_Left, Qt::Key_Right) * turn, m_keys.axis(Qt::Key_Up, Qt::Key_Down) * turn);
        const Vec3 ahead = m_walker.swimming() ? camera.forward : glm::cross(Vec3(0, 0, 1), camera.right());
        const Vec3 wish =
            ahead * m_keys.axis(Qt::Key_W, Qt::Key_S) + camera.right() * m_keys.axis(Qt::Key_D, Qt::Key_A);
        m_walker.advance({wish / std::max(glm::length(wish), 1.0), m_keys.held(Qt::Key_Space)}, seconds);
        camera.position = m_walker.origin() + kWalkerEye;
        if (camera != m_context.view.camera()) {
            m_context.view.setCamera(camera);
        }
        return m_walker.origin().z > m_level->models.front().bounds.min.z - kWalkDeepestFall;
    }

    bool handle(QEvent& event) {
        switch (event.type()) {
        case QEvent::MouseButtonPress:
            takeMouse(static_cast<QMouseEvent&>(event).position());
            return true;
        case QEvent::MouseMove:
            look(static_cast<QMouseEvent&>(event).position());
            return true;
        case QEvent::KeyPress:
        case QEvent::KeyRelease:
            m_keys.update(static_cast<QKeyEvent&>(event));
            if (m_keys.held(Qt::Key_Tab)) {
                freeMouse();
            }
            return true;
        case QEvent::FocusOut:
            freeMouse();
            m_keys.clear();
            return false;
        default:
            return false;
        }
    }

private:
    void takeMouse(QPointF position) {
        if (!m_pointer && m_context.view.widget) {
            m_held = m_context.view.widget;
            m_held->setFocus();
            m_tracking = false;
            m_pointer.emplace(*m_held, position);
            m_held->grabMouse(Qt::BlankCursor);
        }
    }

    void freeMouse() {
        if (m_pointer) {
            m_held->releaseMouse();
            m_pointer.reset();
        }
    }

    void look(QPointF position) {
        const Vec2 moved = m_pointer ? m_pointer->movement(position) * kWalkDegreesPerPixel : Vec2(0);
        // The first report only says where the pointer was.
        if (std::exchange(m_tracking, true) && moved != Vec2(0)) {
            Camera camera = m_context.view.camera();
            camera.turn(-moved.x, -moved.y);
            m_context.view.setCamera(camera);
        }
    }

    EditorContext& m_context;
    Walker m_walker;
    std::shared_ptr<const CompiledLevel> m_level;
    HeldKeys m_keys;
    QWidget* m_held = nullptr;
    std::optional<PointerLock> m_pointer;
    bool m_tracking = false;
};

class WalkPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        keep(context.modes.add(
            {.id = "walk",
             .hint = "Walking. W A S D move, the mouse looks, Space jumps, Tab frees the mouse. Esc stops.",
             .gameView = true,
             .handle = [this](QEvent& event) { return handle(event); },
             .leave =
                 [this] {
                     m_ticking.reset();
                     m_stroll.reset();
                 }}));
        for (Signal<>* signal : {&context.builds.job.changed, &context.builds.currentChanged}) {
            keep(signal->connect([this] { followBuild(); }));
        }
        keep(context.workspace.opened.connect([this] { stop(); }));
        const auto add = [this](Action action, Start start) {
            action.menu = "Pla&y";
            action.section = 58;
            action.run = [this, start] { m_stroll ? stop() : request(start); };
            action.update = [this](QAction& shown) {
                shown.setEnabled(m_context->world == nullptr && !m_context->workspace.level().brushes.empty());
            };
            keep(m_context->actions.add(std::move(action)));
        };
        add({.id = "walk.start",
             .text = "&Walk",
             .shortcuts = {Qt::ALT | Qt::Key_G},
             .help = "Try the level on foot, as Quake's player, from its start"},
            Start::Entity);
        add({.id = "walk.here",
             .text = "Walk from H&ere",
             .shortcuts = {Qt::ALT | Qt::SHIFT | Qt::Key_G},
             .help = "Try the level on foot from where the camera is"},
            Start::Camera);
        return {};
    }

private:
    enum class Start : std::uint8_t { Entity, Camera };

    [[nodiscard]] bool hasHulls() const {
        const auto& build = m_context->builds.current();
        return build && build->stage >= BuildStage::ClipHulls;
    }

    void request(Start start) {
        if (!hasHulls() && !m_context->builds.job.busy()) {
            m_context->builds.compile(m_context->workspace.level(), m_context->workspace.textures());
        }
        m_waiting = start;
        followBuild();
    }

    /// Cancelling the build cancels the start that was waiting for it.
    void followBuild() {
        const bool coming = m_context->builds.pendingStage().value_or(BuildStage::Finished) <= BuildStage::ClipHulls;
        if (m_stroll && hasHulls()) {
            m_stroll->moveTo(m_context->builds.current()->geometry);
        } else if (const auto start = coming ? std::nullopt : std::exchange(m_waiting, std::nullopt);
                   start && hasHulls()) {
            begin(*start);
        }
    }

    void begin(Start start) {
        const std::shared_ptr<const CompiledLevel> level = m_context->builds.current()->geometry;
        Vec3 origin = m_context->view.camera().position - kWalkerEye;
        double yaw = m_context->view.camera().yaw();
        const auto marked = std::ranges::find_if(
            level->entities, [](const auto& each) { return each.second.classname() == "info_player_start"; });
        if (start == Start::Entity && marked != level->entities.end()) {
            origin = marked->second.vector("origin").value_or(Vec3(0));
            yaw = marked->second.number("angle").value_or(0);
        }
        m_context->log.clear("Walk");
        const std::optional<Walker> walker = Walker::place(level, origin);
        if (!walker) {
            m_context->log.add({.source = "Walk",
                                .diagnostic = {Severity::Error, "there is no room for a player at (" +
                                                                    formatVector(glm::round(origin)) + ")"},
                                .point = origin});
            return;
        }
        m_context->activateMode("walk");
        m_stroll.emplace(*m_context, *walker, level, yaw);
        m_ticking = m_context->clock.subscribe([this](double seconds) {
            if (!m_stroll->advance(seconds)) {
                m_context->log.add("Walk", Severity::Warning, "the walker fell out of the level");
                stop();
            }
        });
    }

    bool handle(QEvent& event) {
        if (event.type() == QEvent::KeyPress && static_cast<QKeyEvent&>(event).key() == Qt::Key_Escape) {
            stop();
            return true;
        }
        return m_stroll && m_stroll->handle(event);
    }

    void stop() {
        m_waiting.reset();
        if (m_stroll) {
            m_context->activateMode();
        }
    }

    EditorContext* m_context = nullptr;
    std::optional<Start> m_waiting;
    std::optional<Stroll> m_stroll;
    Registration m_ticking;
};

} // namespace

PluginSource walkPlugin() {
    return linkedPlugin<WalkPlugin>({"walk", TRICHORD_VERSION, kPluginApiVersion, {"viewport", "select"}});
}

} // namespace trichord
