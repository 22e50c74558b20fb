#include "core/authoring/drop_to_floor.h"
#include "core/authoring/surfaces.h"
#include "core/authoring/texture_lock.h"
#include "core/authoring/transform.h"
#include "core/base/files.h"
#include "core/document/document.h"
#include "core/document/level_edits.h"
#include "tests/core/authoring/authoring_test.h"

namespace trichord::test {
namespace {

/// Whether the level is in Valve 220.
class BothFormats : public testing::TestWithParam<bool> {
protected:
    BothFormats() {
        must(setSurfaceNumbers(level, selectedFaces(level, cube), {{3, 5}, {0.5, 2}, 90}));
        if (GetParam()) {
            convertToValve(level);
        }
    }

    [[nodiscard]] Vec2 texelAt(const FaceRef& ref, const Vec3& point) const {
        return mappingOf(level.brushes.find(ref.brush)->faces[ref.face]).texel(point);
    }

    Level level;
    Selection cube = addBox(level, kCube);
    FaceRef top = faceTowards(level, *cube.brushes.begin(), {0, 0, 1});
};

#define EXPECT_TEXEL(actual, u, v) EXPECT_LT(glm::distance(actual, Vec2(u, v)), 1e-5)

TEST_P(BothFormats, TexturesStayLockedThroughASave) {
    const Vec3 pivot{8, -24, 40};
    for (const Affine& change : {Affine::translation({3, 0.5, -7}), Affine::rotation(pivot, {1, 0, 0}, 90),
                                 Affine::rotation(pivot, {0, 0, 1}, 30), Affine::mirror(pivot, 1),
                                 Affine::scaling(pivot, {2, 0.5, -3}), Affine::rotation(pivot, {1, 2, 3}, 50)}) {
        Level draft = level;
        const std::size_t slipped = must(transformSelection(draft, cube, change)).slippedFaces;
        EXPECT_NEAR(volumeOf(draft, cube), 64 * 64 * 64 * std::abs(change.determinant()), 1e-3);
        const Brush after = firstBrush(reloaded(draft), cube);
        std::size_t wrong = 0;
        for (std::size_t face = 0; face < 6; ++face) {
            const auto moved = [&](const Vec3& corner) {
                return glm::distance(mappingOf(after.faces[face]).texel(change.point(corner)),
                                     texelAt({top.brush, face}, corner)) > 1e-4;
            };
            wrong += std::ranges::any_of(shapeOf(firstBrush(level, cube)).polygons[face], moved) ? 1 : 0;
            EXPECT_EQ(after.faces[face].projection.axes.has_value(), GetParam());
        }
        EXPECT_EQ(wrong, slipped);
        // Only a turn about a slanting axis shears a Standard face.
        EXPECT_EQ(slipped > 0, !GetParam() && change.columns[0].z != 0);
    }
}

TEST_P(BothFormats, RepeatedEditsDoNotDrift) {
    const Brush before = firstBrush(level, cube);
    for (int step = 0; step < 240; ++step) {
        must(transformSelection(level, cube, Affine::rotation({100, 3, 0}, {0, 0, 1}, 15)));
    }
    for (const double factor : {0.1, 7.0, 10.0 / 7}) {
        must(transformSelection(level, cube, Affine::scaling({1, 2, 3}, Vec3(factor))));
    }
    for (std::size_t face = 0; face < 6; ++face) {
        const BrushFace& now = firstBrush(level, cube).faces[face];
        EXPECT_EQ(planeOf(now), planeOf(before.faces[face]));
        EXPECT_EQ(now.points[0], glm::round(now.points[0]));
        EXPECT_LT(
            glm::distance(mappingOf(now).texel(now.points[0]), mappingOf(before.faces[face]).texel(now.points[0])),
            1e-5);
    }
    must(moveSelection(level, cube, {1e-4, 3, 0}));
    must(snapSelectionToGrid(level, cube, 16));
    EXPECT_EQ(selectionBounds(level, cube), kCube);
}

TEST_P(BothFormats, SurfacesFitAlignTurnAndWrap) {
    const auto sizes = [](std::string_view name) { return name == "wall" ? Vec2(32, 128) : Vec2(0); };
    must(resetSurfaces(level, {top}));
    must(fitSurfaces(level, {top}, sizes, {3, 1}));
    EXPECT_TEXEL(texelAt(top, {0, 64, 64}), 0, 0);
    EXPECT_TEXEL(texelAt(top, {64, 0, 64}), 96, 128);
    must(alignSurfaces(level, {top}, sizes, SurfaceEdge::Right));
    EXPECT_TEXEL(texelAt(top, {64, 0, 64}), 32, 128);
    must(resetSurfaces(level, {top}));
    must(alignSurfaces(level, {top}, sizes, SurfaceEdge::Centre));
    must(rotateSurfaces(level, {top}, 90));
    must(scaleSurfaces(level, {top}, {2, 1}));
    must(flipSurfaces(level, {top}, 0));
    must(shiftSurfaces(level, {top}, {1, 2}));
    EXPECT_TEXEL(texelAt(top, {32, 32, 64}), 17, 66);
    EXPECT_TEXEL(texelAt(top, {42, 40, 64}), 13, 76);
    must(slideSurfaces(level, {top}, {10, 8, 0}));
    EXPECT_TEXEL(texelAt(top, {42, 40, 64}), 17, 66);

    const FaceRef side = faceTowards(level, top.brush, {1, 0, 0});
    must(pasteSurface(level, {side}, firstBrush(level, cube).faces[top.face], SurfacePaste::Wrapped));
    EXPECT_LT(glm::distance(texelAt(side, {64, 9, 54}), texelAt(top, {74, 9, 64})), 1e-5);

    must(applyTexture(level, {top}, "Lost"));
    EXPECT_CONTAINS(errorOf(fitSurfaces(level, {top}, sizes)), "Lost");
    EXPECT_EQ(must(replaceTexture(level, "WALL", "rock")), 5);
    EXPECT_EQ(texturesInUse(level), (std::map<std::string, std::size_t>{{"lost", 1}, {"rock", 5}}));
}

INSTANTIATE_TEST_SUITE_P(Faces, BothFormats, testing::Bool());

TEST(Transforms, TurnEntitiesByTheirOwnConventions) {
    LevelMaker maker;
    const EntityId start = maker.point("info_player_start", {64, 0, 0});
    const EntityId spot = maker.point("light", Vec3(0), {{"angle", "40"}, {"mangle", "10 -45 0"}});
    const EntityId model = maker.point("misc_model", Vec3(0), {{"angles", "20 30 40"}});
    const EntityId door = maker.entity("func_door", {{"angle", "-1"}});
    const Selection all{{start, spot, model}, {maker.box(kCube, "wall", door)}};
    const auto key = [&](EntityId id, const char* name) { return maker.level.entities.find(id)->get(name); };
    must(transformSelection(maker.level, all, Affine::rotation(Vec3(0), {0, 0, 1}, 90)));
    EXPECT_EQ(key(start, "origin"), "0 64 0");
    EXPECT_EQ(key(start, "angle"), "90");
    EXPECT_EQ(key(spot, "angle"), "40");
    EXPECT_EQ(key(spot, "mangle"), "100 -45 0");
    EXPECT_EQ(key(model, "angles"), "20 120 40");
    must(transformSelection(maker.level, all, Affine::mirror(Vec3(0), 2)));
    EXPECT_EQ(key(door, "angle"), "-2");
    EXPECT_EQ(key(spot, "mangle").substr(0, 6), "100 45");
}

TEST(Transforms, DropOntoWhateverIsFirstBelow) {
    Level level = LevelMaker({{"_background", "solid"}}).level;
    addBox(level, {{-256, -256, 0}, {256, 256, 512}}, CsgOperation::Subtract);
    addBox(level, {{-256, 20, 0}, {256, 24, 40}});
    const Selection plank = addBox(level, {{100, -64, 200}, {108, 200, 208}});
    const Selection start{{must(addEntity(level, "info_player_start", {-240, -100, 300}))}};
    PickIndex index;
    index.update(level);
    must(dropToFloor(level, plank, index, {}));
    must(dropToFloor(level, start, index, {}));
    EXPECT_EQ(selectionBounds(level, plank).min.z, 40);
    EXPECT_EQ(selectionBounds(level, start).min.z, 0);
}

TEST(Gizmos, FollowThePointer) {
    const PointerRay down{{30, 40, 100}, {0, 0, -1}};
    EXPECT_EQ(positionOnAxis(down, {10, 0, 0}, {1, 0, 0}), 20);
    EXPECT_FALSE(positionOnAxis(down, Vec3(0), {0, 0, 1}));
    EXPECT_EQ(pointOnPlane(down, axialPlane(2, 1, 8)), Vec3(30, 40, 8));
    EXPECT_NEAR(*turnOnRing(down, {{-40, 30, 9}, {0, 0, -1}}, Vec3(0), {0, 0, 1}), 90, 1e-9);
    EXPECT_NEAR(missOfRing(down, Vec3(0), {0, 0, 1}, 45), 5, 0.1);
    EXPECT_NEAR(missOfSegment(down, Vec3(0), {100, 0, 0}), 40, 1e-9);
    EXPECT_EQ(steppedGrid(16, -2), 4);
    EXPECT_EQ(snapMove({Vec3(3), Vec3(19)}, {12, 0, 1}, 16), Vec3(13, 0, 0));
    EXPECT_EQ(snapPush(axialPlane(0, -1, 3), 10, 16), 3);
    EXPECT_EQ(draggedBox({30, 1, 16}, {-1, 2, 16}, 16), Box({-16, 0, 16}, {32, 16, 32}));
}

TEST(Transforms, MovingOneBrushOfARealMapChangesOnlyItsLines) {
    REQUIRE_SHARED_FILES();
    for (const char* name : {"id-gpl/e1m1.map", "librequake/lq1/maps/src/e0/lq_e0m2.map"}) {
        const std::string bytes = must(readFile(sharedDir() / "data/maps" / name));
        Diagnostics ignored;
        Document document({.level = must(parseMap(bytes, name, ignored))});
        const Level start = document.project().level;
        const std::vector<BrushId> brushes = hierarchyOf(start).brushesOf(start.worldspawn());
        // A move, and the gizmos' changes with and without texture lock.
        const std::array<std::function<void(Level&, const Selection&)>, 4> moves{
            [](Level& level, const Selection& one) {
                must(moveSelection(level, one, {16, 0, 8}));
            },
            [](Level& level, const Selection& one) {
                must(transformSelection(level, one, Affine::translation({3, 0, 8})));
            },
            [](Level& level, const Selection& one) {
                must(transformSelection(level, one, Affine::rotation({}, {0, 0, 1}, 15)));
            },
            [](Level& level, const Selection& one) {
                must(transformSelection(level, one, Affine::mirror({1, 0, 0}, 0), false));
            }};
        for (std::size_t index = 0; index < moves.size(); ++index) {
            const BrushId id = brushes[index * (brushes.size() - 1) / (moves.size() - 1)];
            must(document.edit("Move", [&](Project& draft) {
                moves[index](draft.level, {.brushes = {id}});
                return Result<>();
            }));
            const std::string saved = must(formatMap(document.project().level));
            const SourceText& source = start.brushes.find(id)->source;
            const std::size_t from = source.text.data() - source.file->data();
            EXPECT_TRUE(saved != bytes);
            EXPECT_TRUE(saved.starts_with(bytes.substr(0, from + source.text.find('{'))));
            EXPECT_TRUE(saved.ends_with(bytes.substr(from + source.text.size())));
            EXPECT_EQ(std::ranges::count(saved, '\n'), std::ranges::count(bytes, '\n'));
            document.undo();
        }
    }
}

} // namespace
} // namespace trichord::test
