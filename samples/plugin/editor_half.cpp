// The half that only the editor loads.
#include "editor/api/editor_context.h"

#include <QAction>

namespace surveyor {
namespace {

using namespace trichord;

void drawRobotRings(const Level& level, Scene& scene) {
    constexpr double kRadius = 64;
    const Pen pen{.colour = {255, 0, 255}, .width = 3, .throughWalls = true};
    level.entities.forEach([&](EntityId, const Entity& entity) {
        if (const std::optional<Vec3> origin = entity.vector("origin"); origin && entity.classname() == "robot") {
            for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
                scene.circle(*origin, axis, kRadius, pen);
            }
        }
    });
}

class SurveyorEditor : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        const auto draw = [this, &context](Scene& scene) {
            if (m_shown && !context.inGameView()) {
                drawRobotRings(context.workspace.level(), scene);
            }
        };
        const auto toggle = [this, &context] {
            m_shown = !m_shown;
            context.view.redraw();
        };
        const auto tick = [this](QAction& action) {
            action.setCheckable(true);
            action.setChecked(m_shown);
        };
        keep(context.overlays.add({.id = "surveyor.rings", .draw = draw}));
        keep(context.actions.add({.id = "surveyor.rings",
                                  .text = "Robot Rings",
                                  .menu = "&View",
                                  .help = "Mark each robot, even behind walls",
                                  .run = toggle,
                                  .update = tick}));
        return {};
    }

private:
    bool m_shown = true;
};

} // namespace
} // namespace surveyor

TRICHORD_EDITOR_PLUGIN(surveyor::SurveyorEditor)
