#include "core/authoring/copying.h"
#include "core/authoring/organise.h"
#include "core/authoring/selecting.h"
#include "core/authoring/transform.h"
#include "core/document/document.h"
#include "core/document/level_edits.h"
#include "importers/map/map_clipboard.h"
#include "tests/core/authoring/authoring_test.h"

namespace trichord::test {
namespace {

/// Three cubes along X, 128 apart, and a light above the first.
class Organising : public testing::Test {
protected:
    const PickIndex& picks() {
        index.update(level);
        return index;
    }
    Selection group(const Selection& selection) { return {{must(groupSelection(level, selection, "Group"))}}; }

    Level level;
    Selection a = addBox(level, kCube);
    Selection b = addBox(level, {{128, 0, 0}, {192, 64, 64}});
    Selection c = addBox(level, {{256, 0, 0}, {320, 64, 64}});
    Selection light{{must(addEntity(level, "light", {32, 32, 100}))}};
    PointerRay ray{{-100, 32, 32}, {1, 0, 0}};
    EditScope scope;
    PickIndex index;
    Diagnostics warnings;
};

TEST_F(Organising, PicksInOrderAndWithinTheScope) {
    EXPECT_EQ(pickNearest(picks(), scope, ray)->point, Vec3(0, 32, 32));
    EXPECT_EQ(drillSelection(picks(), scope, ray, a, 1), b);
    EXPECT_EQ(drillSelection(picks(), scope, ray, a, -1), c);
    scope.hide(a);
    scope.lock(b);
    EXPECT_EQ(pickNearest(picks(), scope, ray)->distance, 356);
    EXPECT_EQ(selectAll(level, scope), joined(c, light));
    must(moveSelection(level, c, {0, 100, 0}));
    EXPECT_FALSE(pickNearest(picks(), scope, ray));
    scope = {};
    EXPECT_EQ(invertSelection(level, scope, joined(a, b)), joined(c, light));
    EXPECT_EQ(selectByClass(level, scope, "LIGHT"), light);
    EXPECT_EQ(selectFacesByTexture(level, scope, "wall").faces.size(), 18);
    scope.isolate(level, b);
    EXPECT_EQ(selectAll(level, scope), b);
}

TEST_F(Organising, PicksTheWallsThatCarvingLeaves) {
    const Selection notch = addBox(level, {{-16, 16, 16}, {40, 48, 48}}, CsgOperation::Subtract);
    const std::optional<ObjectHit> hit = pickNearest(picks(), scope, ray);
    EXPECT_TRUE(isSelected(notch, hit->object));
    EXPECT_EQ(hit->point.x, 40);
    EXPECT_EQ(hit->normal, Vec3(-1, 0, 0));
    must(transformSelection(level, notch, Affine::scaling(Vec3(0), {2, 1, 1})));
    EXPECT_TRUE(isSelected(b, pickNearest(picks(), scope, ray)->object));
}

TEST_F(Organising, MarqueesTakeGroupsWholeUntilOpened) {
    const std::vector<Plane> region = marqueeOfBox({150, 64, 0}, {0, 0, 0}, 2);
    EXPECT_EQ(selectInRegion(picks(), scope, region, Enclosure::Touching), joined(joined(a, b), light));
    const Selection pair = group(joined(a, b));
    EXPECT_EQ(selectInRegion(picks(), scope, region, Enclosure::Touching), joined(pair, light));
    EXPECT_EQ(selectInRegion(picks(), scope, region, Enclosure::Inside), light);
    const auto through = [](double x, double y) { return PointerRay{{288, 32, 400}, glm::normalize(Vec3(x, y, -4))}; };
    EXPECT_EQ(selectInRegion(picks(), scope,
                             marqueeOfRays({through(1, 1), through(1, -1), through(-1, -1), through(-1, 1)}),
                             Enclosure::Inside),
              c);
    const Selection bridge = addBox(level, {{192, 0, 0}, {256, 8, 8}});
    EXPECT_EQ(selectByBrushes(picks(), scope, bridge, Enclosure::Touching), joined(pair, c));
    scope.openGroup = *pair.entities.begin();
    EXPECT_EQ(selectAll(level, scope), joined(a, b));
}

TEST_F(Organising, GroupsAndLayersCarryTheirMembers) {
    const EntityId layer = must(addLayer(level, "Props"));
    const Selection outer = group(joined(group(joined(a, light)), b));
    must(moveToContainer(level, outer, layer));
    EXPECT_CONTAINS(errorOf(moveToContainer(level, outer, firstBrush(level, a).owner)), "inside itself");
    must(moveSelection(level, outer, {0, 0, 16}));
    EXPECT_EQ(selectionBounds(level, light).centre().z, 116);
    must(setLayerFlag(level, layer, kLayerHidden, true));
    EXPECT_EQ(selectAll(level, scope), c);
    Level bare = level;
    must(deleteSelection(bare, light));
    EXPECT_TRUE(compilesSolidAt(bare, Vec3(32)));
    must(setLayerFlag(bare, layer, kLayerOmitted, true));
    EXPECT_FALSE(compilesSolidAt(reloaded(bare), Vec3(32)));

    must(removeLayer(level, layer));
    const Selection freed = must(ungroupSelection(level, outer));
    EXPECT_EQ(selectAll(level, scope), joined(freed, c));
    must(deleteSelection(level, freed));
    EXPECT_EQ(level.entities.size(), 1);
    EXPECT_EQ(level.brushes.size(), 1);
}

TEST_F(Organising, LinkedGroupsFollowOneAnother) {
    const Selection first = group(joined(a, light));
    const Selection twin = must(duplicateLinked(level, first));
    const EntityId twinLight = hierarchyOf(level).membersOf(*twin.entities.begin()).front();
    must(setProperty(level, twinLight, "_tb_protected_properties", "light"));
    Document document({.level = level});
    const auto edit = [&](const auto& change) {
        must(document.edit("Edit", [&](Project& draft) { return change(draft.level).map([](const auto&...) {}); }));
        level = document.project().level;
    };
    edit([&](Level& draft) { return transformSelection(draft, twin, Affine::rotation({0, 256, 0}, {0, 0, 1}, 90)); });
    EXPECT_EQ(level.entities.find(*twin.entities.begin())->get(kGroupTransformation),
              "0 -1 0 256 1 0 0 256 0 0 1 0 0 0 0 1");
    EXPECT_EQ(selectionBounds(level, a), kCube);
    edit([&](Level& draft) { return moveSelection(draft, a, {16, 0, 0}); });
    EXPECT_EQ(shapeOf(firstBrush(level, twin)).bounds, Box({192, 272, 0}, {256, 336, 64}));
    edit([&](Level& draft) { return setProperty(draft, *light.entities.begin(), "light", "500"); });
    edit([&](Level& draft) { return setProperty(draft, *light.entities.begin(), "wait", "2"); });
    EXPECT_EQ(level.entities.find(twinLight)->get("light"), "");
    EXPECT_EQ(level.entities.find(twinLight)->get("wait"), "2");
    edit([&](Level& draft) { return deleteSelection(draft, light); });
    EXPECT_EQ(level.entities.find(twinLight), nullptr);

    // One move in the world is two different edits in the twins' own frames.
    const Selection insides{.brushes = withContents(level, joined(first, twin)).brushes};
    edit([&](Level& draft) { return moveSelection(draft, insides, {16, 0, 0}); });
    EXPECT_TRUE(hierarchyOf(level).twinsOf(*first.entities.begin()).empty());
    document.jumpTo(1);
    EXPECT_EQ(document.history().size(), 6);
    EXPECT_EQ(selectionBounds(document.project().level, a), kCube);
}

TEST(LinkedGroups, OfARealMapAreWhereTheirTransformationsSay) {
    REQUIRE_SHARED_FILES();
    Diagnostics ignored;
    Document document(
        {.level = must(readMap(sharedDir() / "data/maps/librequake/lq1/maps/src/e1/lq_e1m1.map", ignored))});
    const Level start = document.project().level;
    int tried = 0;
    start.entities.forEach([&](EntityId id, const Entity&) {
        const std::vector<EntityId> twins = hierarchyOf(start).twinsOf(id);
        if (twins.empty() || twins.front() < id || hierarchyOf(start).brushCount(id) == 0) {
            return;
        }
        const BrushId brush = hierarchyOf(start).brushesOf(id).front();
        must(document.edit("Paint", [&](Project& draft) { return setFaceTexture(draft.level, brush, 0, "painted"); }));
        for (const EntityId twin : twins) {
            const Box now = selectionBounds(document.project().level, {{twin}});
            const Box then = selectionBounds(start, {{twin}});
            EXPECT_LT(glm::distance(now.min, then.min) + glm::distance(now.max, then.max), 0.01);
            EXPECT_EQ(firstBrush(document.project().level, {{twin}}).faces[0].texture, "painted");
            ++tried;
        }
        document.undo();
    });
    EXPECT_GT(tried, 0);
}

TEST_F(Organising, PastedCopiesGetNamesAndOrdersOfTheirOwn) {
    const EntityId door = must(makeBrushEntity(level, b, "func_door"));
    must(setProperty(level, door, "targetname", "gate1"));
    must(setProperty(level, *light.entities.begin(), "target", "gate1"));
    const std::string text = must(copyAsText(level, group(joined(joined(a, b), light))));
    addBox(level, {Vec3(-64), Vec3(512)}, CsgOperation::Subtract);
    const Selection pasted = must(pasteText(level, text, {}, warnings));
    ASSERT_EQ(pasted.entities.size(), 1);
    EXPECT_EQ(volumeOf(level, pasted), 2 * volumeOf(level, a));
    std::string names;
    for (const EntityId id : withContents(level, pasted).entities) {
        names.append(level.entities.find(id)->get("target")).append(level.entities.find(id)->get("targetname"));
    }
    EXPECT_EQ(names, "gate2gate2");
    must(deleteSelection(level, selectByClass(level, scope, "light")));
    EXPECT_TRUE(compilesSolidAt(level, Vec3(32)));
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Organising, PastesBareBrushesAndNamesTheBrokenOnes) {
    const std::string faces = "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a [ 0 -1 0 4 ] [ 0 0 -1 0 ] 0 2 1\r\n"
                              "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1\r\n"
                              "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\r\n";
    const std::string whole =
        "{\r\n" + faces + "( 6 0 0 ) ( 0 0 6 ) ( 0 6 0 ) a [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\r\n}\r\n";
    const Selection pasted = must(pasteText(
        level, "// brush 0\r\n" + whole + "{\r\n" + faces + "}\r\n{\r\n( 1 2 )\r\n}\r\n" + whole, {}, warnings));
    EXPECT_NEAR(volumeOf(level, pasted), 72, 1e-9);
    const TextureProjection& projection = firstBrush(level, pasted).faces[0].projection;
    EXPECT_FALSE(projection.axes);
    EXPECT_EQ(textureMapping(projection, {-1, 0, 0}).texel({0, 2, 3}), Vec2(3, -3));
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_EQ(warnings[0].place.line, 14);
    EXPECT_EQ(warnings[1].place.line, 8);
    EXPECT_CONTAINS(errorOf(pasteText(level, "hello", {}, warnings)), "no brush or entity");
}

TEST_F(Organising, APrefabStandsWhereItIsPlaced) {
    TempDir folder;
    const auto path = folder.path() / "prefabs" / "Pair.map";
    must(savePrefab(level, joined(a, b), path));
    const Selection placed = must(placePrefab(level, path, {{1000, 2000, 50}, {0, 0, 1}, 8}, warnings));
    EXPECT_EQ(selectionBounds(level, placed), Box({904, 1968, 50}, {1096, 2032, 114}));
    EXPECT_EQ(level.entities.find(*placed.entities.begin())->get("_tb_name"), "Pair");
}

} // namespace
} // namespace trichord::test
