#include "core/compile/zones/zone_sight.h"
#include "core/geometry/polygon.h"
#include "tests/core/compile/visibility/tunnels.h"
#include "tests/core/sim/sim_support.h"

namespace trichord::test {
namespace {

const Box kFirstWindow{{264, 112, 112}, {272, 144, 144}};

struct Zoned {
    explicit Zoned(const LevelMaker& maker) : level(maker.compile()), zones(findZones(level)) {}

    [[nodiscard]] std::int32_t at(const Vec3& point) const { return zones.at(level, point); }
    [[nodiscard]] const Zone& ofRoom(int room) const { return zones.all.at(at(middleOfRoom(room))); }

    CompiledLevel level;
    Zones zones;
};

void expectCutAtFirstWindow(const LevelMaker& maker) {
    const Zoned cut(maker);
    EXPECT_TRUE(cut.level.diagnostics.empty());
    ASSERT_EQ(cut.zones.all.size(), 2U);
    EXPECT_NE(cut.at(middleOfRoom(0)), cut.at(middleOfRoom(1)));
    EXPECT_EQ(cut.at(middleOfRoom(1)), cut.at(middleOfRoom(2)));
    EXPECT_EQ(areaWithTexture(cut.level, "zoneportal"), 0);
    double area = 0;
    for (const ZonePortal& portal : cut.zones.portals) {
        const auto& corners = portal.corners;
        const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        EXPECT_EQ(cut.at(centreOf(corners) + normal), portal.zones[0]);
        EXPECT_EQ(cut.at(centreOf(corners) - normal), portal.zones[1]);
        area += areaOf(corners) * normal.x * (portal.zones[0] == cut.at(middleOfRoom(1)) ? 1 : -1);
    }
    EXPECT_NEAR(area, 32 * 32, 1e-6);
}

TEST(Zones, APortalCutsWhetherItFitsOverlapsOrFillsItsOpening) {
    for (const Box& box : {kFirstWindow, kFirstWindow.grown(4), Box{{256, 112, 112}, {288, 144, 144}}}) {
        LevelMaker maker = roomsWithWindows({112, 112});
        maker.box(box, "zoneportal");
        expectCutAtFirstWindow(maker);
    }
}

TEST(Zones, OneSideIsEnoughAndTwoBrushesMayShareAnOpening) {
    LevelMaker maker = roomsWithWindows({112, 112});
    for (const double y : {112, 128}) {
        Brush brush = boxBrush(maker.world, {{264, y, 112}, {272, y + 16, 144}}, "skip");
        for (BrushFace& face : brush.faces) {
            if (std::ranges::all_of(face.points, [](const Vec3& point) { return point.x == 264; })) {
                face.texture = "ZonePortal";
            }
        }
        maker.level.add(std::move(brush));
    }
    expectCutAtFirstWindow(maker);
}

TEST(Zones, APortalCutsUnderWater) {
    LevelMaker maker = roomsWithWindows({112, 112});
    maker.box({{0, 0, 0}, {544, 256, 200}}, "*water");
    maker.box(kFirstWindow, "zoneportal");
    expectCutAtFirstWindow(maker);
}

TEST(Zones, APortalThatSeparatesNothingIsReported) {
    const Box tooShort{kFirstWindow.min, kFirstWindow.max - Vec3(0, 0, 4)};
    for (const Box& box : {tooShort, Box{Vec3(100), Vec3(120)}, Box{Vec3(-40), Vec3(-20)}}) {
        LevelMaker maker = roomsWithWindows({112});
        const BrushId portal = maker.box(box, "zoneportal");
        const Zoned uncut(maker);
        EXPECT_EQ(uncut.zones.all.size(), 1U);
        ASSERT_EQ(uncut.level.diagnostics.size(), 1U);
        EXPECT_EQ(uncut.level.diagnostics[0].brush, portal.value);
        EXPECT_EQ(uncut.level.diagnostics[0].place.file, "made.map");
        EXPECT_TRUE(uncut.level.diagnostics[0].message.starts_with("this zone portal separates nothing"));
    }
}

TEST(Zones, WithoutPortalsRoomsPartAtWindowsAndNotAtPillars) {
    LevelMaker maker = roomsWithWindows({32, 160, 32});
    maker.box({{340, 40, 0}, {380, 80, 256}}, "wall", maker.entity("csg_brush", {{"order", "1"}}));
    const Zoned rooms(maker);
    ASSERT_EQ(rooms.zones.all.size(), 4U);
    const ZoneSight sight(rooms.level, rooms.zones);
    const auto sees = [&](int from, int to) {
        return sight.sees(rooms.at(middleOfRoom(from)), rooms.at(middleOfRoom(to)));
    };
    EXPECT_TRUE(sees(0, 1));
    EXPECT_TRUE(sees(3, 1));
    EXPECT_FALSE(sees(0, 3));
    EXPECT_FALSE(sees(3, 0));
}

TEST(Zones, SkyMakesAZoneOutdoorsUnlessItsInfoSaysOtherwise) {
    LevelMaker maker = roomsWithWindows({112, 112, 112});
    const EntityId late = maker.entity("csg_brush", {{"order", "1"}});
    maker.box({{0, 0, 240}, {256, 256, 256}}, "sky1", late);
    maker.box({{288, 0, 240}, {544, 256, 256}}, "sky1", late);
    maker.point("zone_info", middleOfRoom(1), {{"outdoor", "0"}});
    maker.point("zone_info", middleOfRoom(2), {{"outdoor", "1"}, {"name", "Yard"}, {"wind", "1 2 3"}});
    const Zoned rooms(maker);
    EXPECT_TRUE(rooms.level.diagnostics.empty());
    EXPECT_TRUE(rooms.ofRoom(0).outdoor);
    EXPECT_FALSE(rooms.ofRoom(1).outdoor);
    EXPECT_TRUE(rooms.ofRoom(2).outdoor);
    EXPECT_FALSE(rooms.ofRoom(3).outdoor);
    EXPECT_EQ(rooms.ofRoom(2).name, "Yard");
    EXPECT_EQ(rooms.ofRoom(2).wind, Vec3(1, 2, 3));
}

TEST(Zones, AFaultyInfoIsReported) {
    LevelMaker maker = roomsWithWindows({112});
    const std::vector<EntityId> faulty{
        maker.point("zone_info", middleOfRoom(0), {{"outdoor", "maybe"}, {"name", "First"}}),
        maker.point("zone_info", middleOfRoom(0), {{"name", "Second"}}),
        maker.point("zone_info", middleOfRoom(1), {{"wind", "north"}}),
        maker.point("zone_info", {272, 16, 16}),
    };
    const Zoned rooms(maker);
    EXPECT_TRUE(std::ranges::equal(rooms.level.diagnostics, faulty, {}, &Diagnostic::entity, &EntityId::value));
    EXPECT_EQ(rooms.ofRoom(0).name, "First");
}

TEST(ZonesInPlay, OutdoorsMultipliesThrustAndWindCarriesAShip) {
    LevelMaker maker;
    maker.room({Vec3(-8000), Vec3(8000)});
    maker.point("zone_info", Vec3(1), {{"outdoor", "1"}, {"wind", "0 0.5 0"}});
    World world({indexed(maker.compile())});
    const ActorId ship = world.spawn({.row = "Black Pyro"}).value();
    world.setControls(ship, {.forward = 1});
    runFor(world, 12);
    EXPECT_NEAR(world.find(ship)->velocity.x, 4 * 1.3 * 5200 / 90, 1e-6);
    EXPECT_NEAR(world.find(ship)->velocity.y, 4 * 16 * 0.5, 1e-6);
}

TEST(ZonesInPlay, AMissileRejectsATargetInAHiddenRoom) {
    for (const auto& [middle, reason] : {std::pair{32.0, "no line of sight"}, {160.0, "a room that cannot be seen"}}) {
        World world({indexed(roomsWithWindows({32, middle, 32}).compile())});
        const ActorId ship = world.spawn({.pose = {{40, 128, 128}}}).value();
        ASSERT_TRUE(world.spawn({ActorKind::Robot, "Drone", {middleOfRoom(3)}}));
        world.setControls(ship, {.fire = 1});
        world.setControls(ship, {});
        runFor(world, 3);
        const std::vector<Event> events = world.takeEvents();
        const auto miss = std::ranges::find(events, EventKind::Missed, &Event::kind);
        ASSERT_NE(miss, events.end());
        EXPECT_NE(miss->message.find(reason), std::string::npos) << miss->message;
    }
}

} // namespace
} // namespace trichord::test
