#include "tests/gui/outdoors_test.h"

namespace trichord::test {
namespace {

class OutdoorEffects : public OutdoorsTest {
public:
    void fly(const std::string& keys) {
        const auto file =
            folder.write("a.json", R"({"version": 1, "level": "room.map", "seconds": 8, "level_robots": false,
            "actors": [{"name": "pilot", "aircraft": "Mesa Jet", "airspeed": 250, )" +
                                       keys + "}]}");
        context().showScenario(file, 0);
        settle();
        ASSERT_NE(debugger().replay(), nullptr) << logged("").join('\n').toStdString();
        debugger().setSeat(Seat::Free);
        action("overlay.tracks")->trigger();
    }

    void seek(double seconds) const {
        debugger().seek(static_cast<Nanoseconds>(seconds * kSecond));
        settle();
    }

    [[nodiscard]] const Actor& jet() const { return *replay().world().find(replay().world().bodies().front()); }
    void watchJet() const { look(jet().position + Vec3(-25, -70, -8), {0.15, 1, 0.1}); }

    static bool isFiery(QColor colour) { return colour.red() > 215 && colour.red() > colour.blue() + 70; }
};

TEST_F(OutdoorEffects, TheFlameFollowsThrust) {
    openPlain();
    setWorldKey("_time_of_day", "22");
    fly(R"("position": [0, 0, 3000], "controls": [{"at": 0, "thrust": 100}, {"at": 4, "thrust": 0}])");
    const auto flameAt = [&](double seconds) {
        seek(seconds);
        watchJet();
        return countPixels(shot(QString("flame_%1").arg(seconds)), isFiery);
    };
    const int full = flameAt(3.9);
    const int falling = flameAt(5);
    EXPECT_GT(full, 500);
    EXPECT_LT(falling, full / 2);
    EXPECT_LE(flameAt(8), falling / 2);
}

TEST_F(OutdoorEffects, AnAircraftTakesTheDaysLightTheFogAndItsSquare) {
    openPlain();
    fly(R"("position": [0, 0, 3000])");
    watchJet();
    const QColor byDay = shot("jet").pixelColor(onScreen(jet().position));
    choose("midnight");
    EXPECT_LT(brightness(colourAt(jet().position)), brightness(byDay) / 2);
    choose("reset");
    look(jet().position + Vec3(-60, -40, 30), {6, 4, -3});
    const auto isSquare = [](QColor colour) { return colour.green() > std::max(colour.red(), colour.blue()) + 80; };
    const int without = countPixels(picture(), isSquare);
    choose("bounding_square");
    EXPECT_GT(countPixels(shot("square"), isSquare), without + 200);
    choose("bounding_square");
    choose("fog_linear");
    for (int step = 0; step < 30; ++step) {
        choose("denser");
    }
    look(jet().position - Vec3(0, 250, 0), {0, 1, 0});
    EXPECT_EQ(colourAt(jet().position), colourAt(jet().position + Vec3(60, 0, 0)));
}

TEST_F(OutdoorEffects, InPlayTheDayKeepsTheSimulationsTime) {
    openPlain();
    setWorldKey("_day_runs", "1");
    setWorldKey("_day_length", "24");
    fly(R"("position": [0, 0, 3000])");
    for (const double seconds : {6.0, 2.0}) {
        seek(seconds);
        context().clock.advance(1);
        shot("day_in_play");
        EXPECT_NEAR(context().view.hoursPassed, seconds, 0.05);
    }
    action("play.stop")->trigger();
    shot("day_after_play");
    EXPECT_NEAR(context().view.hoursPassed, 0, 1e-9);
}

TEST_F(OutdoorEffects, ACrashExpandsAndFades) {
    openPlain();
    choose("textures");
    fly(R"("position": [2000, 2000, 150], "pitch": -40)");
    const Event crash = replay().history().events().at(eventsOfKind(replay(), EventKind::Crashed).at(0));
    const auto at = [&](double age) {
        seek(toSeconds(crash.time) + age);
        look(crash.position + Vec3(0, -420, 50), {0, 1, 0.03});
        return shot(QString("crash_%1").arg(age));
    };
    const QImage gone = at(4.2);
    const auto changed = [&](const QImage& image, double least) {
        int count = 0;
        for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
            const QPoint point(pixel % image.width(), pixel / image.width());
            count += glm::distance(rgb(image.pixelColor(point)), rgb(gone.pixelColor(point))) > least ? 1 : 0;
        }
        return count;
    };
    const QImage early = at(0.36);
    const QImage later = at(2);
    EXPECT_GT(countPixels(early, isFiery), countPixels(gone, isFiery) + 2000);
    EXPECT_GT(changed(later, 20), 1.3 * changed(early, 20));
    EXPECT_LT(changed(at(3.8), 60), changed(later, 60) / 4);
    at(0.8);
}

} // namespace
} // namespace trichord::test
