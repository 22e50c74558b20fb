#include "core/model/brush_geometry.h"
#include "editor/plugins/timeline/lanes_view.h"
#include "editor/plugins/timeline/plots_view.h"
#include "tests/gui/debugger_test.h"

#include <QAction>
#include <QCheckBox>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QTableView>
#include <QTreeWidget>

namespace trichord::test {
namespace {

class Timeline : public DebuggerTest {
public:
    [[nodiscard]] LanesView* lanes() const { return customInDock<LanesView>("timeline"); }
    [[nodiscard]] QPoint onRuler(double seconds) const { return {static_cast<int>(lanes()->xOf(seconds)), 6}; }

    /// By a run of its own, with no scrubbing.
    [[nodiscard]] std::uint64_t hashAtPresent() const {
        ScenarioRun run = ScenarioRun::startIn(*debugger().scenario(), context().builds.current()->collision).value();
        run.advanceTo(replay().time());
        return run.world().stateHash();
    }

    void lookDownOnTheRoom() const {
        debugger().setSeat(Seat::Free);
        context().view.setCamera(Camera::at({-100, -420, 240}, 80, -15));
    }
};

TEST_F(Timeline, AMissIsExplainedAndItsCellTurnsItIntoAHitBesideTheGhost) {
    openScenarioInRoom();
    ASSERT_EQ(eventsOfKind(replay(), EventKind::Missed).size(), 1U);
    const std::size_t index = eventsOfKind(replay(), EventKind::Missed).front();
    const Event miss = replay().history().events()[index];
    EXPECT_EQ(lanes()->laneNames(), (QStringList{"pilot", "mark"}));

    click(lanes(), lanes()->placeOf(index));
    EXPECT_NEAR(toSeconds(replay().time()), toSeconds(miss.time), 0.02);
    EXPECT_LT((onScreen(miss.position) - viewport()->rect().center()).manhattanLength(), 3);
    EXPECT_TRUE(note("events").contains("missed mark")) << note("events").toStdString();
    EXPECT_TRUE(note("events").contains("off a 10° cone"));

    clickOn(named("events.tune"));
    EXPECT_EQ(inDock<QTableView>("tables")->currentIndex(), cell("projectiles", "Homing", "homing_fov"));
    type("50 deg");
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(eventsOfKind(replay(), EventKind::Hit).size(), 1U);
    EXPECT_EQ(replay().world().stateHash(), hashAtPresent());
    ASSERT_NE(debugger().earlier(), nullptr);
    EXPECT_EQ(eventsOfKind(*debugger().earlier(), EventKind::Missed).size(), 1U);
    const QTreeWidgetItem* hits = inDock<QTreeWidget>("compare")->findItems("Hits", Qt::MatchExactly).value(0);
    ASSERT_NE(hits, nullptr);
    EXPECT_EQ(hits->text(1) + hits->text(2), "01");

    // Each path is on screen where its missile flew, and only while its overlay is on.
    debugger().seek(0);
    lookDownOnTheRoom();
    const auto patchOf = [&](const Replay& run) {
        const auto& samples = run.history().trackNamed("Homing 1")->samples;
        const QPoint at = onScreen(samples[samples.size() * 3 / 4].position);
        return picture().copy(QRect(at - QPoint(12, 3), QSize(24, 6)));
    };
    const QImage ghost = patchOf(*debugger().earlier());
    const QImage hit = patchOf(replay());
    action("overlay.ghosts")->trigger();
    EXPECT_GT(differingPixels(patchOf(*debugger().earlier()), ghost), 10);
    action("overlay.tracks")->trigger();
    EXPECT_GT(differingPixels(patchOf(replay()), hit), 10);

    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(replay().outcome().hits, 0);
    EXPECT_EQ(debugger().earlier()->outcome().hits, 1);
}

TEST_F(Timeline, ABrushInTheWayRunsTheScenarioAgainWhileEditing) {
    openScenarioInRoom();
    editCell("projectiles", "Homing", "homing_fov", "50 deg");
    settle();
    press(Qt::Key_Escape);
    ASSERT_EQ(context().world, nullptr);
    ASSERT_EQ(replay().outcome().hits, 1);
    ASSERT_TRUE(workspace().document().edit("Wall", [&](Project& draft) {
        draft.level.add(boxBrush(entityOfClass("worldspawn"), {{-100, -200, 0}, {-80, 400, 256}}, "white"));
        return Result<>();
    }));
    settle();
    EXPECT_EQ(replay().outcome().hits, 0);
    EXPECT_TRUE(debugger().comparison()->summary.starts_with("Hits 1 → 0")) << debugger().comparison()->summary;
    EXPECT_EQ(context().world, nullptr);

    bringForward("compare");
    click(inDock<QCheckBox>("compare"), {8, 8});
    ASSERT_TRUE(debugger().keepsEarlier);
    editCell("projectiles", "Homing", "homing_fov", "55 deg");
    settle();
    EXPECT_EQ(debugger().earlier()->outcome().hits, 1);
}

TEST_F(Timeline, ScrubbingAFlightByHandGivesWhatRunningToThatTimeGives) {
    openRoom();
    press(Qt::Key_P, Qt::AltModifier);
    hold(Qt::Key_W, 1);
    hold(Qt::Key_Left, 1);
    const std::uint64_t flownHash = replay().world().stateHash();
    press(Qt::Key_Tab);
    QApplication::processEvents();
    for (const double seconds : {0.5, 1.5, 0.25}) {
        click(lanes(), onRuler(seconds));
        EXPECT_TRUE(debugger().paused());
        EXPECT_NEAR(toSeconds(replay().time()), seconds, 0.04);
        EXPECT_EQ(replay().world().stateHash(), hashAtPresent());
    }
    press(Qt::Key_End);
    EXPECT_EQ(replay().world().stateHash(), flownHash);

    // Resuming plays the recording, and a click flies on from there.
    press(Qt::Key_Home);
    press(Qt::Key_K, Qt::AltModifier);
    context().clock.advance(0.5);
    EXPECT_EQ(debugger().end(), 2 * kSecond);
    EXPECT_GT(flown().velocity.x, 50);
    clickOn(viewport());
    hold(Qt::Key_S, 1);
    EXPECT_EQ(debugger().end(), 3 * kSecond / 2);
    EXPECT_LT(flown().velocity.x, 0);
}

TEST_F(Timeline, TheListFiltersAndAClickGoesToTheEvent) {
    openScenarioInRoom();
    auto* list = named<QWidget>("events")->findChild<QListView*>({}, Qt::FindDirectChildrenOnly);
    EXPECT_EQ(list->model()->rowCount(), std::ssize(replay().history().events()));
    clickOn(inDock<QLineEdit>("events"));
    type("homing MISSED");
    ASSERT_EQ(list->model()->rowCount(), 1);
    click(list, list->model()->index(0, 0));
    EXPECT_EQ(replay().eventsSoFar(), eventsOfKind(replay(), EventKind::Missed).front() + 1);
    EXPECT_TRUE(note("events").contains('\n')) << "the numbers follow the reason";
    choose(inDock<QComboBox>("events"), 4);
    EXPECT_EQ(list->model()->rowCount(), 0);
}

TEST_F(Timeline, PlotsShowEachQuantityForSeveralActors) {
    openScenarioInRoom();
    bringForward("plots");
    auto* plots = customInDock<PlotsView>("plots");
    ASSERT_EQ(plots->curves().size(), 3U);
    EXPECT_EQ(plots->curves()[2].actor, "Homing 1");
    const QImage speeds = plots->grab().toImage();

    choose(inDock<QComboBox>("plots"), static_cast<int>(Quantity::Distance));
    EXPECT_NEAR(plots->curves()[0].points.front().value, std::hypot(600, 260), 0.01);
    EXPECT_GT(differingPixels(plots->grab().toImage(), speeds), 200);
    choose(inDock<QComboBox>("plots"), static_cast<int>(Quantity::Shields));
    editCell("projectiles", "Homing", "homing_fov", "50 deg");
    settle();
    EXPECT_LT(plots->curves()[1].points.back().value, plots->curves()[1].earlier.back().value);

    bringForward("plots");
    chooseFromMenu(inDock<QPushButton>("plots"), "pilot");
    EXPECT_EQ(plots->curves().front().actor, "mark");
}

TEST_F(Timeline, SplashAndSpreadAreOverlaysToo) {
    openRoom();
    context().showScenario(folder.write("a.json", R"({"level": "room.map", "actors": [
        {"ship": "Arena Fighter", "position": [-100, 0, 128], "yaw": 90,
         "controls": [{"fire": 1, "weapon": 4}, {"at": 0.05, "fire": 0, "weapon": 2}]}]})"),
                           1.5);
    settle();
    ASSERT_NE(context().world, nullptr) << logged("").join('\n').toStdString();
    lookDownOnTheRoom();
    for (const QString id : {"splash", "spread"}) {
        const QImage before = picture();
        action("overlay." + id)->trigger();
        EXPECT_GT(differingPixels(picture(), before), 10) << id.toStdString();
    }
}

TEST_F(Timeline, EachOverlayChangesThePicture) {
    openRoom([](Level& level) {
        const EntityId trigger = level.add(Entity{{{"classname", "trigger_multiple"}}});
        level.add(boxBrush(trigger, {{0, 100, 0}, {64, 164, 64}}, "white"));
    });
    context().showScenario(folder.write("a.json", R"({"level": "room.map", "level_robots": false, "actors": [
        {"ship": "Forsaken Bike", "position": [-250, 0, 128], "controls": [{"forward": 0.2}]},
        {"robot": "Guard", "position": [200, 100, 128], "yaw": 180, "alert": true}]})"),
                           0.5);
    settle();
    ASSERT_NE(context().world, nullptr) << logged("").join('\n').toStdString();
    lookDownOnTheRoom();
    for (const QString id : {"cones", "tracks", "sight", "fear", "feelers", "contacts", "zones", "triggers"}) {
        const QImage before = picture();
        action("overlay." + id)->trigger();
        EXPECT_GT(differingPixels(picture(), before), 10) << id.toStdString();
    }
}

} // namespace
} // namespace trichord::test
