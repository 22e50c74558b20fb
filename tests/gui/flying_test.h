#pragma once

#include "core/model/brush_geometry.h"
#include "tests/gui/debugger_test.h"

#include <QAction>
#include <fmt/format.h>

namespace trichord::test {

/// On flat ground at noon, in a magenta jet that faces +x.
class FlyingTest : public DebuggerTest {
public:
    static constexpr const char* kInTheAir =
        R"("position": [0, 0, 2000], "airspeed": 250, "controls": [{"at": 0, "thrust": 60, "gear_up": 1}])";
    static constexpr const char* kOnTheGround = R"("position": [0, 0, 20], "on_ground": true)";

    void watchJet(const std::string& start = kInTheAir) {
        Level level;
        const EntityId world = level.add(Entity{{{"classname", "worldspawn"}, {"_time_of_day", "12"}}});
        level.add(boxBrush(world, {{-900, 400, 0}, {-800, 500, 64}}, "hut"));
        level.add(Entity{{{"classname", "landscape"}, {"origin", "0 0 0"}}});
        level.add(Entity{{{"classname", "info_player_start"}, {"origin", "-850 380 32"}, {"aircraft", "Mesa Jet"}}});
        open(folder.write("plain.map", editor->core.formats().formatLevel(level, "plain.map").value()));
        context().showScenario(folder.write("a.json", fmt::format(R"({{"level": "plain.map", "seconds": 10,
            "rows": {{"aircraft": [{{"Name": "Mesa Jet", "Inherit": true, "color": [1, 0, 1],
                                     "launchers": ["Missile Rack", "FI Dart Gun"]}}]}},
            "actors": [{{"name": "jet", "aircraft": "Mesa Jet", {}}},
                       {{"name": "mark", "robot": "Drone", "position": [0, 3000, 500]}}]}})",
                                                                  start)),
                               0);
        settle();
        ASSERT_NE(debugger().replay(), nullptr) << logged("").join('\n').toStdString();
    }

    void flyJet(const std::string& start = kInTheAir) {
        ASSERT_NO_FATAL_FAILURE(watchJet(start));
        debugger().seek(kSecond / 20);
        press(Qt::Key_F8);
        press(Qt::Key_P);
        ASSERT_FALSE(debugger().paused());
        context().clock.advance(0.05);
    }

    void pressShifted(Qt::Key key) const { press(key, Qt::ShiftModifier); }
    [[nodiscard]] bool looksThrough(const QString& camera) const {
        QApplication::processEvents();
        return action("play.camera." + camera)->isChecked();
    }

    void drag(Qt::MouseButton button, QPoint by) const {
        const QPoint from = viewport()->rect().center();
        mouseDown(from, button);
        mouseMove(from + by);
        mouseUp(from + by, button);
    }
};

} // namespace trichord::test
