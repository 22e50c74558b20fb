#include "core/sim/play.h"
#include "editor/plugins/play/bindings.h"
#include "editor/plugins/play/gauges.h"
#include "importers/scenario/scenario_reader.h"
#include "tests/gui/debugger_test.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QPushButton>

namespace trichord::test {
namespace {

class Seats : public DebuggerTest {
public:
    [[nodiscard]] QString gauge(const QString& name) const {
        const Hud hud = hudOf(replay().world(), debugger().ship()).value();
        for (const std::vector<Gauge>& gauges : {shipGauges(hud), weaponGauges(hud)}) {
            if (const auto found = std::ranges::find(gauges, name, &Gauge::name); found != gauges.end()) {
                return found->text;
            }
        }
        return {};
    }

    void possessAndResume() const {
        press(Qt::Key_F8);
        clickOn(viewport());
    }
};

TEST_F(Seats, SimulateKeepsTheCameraUntilTheShipIsPossessed) {
    openRoom();
    const Camera editing = Camera::at({0, -300, 200}, 90, -20);
    context().view.setCamera(editing);
    press(Qt::Key_S, Qt::AltModifier);
    context().clock.advance(1);
    EXPECT_EQ(context().world->time(), kSecond);
    EXPECT_EQ(camera(), editing);
    const Vec3 start = flown().position;

    mouseDown(viewport()->rect().center(), Qt::RightButton);
    hold(Qt::Key_W, 0.2);
    mouseUp(viewport()->rect().center(), Qt::RightButton);
    const Camera moved = camera();
    EXPECT_GT(moved.position.y, editing.position.y + 50);
    EXPECT_EQ(flown().position, start);

    press(Qt::Key_F8);
    hold(Qt::Key_W, 1);
    EXPECT_GT(flown().position.x, start.x + 50);
    EXPECT_LT(glm::distance(camera().position, flown().position), 5 * flown().radius);

    press(Qt::Key_F8);
    const Camera ejected = camera();
    EXPECT_EQ(QWidget::mouseGrabber(), nullptr);
    context().clock.advance(1);
    EXPECT_EQ(camera(), ejected);
    press(Qt::Key_Escape);
    EXPECT_EQ(camera(), moved);
    EXPECT_FALSE(workspace().modified());
}

TEST_F(Seats, TimeStepsSlowsAndStopsAtAScenariosEnd) {
    openScenarioInRoom();
    press(Qt::Key_Period, Qt::AltModifier);
    press(Qt::Key_Period, Qt::AltModifier);
    clickOn(named("timeline.step"));
    press(Qt::Key_Comma, Qt::AltModifier);
    EXPECT_EQ(replay().time(), 2 * kSecond / 60);

    clickOn(named("timeline.rewind"));
    press(Qt::Key_BracketLeft, Qt::AltModifier);
    press(Qt::Key_BracketLeft, Qt::AltModifier);
    clickOn(named("timeline.play"));
    context().clock.advance(2);
    EXPECT_EQ(replay().time(), kSecond / 2);
    context().clock.advance(100);
    EXPECT_EQ(replay().time(), 3 * kSecond);
    EXPECT_TRUE(debugger().paused());
}

TEST_F(Seats, PossessingTakesAShipFromTheBotAndARewindGivesItBack) {
    openScenarioInRoom(R"({"level": "room.map", "actors": [{"ship": "Pyro-GL", "bot": {"fires": false}}]})");
    debugger().seek(kSecond);
    possessAndResume();
    hold(Qt::Key_E, 0.5);
    EXPECT_EQ(flown().mind.bot, nullptr);
    EXPECT_GT(flown().velocity.z, 50);
    const std::uint64_t hash = replay().world().stateHash();
    debugger().seek(kSecond / 2);
    EXPECT_NE(flown().mind.bot, nullptr);
    debugger().seek(debugger().end());
    EXPECT_EQ(replay().world().stateHash(), hash);
}

TEST_F(Seats, KeysChooseLauncherAndModeDropChaffAndSteerAGuidedShot) {
    openScenarioInRoom(R"({"level": "room.map", "rows": {"ships": [{"Name": "Missile Boat", "Inherit": true,
        "launchers": ["Missile Rack", "D3 Guided Rack", "FI Dart Gun"]}]}, "actors": [{"ship": "Missile Boat"}]})");
    possessAndResume();
    EXPECT_EQ(gauge("Mode"), "Homing  1/2");
    EXPECT_EQ(gauge("Target"), "");
    hold(Qt::Key_R, 0.1);
    EXPECT_EQ(gauge("Mode"), "Concussion  2/2");
    hold(Qt::Key_3, 1);
    EXPECT_EQ(gauge("Launcher"), "FI Dart Gun  3/3");
    EXPECT_NE(gauge("Target"), "");
    hold(Qt::Key_X, 0.1);
    EXPECT_FALSE(replay().world().shots().empty());

    hold(Qt::Key_BracketLeft, 1);
    hold(Qt::Key_Space, 0.1);
    EXPECT_NE(gauge("State"), toQString(launcherPhaseName(LauncherPhase::Ready)));
    const ActorId guided = flown().arms.guided;
    ASSERT_TRUE(guided);
    hold(Qt::Key_J, 0.4);
    EXPECT_GT(replay().world().find(guided)->orientation.forward.y, 0.05);
    EXPECT_NEAR(flown().orientation.forward.y, 0, 1e-6);
    hold(Qt::Key_F, 0.05);
    EXPECT_FALSE(flown().arms.guided);
}

TEST_F(Seats, AReboundKeyFliesTheShipAndIsRemembered) {
    openRoom();
    withDialog([&] { action("play.bindings")->trigger(); },
               [&](QDialog& dialog) {
                   auto* forward = dialog.findChild<QPushButton*>("Thrust forward 1");
                   QTest::mouseClick(forward, Qt::LeftButton);
                   QTest::keyClick(forward, Qt::Key_X);
                   EXPECT_EQ(forward->text(), "X");
                   EXPECT_EQ(dialog.findChild<QPushButton*>("Drop chaff 1")->text(), "");
                   QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok),
                                     Qt::LeftButton);
               });
    press(Qt::Key_P, Qt::AltModifier);
    hold(Qt::Key_W, 0.5);
    EXPECT_NEAR(flown().velocity.x, 0, 1e-6);
    hold(Qt::Key_X, 0.5);
    EXPECT_GT(flown().velocity.x, 50);
    EXPECT_EQ(FlightBindings::remembered().commandOf(Qt::Key_X), FlightCommand::Forward);
    EXPECT_EQ(FlightBindings::remembered().commandOf(Qt::Key_W), std::nullopt);
}

TEST_F(Seats, AFlightSavedAfterStoppingReplaysToTheSameHash) {
    openRoom();
    editCell("ships", "Pyro-GL", "mass", "41");
    press(Qt::Key_P, Qt::AltModifier);
    hold(Qt::Key_W, 0.7);
    mouseMove(viewport()->rect().center() + QPoint(1, 0));
    mouseMove(viewport()->rect().center() + QPoint(40, 10));
    press(Qt::Key_Space);
    context().clock.advance(1.3);
    const std::uint64_t hash = replay().world().stateHash();
    press(Qt::Key_Escape);
    chooseFile([&] { press(Qt::Key_S, Qt::ControlModifier | Qt::AltModifier); }, folder.path() / "flown.json");

    Diagnostics diagnostics;
    const Result<Scenario> saved = readScenario(folder.path() / "flown.json", diagnostics);
    ASSERT_TRUE(saved) << describe(saved.error());
    const FinishedRun run = runToEnd(*saved, compileForPlay(*saved, diagnostics)).value();
    EXPECT_EQ(run.outcome.shots, 1);
    EXPECT_EQ(run.world.stateHash(), hash);
    EXPECT_GE(named<QComboBox>("scenario.files")->findText("flown"), 0);
}

TEST_F(Seats, AnEditWhilePausedFliesTheFlightAgain) {
    openRoom();
    press(Qt::Key_P, Qt::AltModifier);
    hold(Qt::Key_W, 1);
    const double reached = flown().position.x;
    press(Qt::Key_K, Qt::AltModifier);
    editCell("ships", "Pyro-GL", "full_thrust", "2700");
    settle();
    EXPECT_EQ(replay().time(), kSecond);
    EXPECT_NEAR(flown().position.x + 384, (reached + 384) / 2, 1);
    EXPECT_NEAR(debugger().earlier()->history().trackNamed("Player")->samples.back().position.x, reached, 1e-6);
}

} // namespace
} // namespace trichord::test
