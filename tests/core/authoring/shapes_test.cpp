#include "core/authoring/builders.h"
#include "core/authoring/handles.h"
#include "core/authoring/organise.h"
#include "core/authoring/reshape.h"
#include "core/authoring/transform.h"
#include "core/authoring/tunnel.h"
#include "core/document/level_edits.h"
#include "tests/core/authoring/authoring_test.h"

#include <numbers>

namespace trichord::test {
namespace {

constexpr double kCubeVolume = 64 * 64 * 64;

Result<std::vector<Brush>> builtShape(std::string_view name, const ShapeRequest& request) {
    return buildShape(*std::ranges::find(builtInBuilders(), name, &BrushBuilder::name), request);
}

TEST(Builders, HaveTheVolumesOfTheirFormulas) {
    const auto volume = [](std::string_view name, ValueRecord parameters) {
        Level level;
        const ShapeRequest request{.box = kCube, .parameters = std::move(parameters), .wholeUnits = false};
        return volumeOf(level, must(addBrushes(level, must(builtShape(name, request)), CsgOperation::Add)));
    };
    const double octagon = 2 * (std::numbers::sqrt2 - 1);
    EXPECT_NEAR(volume("box", {}), kCubeVolume, 1e-6);
    EXPECT_NEAR(volume("wedge", {}), kCubeVolume / 2, 1e-6);
    EXPECT_NEAR(volume("cylinder", {}), kCubeVolume * octagon, 1e-3);
    EXPECT_NEAR(volume("cylinder", {{"wall", 16}}), kCubeVolume * octagon * 0.75, 1e-3);
    EXPECT_NEAR(volume("cone", {}), kCubeVolume * octagon / 3, 1e-3);
    EXPECT_NEAR(volume("sphere", {{"sides", 32}, {"bands", 16}}) / kCubeVolume, std::numbers::pi / 6, 0.005);
    EXPECT_NEAR(volume("stairs", {}), kCubeVolume * 10 / 16, 1e-6);
    EXPECT_NEAR(volume("arch", {}), 64 * 4 * std::sin(std::numbers::pi / 8) * (32 * 64 - 16 * 48), 1e-3);
    EXPECT_NEAR(volume("arch", {{"square_outside", true}, {"segments", 2}}), kCubeVolume - 64 * 16 * 48, 1e-3);
    EXPECT_NEAR(volume("spiral_stairs", {}), 4 * 16 * (32 * 32 - 8 * 8) / 2.0, 1e-3);
    EXPECT_CONTAINS(errorOf(builtShape("cone", {.box = kCube, .parameters = {{"sides", 2}}})), "sides");
    EXPECT_CONTAINS(errorOf(builtShape("box", {.box = kCube, .parameters = {{"sides", 4}}})), "no parameter");
}

TEST(Builders, FillTheirBoxAboutAnyAxisWithWholePoints) {
    const Box box{{-96, 32, 16}, {160, 224, 144}};
    for (const BrushBuilder& builder : builtInBuilders()) {
        for (int pose = 0; pose < 6; ++pose) {
            Box bounds;
            for (const Brush& brush : must(buildShape(builder, {box, pose / 2, pose % 4}))) {
                must(checkBrush(brush));
                bounds.add(shapeOf(brush).bounds);
                for (const BrushFace& face : brush.faces) {
                    EXPECT_TRUE(std::ranges::all_of(face.points, [](const Vec3& p) { return glm::round(p) == p; }));
                }
            }
            EXPECT_EQ(bounds, box) << builder.name << pose;
        }
    }
}

TEST(CsgOrder, TheLastBrushDecidesAndAPlainMapStaysPlain) {
    Level level;
    const Selection block = addBox(level, {Vec3(-256), Vec3(256)});
    EXPECT_EQ(level.entities.size(), 1);
    const Selection room = addBox(level, {Vec3(-128), Vec3(128)}, CsgOperation::Subtract);
    const Selection pillar = addBox(level, kCube);
    const Vec3 inPillar{32};
    EXPECT_TRUE(compilesSolidAt(level, inPillar));
    must(reorderSelection(level, pillar, Reorder::Earlier));
    EXPECT_FALSE(compilesSolidAt(level, inPillar));
    must(reorderSelection(level, room, Reorder::First));
    EXPECT_TRUE(compilesSolidAt(level, Vec3(-32)));
    must(reorderSelection(level, room, Reorder::Last));
    must(reorderBefore(level, room, firstBrush(level, pillar).owner));
    EXPECT_FALSE(compilesSolidAt(level, Vec3(-32)));
    must(makeDetail(level, pillar));
    EXPECT_TRUE(compilesSolidAt(reloaded(level), inPillar));
    must(makeBrushEntity(level, pillar, "func_door"));
    EXPECT_FALSE(compilesSolidAt(level, inPillar));
    EXPECT_CONTAINS(errorOf(setOperation(level, pillar, CsgOperation::Subtract)), "func_door");
    must(moveToWorld(level, pillar));
    EXPECT_TRUE(compilesSolidAt(level, inPillar));
    must(setOperation(level, room, CsgOperation::Add));
    EXPECT_EQ(firstBrush(level, room).owner, firstBrush(level, block).owner);
}

TEST(Tunnel, JoinsSubtractiveRooms) {
    Level level = LevelMaker({{"_background", "solid"}}).level;
    const BrushId a = *addBox(level, {Vec3(0), Vec3(256)}, CsgOperation::Subtract).brushes.begin();
    const BrushId b = *addBox(level, {{512, 64, 0}, {768, 320, 256}}, CsgOperation::Subtract).brushes.begin();
    EXPECT_CONTAINS(
        errorOf(buildTunnel(level, {faceTowards(level, a, {-1, 0, 0})}, {faceTowards(level, b, {-1, 0, 0})})),
        "towards each other");
    const Selection bore =
        must(buildTunnel(level, {faceTowards(level, a, {1, 0, 0})}, {faceTowards(level, b, {-1, 0, 0})}));
    EXPECT_NEAR(volumeOf(level, bore), 256 * 128 * 128, 1e-6);
    EXPECT_FALSE(compilesSolidAt(level, {384, 160, 128}));
    EXPECT_TRUE(compilesSolidAt(level, {384, 90, 128}));
}

TEST(Tunnel, PiercesAdditiveWallsAndStaysSealed) {
    // Rooms that share a wall, face each other across a gap, and lie round a corner; picked from inside and outside.
    for (const auto& [corner, wall] :
         {std::pair{Vec3(288, 0, 0), 0}, {Vec3(600, 300, 64), 0}, {Vec3(512, 512, 0), 2}}) {
        for (const double side : {1.0, -1.0}) {
            LevelMaker maker;
            const BrushId a = maker.room({Vec3(0), Vec3(256)})[1];
            const BrushId b = maker.room({corner, corner + 256.0})[wall];
            maker.point("info_player_start", Vec3(128));
            const Vec3 onward = wall == 0 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
            must(buildTunnel(maker.level, {faceTowards(maker.level, a, {-side, 0, 0})},
                             {faceTowards(maker.level, b, onward * side)}, {.sides = side > 0 ? 4 : 8}));
            EXPECT_EQ(maker.compile().verdict, Verdict::Sealed);
            // The far room has no entity, so it would be filled if the tunnel did not reach it.
            EXPECT_FALSE(compilesSolidAt(maker.level, corner + 128.0));
        }
    }
}

class Reshaping : public testing::Test {
protected:
    Level level;
    Selection cube = addBox(level, kCube);
    BrushId id = *cube.brushes.begin();
    FaceRef top = faceTowards(level, id, {0, 0, 1});
};

TEST_F(Reshaping, PushesAndExtrudes) {
    must(pushFaces(level, {top}, 64));
    EXPECT_NEAR(volumeOf(level, cube), 2 * kCubeVolume, 1e-6);
    EXPECT_CONTAINS(errorOf(pushFaces(level, {top}, -128)), "cannot go that far");
    EXPECT_EQ(selectionBounds(level, must(extrudeFaces(level, {top}, 16))), Box({0, 0, 128}, {64, 64, 144}));
    EXPECT_EQ(selectionBounds(level, must(extrudeFaces(level, {top}, -64))), Box({0, 0, 64}, {64, 64, 128}));
    EXPECT_EQ(selectionBounds(level, cube), kCube);
}

TEST_F(Reshaping, ClipsAndMergesBack) {
    const PlanePoints plane = must(clipPlane(std::array{Vec3(0, 0, 64), Vec3(64, 32, 64)}, {0, 0, -1}));
    for (const auto& [keep, share] : {std::pair{ClipKeep::Front, 0.75}, {ClipKeep::Back, 0.25}}) {
        Level draft = level;
        EXPECT_NEAR(volumeOf(draft, must(clipSelection(draft, cube, plane, keep))), share * kCubeVolume, 1e-6);
    }
    const Selection halves = must(clipSelection(level, cube, plane, ClipKeep::Both));
    EXPECT_EQ(halves.brushes.size(), 2);
    EXPECT_NEAR(volumeOf(level, must(mergeConvex(level, halves))), kCubeVolume, 1e-6);
    EXPECT_EQ(firstBrush(level, cube).faces.size(), 6);
    EXPECT_EQ(level.brushes.size(), 1);
}

TEST_F(Reshaping, HollowsIntersectsAndSubtracts) {
    Level draft = level;
    EXPECT_NEAR(volumeOf(draft, must(hollowSelection(draft, cube, 8))), kCubeVolume - 48 * 48 * 48, 1e-6);
    EXPECT_EQ(draft.brushes.size(), 6);
    EXPECT_CONTAINS(errorOf(hollowSelection(level, cube, 32)), "too small");
    const Selection other = addBox(level, {Vec3(32), Vec3(128)});
    draft = level;
    EXPECT_NEAR(volumeOf(draft, must(intersectSelection(draft, joined(cube, other)))), kCubeVolume / 8, 1e-6);
    EXPECT_NEAR(volumeOf(level, must(subtractSelection(level, other, cube.brushes))), kCubeVolume * 7 / 8, 1e-6);
    EXPECT_EQ(level.brushes.size(), 3);
}

TEST_F(Reshaping, HandlesKeepTheBrushConvex) {
    EXPECT_EQ(handlesOf(level, cube, HandleKind::Edge).size(), 12);
    const std::vector<ShapeHandle> corners = handlesOf(level, cube, HandleKind::Vertex);
    const std::vector corner{
        corners[*handleUnder(corners, {{63, 63, 500}, {0, 0, -1}}, [](const Vec3&) { return 4.0; })]};
    EXPECT_EQ(corner[0].position(), Vec3(64));
    EXPECT_CONTAINS(errorOf(moveHandles(level, cube, corner, Vec3(-48))), "convex");
    Level draft = level;
    must(moveHandles(draft, cube, corner, {0, 0, -64}));
    EXPECT_NEAR(volumeOf(draft, cube), kCubeVolume * 5 / 6, 1e-6);
    EXPECT_EQ(shapeOf(firstBrush(draft, cube)).vertices.size(), 7);

    draft = level;
    must(moveHandles(draft, cube, std::vector{ShapeHandle{{Vec3(64), Vec3(64, 0, 64)}}}, {0, 0, -64}));
    EXPECT_NEAR(volumeOf(draft, cube), kCubeVolume / 2, 1e-6);
    const std::vector lid{ShapeHandle{shapeOf(firstBrush(level, cube)).polygons[top.face]}};
    EXPECT_CONTAINS(errorOf(moveHandles(level, cube, lid, {8, 0, -64})), "flat");
    must(addVertex(level, id, {32, 32, 112}));
    EXPECT_NEAR(volumeOf(level, cube), kCubeVolume * 1.25, 1e-6);
    must(removeHandles(level, cube, std::vector{ShapeHandle{{Vec3(32, 32, 112)}}}));
    must(moveHandles(level, cube, lid, {40, 8, 0}));
    EXPECT_NEAR(volumeOf(level, cube), kCubeVolume, 1e-6);
}

} // namespace
} // namespace trichord::test
