#include "core/base/math.h"
#include "editor/plugins/play/cockpit.h"
#include "tests/gui/flying_test.h"

#include <QPainter>

namespace trichord::test {
namespace {

bool isJet(QColor colour) {
    return std::min(colour.red(), colour.blue()) > 2 * colour.green() + 30;
}

bool isSkyBlue(QColor colour) {
    return colour.blue() > colour.red() + 12 && colour.blue() > 120;
}

bool isEarthBrown(QColor colour) {
    return colour.red() > colour.blue() + 40 && colour.red() < 170;
}

/// The middle of the matching pixels within a circle, from its centre.
Vec2 centroidIn(const QImage& image, QPointF centre, double radius, bool (*matches)(QColor)) {
    Vec2 sum(0);
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Vec2 offset(x + 0.5 - centre.x(), y + 0.5 - centre.y());
            if (glm::length(offset) <= radius && matches(image.pixel(x, y))) {
                sum += offset;
                ++count;
            }
        }
    }
    return count > 0 ? sum / static_cast<double>(count) : Vec2(1e9);
}

/// A whole roll at three pitches, and a whole loop with the wings level and banked.
std::vector<Orientation> aerobatics() {
    std::vector<Orientation> attitudes;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        for (const double pitch : {-20.0, 0.0, 12.0}) {
            attitudes.push_back(Orientation::fromAngles(30, pitch).turned(0, 0, degrees / 360.0));
        }
        for (const double bank : {0.0, 0.1}) {
            attitudes.push_back(Orientation::fromAngles(-70).turned(0, 0, bank).turned(-degrees / 360.0, 0, 0));
        }
    }
    return attitudes;
}

QImage cockpitPicture(QSize size, const CockpitReadings& readings) {
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::magenta);
    QPainter painter(&image);
    paintCockpit(painter, size, readings);
    return image;
}

TEST(Cockpit, TheArtificialHorizonLiesAsTheCameraSeesTheTrueOne) {
    const Vec2 size(800, 600);
    const double focalLength = size.y / 2 / std::tan(math::radians(Camera().fieldOfView / 2));
    int compared = 0;
    for (const Orientation& attitude : aerobatics()) {
        const Camera camera{Vec3(0), attitude.forward, attitude.up};
        const ArtificialHorizon horizon = horizonOf(attitude);
        for (int bearing = 0; bearing < 360 && std::abs(horizon.pitch) < 89; bearing += 10) {
            const Vec3 far = Orientation::fromAngles(bearing).forward * 1000.0;
            const auto on = camera.project(far, size);
            if (const auto above = camera.project(far + Vec3(0, 0, 1), size); on && above) {
                EXPECT_NEAR(glm::dot(*on - size / 2.0, horizon.skyward),
                            -focalLength * std::tan(math::radians(horizon.pitch)), 1e-5);
                EXPECT_GT(glm::dot(*above - *on, horizon.skyward), 0);
                ++compared;
            }
        }
    }
    EXPECT_GT(compared, 5000);
}

TEST(Cockpit, TheDialIsBlueWhereThePilotWouldSeeSkyThroughARollAndALoop) {
    const QSize size(900, 700);
    const QRectF dial = CockpitLayout(size).horizon;
    for (const Orientation& attitude : aerobatics()) {
        const QImage image = cockpitPicture(size, {.horizon = horizonOf(attitude)});
        int right = 0;
        for (int step = 0; step < 200; ++step) {
            // A spiral over the dial. Each point stands for the direction that many degrees off the nose.
            const Vec2 way(std::cos(step * 2.4), std::sin(step * 2.4));
            const double share = 0.75 * std::sqrt(step / 200.0);
            const double off = math::radians(share * kHorizonDialDegrees);
            const Vec3 seen =
                attitude.forward * std::cos(off) + (attitude.right * way.x - attitude.up * way.y) * std::sin(off);
            const QColor colour =
                image.pixel((dial.center() + QPointF(way.x, way.y) * share * dial.width() / 2).toPoint());
            if (std::abs(seen.z) > 0.04) {
                ASSERT_NE(colour, QColor(seen.z > 0 ? 0x8a5226 : 0x2f86dc));
                right += (seen.z > 0 ? isSkyBlue(colour) : isEarthBrown(colour)) ? 1 : 0;
            }
        }
        ASSERT_GT(right, 120);
    }
}

TEST(Cockpit, EachReadingMovesItsOwnInstrumentInPanesOfEverySize) {
    for (const QSize size : {QSize(320, 200), QSize(400, 900), QSize(1000, 560), QSize(2560, 1400)}) {
        const CockpitLayout layout(size);
        EXPECT_TRUE(QRect(QPoint(), size).contains(layout.panel));
        EXPECT_LT(layout.panel.height(), 0.3 * size.height());
        const CockpitReadings plain{{.slowestKnots = 100, .topKnots = 400}};
        const QImage before = cockpitPicture(size, plain);
        const auto changesOnly = [&](const QRectF& place, const std::function<void(CockpitReadings&)>& change) {
            CockpitReadings changed = plain;
            change(changed);
            const QImage after = cockpitPicture(size, changed);
            const QRect area = place.toAlignedRect().adjusted(-1, -1, 1, 1);
            const int inside = differingPixels(before.copy(area), after.copy(area));
            return QRectF(layout.panel).contains(place) && inside > 10 &&
                   inside == differingPixels(before.copy(layout.panel), after.copy(layout.panel));
        };
        EXPECT_TRUE(changesOnly(layout.speed, [](auto& each) { each.flight.knots = 250; }));
        EXPECT_TRUE(changesOnly(layout.thrust, [](auto& each) { each.flight.thrust = 60; }));
        EXPECT_TRUE(changesOnly(layout.altitude, [](auto& each) { each.flight.altitude = 12345; }));
        EXPECT_TRUE(changesOnly(layout.gear, [](auto& each) { each.flight.gearDown = false; }));
        EXPECT_TRUE(changesOnly(layout.stall, [](auto& each) { each.flight.stalled = true; }));
        EXPECT_TRUE(changesOnly(layout.brakes, [](auto& each) { each.braking = true; }));
        EXPECT_TRUE(changesOnly(layout.model, [](auto& each) { each.flight.model = FlightModel::Aerodynamic; }));
    }
}

class PlayCameras : public FlyingTest {
public:
    [[nodiscard]] QPointF middle() const { return QRectF(viewport()->rect()).center(); }
    [[nodiscard]] int jetPixels() const { return countPixels(picture(), isJet); }
    /// From the middle of the view, in heights of it.
    [[nodiscard]] Vec2 jetPlace() const {
        return centroidIn(picture(), middle(), 1e9, isJet) / context().view.size().y;
    }
    /// How much of the view's middle column is sky.
    [[nodiscard]] double skyShare() const {
        const QImage image = picture();
        return countPixels(image.copy(image.width() * 2 / 3, 0, 1, image.height()), isSkyBlue) /
               static_cast<double>(image.height());
    }
};

TEST_F(PlayCameras, TheCockpitHidesTheHullAndItsHorizonMatchesTheSkyThroughARoll) {
    ASSERT_NO_FATAL_FAILURE(
        flyJet(R"("position": [0, 0, 6000], "airspeed": 350, "controls": [{"at": 0, "thrust": 90, "gear_up": 1}])"));
    const CockpitLayout layout(viewport()->size());
    const QPoint lamp = (layout.gear.center() - QPointF(0.44 * layout.gear.width(), 0)).toPoint();
    EXPECT_EQ(jetPixels(), 0);
    EXPECT_FALSE(isGreen(picture().pixel(lamp)));
    hold(Qt::Key_G, 0.1);
    EXPECT_TRUE(isGreen(picture().pixel(lamp)));

    std::set<std::pair<bool, bool>> quarters;
    for (int look = 0; look < 30 && quarters.size() < 4; ++look) {
        hold(Qt::Key_Right, 0.3);
        const QImage image = picture();
        const Vec2 outside = glm::normalize(centroidIn(image, middle(), 0.2 * image.height(), isSkyBlue));
        const Vec2 onDial =
            glm::normalize(-centroidIn(image, layout.horizon.center(), 0.4 * layout.horizon.width(), isEarthBrown));
        EXPECT_GT(glm::dot(outside, onDial), 0.99) << look;
        quarters.emplace(outside.x > 0, outside.y > 0);
    }
    EXPECT_EQ(quarters.size(), 4U);
}

TEST_F(PlayCameras, TheChaseCameraKeepsTheJetJustBelowTheMiddleAndAWideAngleShrinksIt) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    press(Qt::Key_2);
    hold(Qt::Key_Left, 0.6);
    EXPECT_NEAR(jetPlace().x, 0, 0.01);
    EXPECT_NEAR(jetPlace().y, 0.75 / 3.4 / (2 * std::tan(math::radians(31))), 0.05);
    const double narrow = jetPixels();
    press(Qt::Key_W);
    EXPECT_NEAR(std::sqrt(jetPixels() / narrow), std::tan(math::radians(31)) / std::tan(math::radians(46)), 0.05);
}

TEST_F(PlayCameras, TheOrbitGoesRoundTheJetZoomsAndStaysAboveTheGround) {
    ASSERT_NO_FATAL_FAILURE(flyJet(kOnTheGround));
    type("22");
    const QImage behind = picture();
    drag(Qt::LeftButton, {360, 0});
    EXPECT_LT(camera().forward.y, -0.9);
    EXPECT_GT(differingPixels(picture(), behind), 3000);
    EXPECT_LT(glm::length(jetPlace()), 0.06);
    const int near = jetPixels();
    press(Qt::Key_PageDown);
    EXPECT_LT(jetPixels(), 0.8 * near);
    drag(Qt::MiddleButton, {0, -80});
    EXPECT_GT(jetPixels(), 1.2 * near);
    drag(Qt::LeftButton, {0, -200});
    EXPECT_GT(camera().position.z, 2);
    EXPECT_NEAR(skyShare(), 0.5, 0.1);
    EXPECT_EQ(debugger().seat(), Seat::Possessed);
}

TEST_F(PlayCameras, TheFreeCameraLetsTheJetGoAndTheTrackingOneKeepsItInTheMiddle) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    press(Qt::Key_3);
    const Camera left = camera();
    const int near = jetPixels();
    context().clock.advance(0.5);
    EXPECT_EQ(camera().position, left.position);
    EXPECT_EQ(camera().forward, left.forward);
    EXPECT_LT(jetPixels(), near / 4);
    drag(Qt::RightButton, {40, 0});
    EXPECT_LT(jetPlace().x, -0.2);
    const double level = skyShare();
    drag(Qt::LeftButton, {0, -60});
    EXPECT_NEAR(skyShare() - level, std::tan(math::radians(15)) / std::tan(math::radians(31)) / 2, 0.03);

    press(Qt::Key_4);
    const Vec3 post = camera().position;
    context().clock.advance(0.3);
    EXPECT_EQ(camera().position, post);
    EXPECT_LT(glm::length(jetPlace()), 0.015);
    drag(Qt::RightButton, {-100, -60});
    EXPECT_GT(camera().position.z, post.z + 50);
    EXPECT_LT(glm::length(jetPlace()), 0.015);
}

TEST_F(PlayCameras, TheTopCameraSeesOnlyGroundAroundTheJetAndZooms) {
    ASSERT_NO_FATAL_FAILURE(watchJet());
    press(Qt::Key_5);
    EXPECT_LT(skyShare(), 0.02);
    EXPECT_LT(glm::length(jetPlace()), 0.03);
    const double far = jetPixels();
    const double height = camera().position.z - flown().position.z;
    press(Qt::Key_PageUp);
    QWheelEvent wheel(middle(), middle(), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(viewport(), &wheel);
    const double nearer = height / (camera().position.z - flown().position.z);
    EXPECT_GT(nearer, 1.6);
    EXPECT_NEAR(std::sqrt(jetPixels() / far), nearer, 0.15);
    EXPECT_EQ(debugger().seat(), Seat::Following);
}

TEST_F(PlayCameras, RobotsAndShotsCanBeWatchedIndoors) {
    openScenarioInRoom();
    debugger().seek(kSecond / 4);
    press(Qt::Key_N);
    press(Qt::Key_5);
    EXPECT_EQ(Vec2(camera().position), Vec2(200, 260));
    EXPECT_GT(camera().position.z, 256);
    EXPECT_TRUE(isRed(colourAt({200, 340, 0}))) << "the ceiling should not hide the floor";

    press(Qt::Key_N);
    press(Qt::Key_1);
    EXPECT_EQ(camera().position, replay().world().find(replay().world().shots().at(0))->position);
    debugger().seek(0);
    EXPECT_EQ(camera().position, flown().position);

    type("22");
    drag(Qt::MiddleButton, {0, 250});
    EXPECT_GT(camera().position.x, -512);
    EXPECT_EQ(debugger().seat(), Seat::Following);
    press(Qt::Key_2);
    clickOn(viewport());
    EXPECT_EQ(debugger().seat(), Seat::Free);
    action("play.camera.top")->trigger();
    EXPECT_EQ(Vec2(camera().position), Vec2(flown().position));
}

TEST_F(PlayCameras, AShipKeepsItsViewKeyAndGoesRoundAllSixWithAnother) {
    openRoom();
    press(Qt::Key_P, Qt::AltModifier);
    EXPECT_TRUE(looksThrough("chase"));
    press(Qt::Key_V);
    EXPECT_EQ(camera().position, flown().position);
    for (const char* name : {"chase", "orbit", "free", "tracking", "top", "cockpit", "chase", "orbit"}) {
        press(Qt::Key_B);
        EXPECT_TRUE(looksThrough(name)) << name;
    }
    press(Qt::Key_G);
    EXPECT_TRUE(looksThrough("wide"));
    press(Qt::Key_Tab);
    drag(Qt::LeftButton, {360, 0});
    EXPECT_LT(camera().forward.y, -0.9);
    press(Qt::Key_N);
    EXPECT_NEAR(camera().position.x, 128, 1);
    hold(Qt::Key_W, 0.5);
    EXPECT_GT(flown().velocity.x, 50);
}

} // namespace
} // namespace trichord::test
