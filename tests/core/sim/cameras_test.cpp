#include "core/cameras/camera_rig.h"
#include "core/cameras/subjects.h"
#include "core/sim/aircraft/instruments.h"
#include "core/terrain/terrain.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

#include <random>

namespace trichord::test {
namespace {

constexpr double kRadius = 20;

testing::AssertionResult isAt(const Vec3& actual, const Vec3& expected) {
    return glm::distance(actual, expected) < 1e-6
               ? testing::AssertionSuccess()
               : testing::AssertionFailure() << "it is " << actual.x << ' ' << actual.y << ' ' << actual.z;
}

class Cameras : public testing::Test {
public:
    Viewpoint look() { return rig.follow(subject, level); }
    Viewpoint lookThrough(CameraView view) {
        rig.choose(view);
        return look();
    }
    Viewpoint dragged(CameraDrag kind, double right, double down) {
        rig.drag(kind, {right, down});
        return look();
    }
    [[nodiscard]] Vec3 wayFrom(const Viewpoint& eye) const { return subject.pose.position - eye.pose.position; }

    CameraRig rig;
    CameraSubject subject{{{100, 200, 1000}}, kRadius};
    CollisionLevel level;
};

TEST_F(Cameras, CockpitAndChaseRollWithTheirSubject) {
    subject.pose.orientation = orientationOf({40, 70, 130});
    const auto& [position, facing] = subject.pose;
    const Viewpoint cockpit = lookThrough(CameraView::Cockpit);
    EXPECT_TRUE(cockpit.inside);
    EXPECT_TRUE(isAt(cockpit.pose.position, position));
    EXPECT_TRUE(isAt(cockpit.pose.orientation.up, facing.up));
    const Viewpoint chase = lookThrough(CameraView::Chase);
    EXPECT_FALSE(chase.inside);
    EXPECT_TRUE(isAt(chase.pose.position, position + (facing.up * 1.35 - facing.forward * 3.4) * kRadius));
    EXPECT_TRUE(isAt(chase.pose.orientation.forward, facing.forward));
    EXPECT_TRUE(isAt(chase.pose.orientation.up, facing.up));
}

TEST_F(Cameras, TheOrbitKeepsItsDistanceAndItsAimAndZooms) {
    const double distance = glm::length(wayFrom(lookThrough(CameraView::Orbit)));
    const Viewpoint side = dragged(CameraDrag::TurnAndTilt, 90 / CameraRig::kDegreesPerPixel, -72);
    EXPECT_TRUE(isAt(wayFrom(side), {0, -distance, 0}));
    subject.pose = {{-500, 0, 300}, orientationOf({10, 20, 30})};
    EXPECT_TRUE(isAt(wayFrom(look()), {0, -distance, 0}));
    EXPECT_TRUE(isAt(look().pose.orientation.forward, {0, -1, 0}));
    rig.zoom(-3);
    EXPECT_GT(glm::length(wayFrom(look())), 1.5 * distance);
    rig.zoom(1e6);
    EXPECT_GT(glm::length(wayFrom(look())), kRadius);
}

TEST_F(Cameras, TheFreeCameraIgnoresItsSubjectAndMovesSixWays) {
    rig.choose(CameraView::Free);
    rig.startFrom(Pose());
    look();
    subject.pose.position = {9000, 0, 0};
    EXPECT_TRUE(isAt(look().pose.position, Vec3(0)));
    EXPECT_TRUE(isAt(glm::sign(dragged(CameraDrag::RollAndAdvance, 0, -10).pose.position), {1, 0, 0}));
    EXPECT_TRUE(isAt(glm::sign(dragged(CameraDrag::Truck, 10, -10).pose.position), {1, -1, 1}));
    EXPECT_TRUE(isAt(dragged(CameraDrag::TurnAndTilt, 360, 0).pose.orientation.forward, {0, -1, 0}));
    EXPECT_NEAR(dragged(CameraDrag::TurnAndTilt, 0, -120).pose.orientation.forward.z, 0.5, 1e-9);
    dragged(CameraDrag::TurnAndTilt, 0, 120);
    const Orientation rolled = dragged(CameraDrag::RollAndAdvance, 360, 0).pose.orientation;
    EXPECT_TRUE(isAt(rolled.right, {0, 0, -1}));
    EXPECT_GT(glm::dot(dragged(CameraDrag::TurnAndTilt, 40, 0).pose.orientation.forward, rolled.right), 0.17);
}

TEST_F(Cameras, TheTrackingCameraStaysPutAndTurnsToItsSubject) {
    lookThrough(CameraView::Cockpit);
    const Viewpoint first = lookThrough(CameraView::Tracking);
    EXPECT_FALSE(first.inside);
    for (const Vec3& place : {Vec3(5000, -300, 20), first.pose.position + Vec3(0, 0, 400), Vec3(-900, 0, 0)}) {
        subject.pose.position = place;
        EXPECT_TRUE(isAt(look().pose.position, first.pose.position));
        EXPECT_TRUE(isAt(look().pose.orientation.forward, glm::normalize(wayFrom(first))));
    }
    const Viewpoint nearest = dragged(CameraDrag::RollAndAdvance, 0, -1e5);
    EXPECT_TRUE(isAt(wayFrom(nearest), glm::normalize(wayFrom(first)) * (1.5 * kRadius)));
}

TEST_F(Cameras, TheTopCameraLooksStraightDownWithYUpAndZooms) {
    subject.pose.orientation = orientationOf({40, 10, 170});
    const Viewpoint top = lookThrough(CameraView::Top);
    EXPECT_TRUE(isAt(glm::normalize(wayFrom(top)), {0, 0, -1}));
    EXPECT_TRUE(isAt(top.pose.orientation.forward, {0, 0, -1}));
    EXPECT_TRUE(isAt(top.pose.orientation.up, {0, 1, 0}));
    rig.zoom(2);
    EXPECT_LT(look().pose.position.z, top.pose.position.z - kRadius);
    rig.zoom(-2);
    EXPECT_TRUE(isAt(look().pose.position, top.pose.position));
}

TEST_F(Cameras, EachAllowsOnlyItsOwnMovements) {
    // Turn, tilt, roll, advance, truck sideways, truck up.
    const std::array<std::string, 6> allowed{"------", "------", "xxxx--", "xxxxxx", "--xxxx", "---x--"};
    for (const CameraViewInfo& camera : kCameraViews) {
        std::string moved;
        for (const CameraDrag kind : {CameraDrag::TurnAndTilt, CameraDrag::RollAndAdvance, CameraDrag::Truck}) {
            for (const Vec2& pixels : {Vec2(30, 0), Vec2(0, 30)}) {
                const Pose before = lookThrough(camera.view).pose;
                const Pose after = dragged(kind, pixels.x, pixels.y).pose;
                const bool same = isAt(after.position, before.position) &&
                                  isAt(after.orientation.forward, before.orientation.forward) &&
                                  isAt(after.orientation.up, before.orientation.up);
                moved += same ? '-' : 'x';
            }
        }
        EXPECT_EQ(moved, allowed[static_cast<std::size_t>(camera.view)]) << camera.name;
        rig.wideAngle = true;
        EXPECT_GT(look().fieldOfView, 90);
        rig.wideAngle = false;
        EXPECT_EQ(look().fieldOfView, 62);
    }
}

TEST_F(Cameras, NoneSinksUnderRoughTerrainOrLosesItsSubject) {
    std::mt19937 random(7);
    const auto within = [&](double reach) { return (static_cast<double>(random() % 2001) / 1000 - 1) * reach; };
    Landscape crags({.spacing = 80, .ceiling = 600});
    std::vector<float> heights(crags.points().size());
    std::ranges::generate(heights, [&] { return static_cast<float>(300 + within(300)); });
    crags.setHeights(crags.points(), heights);
    Level outdoors;
    addLandscape(outdoors, "crags.dmf", crags);
    level = level.withTerrain(terrainOf(outdoors, 1));
    const Terrain& terrain = *level.terrain();
    for (int trial = 0; trial < 20000; ++trial) {
        const Vec2 place(within(2000), within(2000));
        subject.pose = {{place, terrain.heightAt(place) + 45 + within(40)},
                        orientationOf({within(180), within(90), within(180)})};
        subject.gone = trial % 11 == 0;
        lookThrough(kCameraViews[trial / 10 % 6].view);
        const Viewpoint eye = dragged(static_cast<CameraDrag>(trial % 3), within(300), within(300));
        const Orientation& facing = eye.pose.orientation;
        ASSERT_GE(eye.pose.position.z - terrain.heightAt(eye.pose.position), eye.nearDistance - 1e-9) << trial;
        ASSERT_TRUE(isAt(glm::cross(facing.forward, facing.up), facing.right)) << trial;
        if (!eye.inside && rig.view() != CameraView::Free) {
            ASSERT_GT(glm::dot(facing.forward, glm::normalize(wayFrom(eye))), 0.85) << trial;
        }
    }
}

TEST(CameraSubjects, EveryKindOfActorCanBeWatchedUntilItEndsAndWhereItDid) {
    Scenario scenario{.seconds = 10};
    scenario.actors.push_back({.spawn = {.name = "pilot"}, .controls = {{0, {.fire = 1}}}});
    scenario.actors.push_back({.spawn = {.kind = ActorKind::Robot, .row = "Drone", .pose = {{400, 0, 0}}}});
    Replay replay = must(Replay::start(scenario, nullptr));
    replay.seek(kSecond / 10);
    const ActorId ship = replay.player();
    const ActorId robot = actorAfter(replay.world(), ship);
    const ActorId shot = actorAfter(replay.world(), ship, false);
    ASSERT_EQ(replay.world().find(robot)->kind, ActorKind::Robot);
    ASSERT_EQ(replay.world().find(shot)->kind, ActorKind::Shot);
    EXPECT_EQ(actorAfter(replay.world(), shot), ship);
    EXPECT_TRUE(isAt(cameraSubjectOf(replay, shot)->pose.position, replay.world().find(shot)->position));
    EXPECT_EQ(fatalEventOf(replay, robot), nullptr);

    replay.seek(9 * kSecond);
    const CameraSubject ended = cameraSubjectOf(replay, shot).value();
    EXPECT_TRUE(ended.gone);
    EXPECT_NEAR(ended.pose.position.x, 400, 50);
    EXPECT_GT(ended.pose.orientation.forward.x, 0.9);
    ASSERT_NE(fatalEventOf(replay, robot), nullptr);
    EXPECT_EQ(fatalEventOf(replay, robot)->kind, EventKind::Destroyed);

    replay.seek(0);
    EXPECT_EQ(fatalEventOf(replay, robot), nullptr);
    EXPECT_FALSE(cameraSubjectOf(replay, shot));
}

} // namespace
} // namespace trichord::test
