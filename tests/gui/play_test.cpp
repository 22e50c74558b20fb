#include "core/model/ship_row.h"
#include "core/sim/world.h"
#include "tests/gui/debugger_test.h"

#include <QAction>
#include <QTableView>

namespace trichord::test {
namespace {

class Playing : public DebuggerTest {
public:
    [[nodiscard]] const Actor& body(ActorKind kind) const {
        const World& world = *context().world;
        return *world.find(*std::ranges::find(world.bodies(), kind, [&](ActorId id) { return world.find(id)->kind; }));
    }
    [[nodiscard]] const Actor& ship() const { return body(ActorKind::Ship); }
    [[nodiscard]] const Actor* placedBy(EntityId entity) const {
        for (const ActorId id : context().world->bodies()) {
            if (context().world->find(id)->entity == entity) {
                return context().world->find(id);
            }
        }
        return nullptr;
    }

    void clickViewport() const { click(viewport(), viewport()->rect().center()); }

    struct Shot {
        /// Taken a moment after firing.
        QImage inFlight;
        /// Taken a moment after it has burst.
        QImage burst;
        QStringList messages;
    };

    /// Fires with the mouse, and then lets the smoke clear.
    Shot fire() const {
        const qsizetype earlier = logged("").size();
        clickViewport();
        context().clock.advance(0.3);
        // The sky must be the same behind every shot.
        context().view.seconds = 0;
        Shot shot{picture(), {}, {}};
        for (int tick = 0; tick < 600 && !context().world->shots().empty(); ++tick) {
            context().clock.advance(1.0 / 60);
        }
        context().clock.advance(0.1);
        shot.burst = picture();
        context().clock.advance(10);
        shot.messages = logged("").mid(earlier);
        return shot;
    }
};

/// The part of the view around a point.
QImage around(const QImage& image, QPoint at) {
    return image.copy(QRect(at - QPoint(30, 30), QSize(60, 60)));
}

bool isFiery(QColor colour) {
    return colour.red() > 200 && colour.green() > 110 && colour.red() > colour.blue() + 50;
}

TEST_F(Playing, EditingACellTurnsAMissIntoAHitAndUndoTurnsItBack) {
    REQUIRE_SHARED_FILES();
    chooseFile([&] { press(Qt::Key_O, Qt::ControlModifier); },
               sharedDir() / "data/maps/librequake/lq1/maps/src/e0/lq_e0m1.map");
    press(Qt::Key_B, Qt::ControlModifier);
    waitForBuild();
    ASSERT_NE(context().builds.compiled(), nullptr);
    EXPECT_EQ(context().builds.compiled()->verdict, Verdict::Sealed);
    // The target must outlive the hit, or the last miss would prove nothing.
    editCell("robots", "Drone", "hit_points", "500");
    editCell("projectiles", "Homing", "homing_fov", "10 deg");

    // A soldier stands alone in a yard, some 25° to the right of the nose.
    const Vec3 monster(1232, 1184, 24);
    context().view.setCamera(Camera::at({872, 1184, 74}, 22, 0));
    const auto marker = std::ranges::find(workspace().markers(), monster, &Marker::origin);
    ASSERT_NE(marker, workspace().markers().end());
    press(Qt::Key_P, Qt::AltModifier | Qt::ShiftModifier);
    ASSERT_NE(context().world, nullptr);
    ASSERT_NE(placedBy(marker->entity), nullptr);
    const Actor& target = *placedBy(marker->entity);
    const QString name = toQString(target.name);
    const QPoint at = onScreen(target.position);

    const Shot miss = fire();
    ASSERT_EQ(miss.messages.filter("missed " + name).size(), 1) << miss.messages.join('\n').toStdString();
    EXPECT_EQ(miss.messages.filter("off a 10° cone").size(), 1);
    EXPECT_EQ(target.damageTaken, 0);

    press(Qt::Key_Tab);
    const QImage narrow = picture();
    context().showDock("log");
    clickLogEntry("missed");
    EXPECT_EQ(inDock<QTableView>("tables")->currentIndex(), cell("projectiles", "Homing", "homing_fov"));
    type("40 deg");
    press(Qt::Key_Return);
    EXPECT_GT(differingPixels(picture(), narrow), 1000) << "the cone should have widened";
    clickViewport();
    const Shot hit = fire();
    EXPECT_EQ(hit.messages.filter("hit " + name).size(), 1) << hit.messages.join('\n').toStdString();
    const double damage = target.damageTaken;
    EXPECT_GT(damage, 0);
    EXPECT_GT(countPixels(around(hit.burst, at), isFiery), countPixels(around(miss.burst, at), isFiery) + 200);

    press(Qt::Key_Z, Qt::ControlModifier);
    const Shot again = fire();
    EXPECT_EQ(again.messages.filter("missed " + name).filter("off a 10° cone").size(), 1);
    EXPECT_EQ(target.damageTaken, damage);
    EXPECT_LT(differingPixels(again.inFlight, miss.inFlight), differingPixels(hit.inFlight, miss.inFlight) / 4);
}

TEST_F(Playing, KeysAndMouseFlyTheShipAndStoppingRestoresEverything) {
    openRoom();
    const Snapshot before = workspace().document().snapshot();
    const QImage editing = picture();
    press(Qt::Key_P, Qt::AltModifier);
    ASSERT_NE(context().world, nullptr);

    clickViewport();
    context().clock.advance(3);
    EXPECT_FALSE(logged("destroyed").empty()) << logged("").join('\n').toStdString();
    hold(Qt::Key_W, 10);
    EXPECT_GT(ship().position.x, 512 - 2 * ship().radius);
    EXPECT_LT(ship().position.x, 512 - ship().radius / 2);
    mouseMove(viewport()->rect().center() + QPoint(1, 0));
    mouseMove(viewport()->rect().center() + QPoint(100, 0));
    context().clock.advance(1);
    EXPECT_LT(ship().orientation.forward.y, -0.1);

    press(Qt::Key_Escape);
    EXPECT_EQ(context().world, nullptr);
    EXPECT_EQ(QWidget::mouseGrabber(), nullptr);
    EXPECT_EQ(workspace().document().snapshot(), before);
    EXPECT_EQ(differingPixels(picture(), editing), 0);
}

TEST_F(Playing, LeavingTheViewportLetsGoOfTheControlsButTimeRunsOn) {
    openRoom();
    press(Qt::Key_P, Qt::AltModifier);
    press(Qt::Key_Tab);
    click(inDock<QTableView>("tables"), cell("projectiles", "Homing", "speed"));
    const Vec3 start = ship().position;
    hold(Qt::Key_W, 1);
    EXPECT_EQ(context().world->time(), kSecond);
    EXPECT_EQ(ship().position, start);
    // The first Escape only abandons the cell.
    press(Qt::Key_Escape);
    ASSERT_NE(context().world, nullptr);
    press(Qt::Key_K, Qt::AltModifier);
    context().clock.advance(1);
    EXPECT_EQ(context().world->time(), kSecond);
}

TEST_F(Playing, TheSampleMineOpensCleanAndItsFirstShotHits) {
    ASSERT_TRUE(context().open(sourceDir() / "samples/mine"));
    // Play waits for the build.
    press(Qt::Key_P, Qt::AltModifier);
    waitForBuild();
    ASSERT_NE(context().world, nullptr);
    const Shot shot = fire();
    EXPECT_FALSE(shot.messages.filter(" hit ").empty()) << shot.messages.join('\n').toStdString();
    for (const LogEntry& entry : context().log.entries()) {
        EXPECT_EQ(entry.diagnostic.severity, Severity::Info) << describe(entry.diagnostic);
    }
}

TEST_F(Playing, AScenarioKeepsItsOwnRowsThroughAnEdit) {
    context().showScenario(
        folder.write("a.json", R"({"version": 1, "rows": {"ships": [{"Name": "Phoenix", "mass": 99}]},
                                                      "actors": [{"ship": "Phoenix", "position": [0, 0, 0]}]})"),
        1.5);
    ASSERT_NE(context().world, nullptr) << logged("").join('\n').toStdString();
    EXPECT_EQ(toSeconds(context().world->time()), 1.5);
    editCell("ships", "Phoenix", "drag", "50");
    settle();
    const auto row = context().world->tables().find<ShipRow>("Phoenix");
    EXPECT_EQ(row->drag, 50);
    EXPECT_EQ(row->mass, 99);
}

} // namespace
} // namespace trichord::test
