#include "core/authoring/brush_shape.h"
#include "core/authoring/surface_turns.h"
#include "core/authoring/texture_lock.h"
#include "core/entities/entity_edits.h"
#include "core/entities/links.h"
#include "core/entities/ranges.h"
#include "core/entities/shared_keys.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

TEST(EntityPlacing, ABoxRestsAgainstAnySurfaceWithinAUnit) {
    const Box box{{-16, -8, -24}, {12, 20, 32}};
    const Vec3 point(37.3, -90.1, 64);
    EXPECT_EQ(restingOrigin(box, point, {0, 0, 1}, 16), Vec3(32, -96, 88));
    for (int way = 0; way < 125; ++way) {
        const Vec3 direction(way % 5 - 2, way / 5 % 5 - 2, static_cast<int>(way / 25) - 2);
        if (direction == Vec3(0)) {
            continue;
        }
        const Vec3 normal = glm::normalize(direction);
        const Vec3 origin = restingOrigin(box, point, normal, 8);
        double gap = 1e9;
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 at = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
            gap = std::min(gap, glm::dot(origin + at - point, normal));
        }
        EXPECT_GT(gap, -1e-6);
        EXPECT_LT(gap, 1);
    }
}

TEST(EntityLinking, KeepsEarlierLinksAndMendsNoBrokenOneByAccident) {
    const EntityDefinitions definitions;
    LevelMaker maker;
    const EntityId relay = maker.point("trigger_relay", Vec3(0));
    const EntityId stray = maker.point("trigger_relay", Vec3(0), {{"target", "light1"}});
    const EntityId first = maker.point("light", Vec3(0));
    const EntityId second = maker.point("light", Vec3(0));
    for (const EntityId to : {first, second}) {
        must(linkEntities(maker.level, definitions, std::array{relay}, to));
    }
    EXPECT_EQ(entityLinks(maker.level, definitions), (std::vector<EntityLink>{{relay, first, "target", "light2"},
                                                                              {relay, second, "target", "light2"},
                                                                              {stray, {}, "target", "light1"}}));
    EXPECT_FALSE(linkEntities(maker.level, definitions, std::array{relay}, maker.world));
    EXPECT_EQ(likeliestTarget(maker.level, std::array{first, stray}), first);
}

TEST(SharedKeys, AreThoseOfEveryClassAndAnyThatIsSet) {
    LevelMaker maker;
    const std::array both{maker.point("light", Vec3(0), {{"light", "255 0 0 200"}, {"spawnflags", "64"}}),
                          maker.point("path_corner", Vec3(0), {{"wait", "3"}})};
    std::map<std::string, SharedKey> keys;
    for (const SharedKey& key : sharedKeys(maker.level, {}, both)) {
        keys[key.definition.field.name] = key;
    }
    EXPECT_FALSE(keys.contains("_falloff"));
    EXPECT_FALSE(keys.at("target").present);
    EXPECT_EQ(keys.at("origin").values.size(), 1U);
    EXPECT_EQ(keys.at("wait").values.size(), 2U);
    EXPECT_EQ(keys.at("light").values.front(), Value("255 0 0 200"));
    EXPECT_EQ(keys.at("spawnflags").definition.options, (std::vector<KeyOption>{{"64", "Flag 64"}}));
}

TEST(EntityFacing, FollowsQuakesThreeKeys) {
    EXPECT_EQ(facingOf({{{"angle", "90"}}}), Vec3(0, 1, 0));
    EXPECT_EQ(facingOf({{{"angle", "-2"}}}), Vec3(0, 0, -1));
    EXPECT_EQ(facingOf({{{"classname", "info_intermission"}, {"mangle", "90 0 0"}}}), Vec3(0, 0, -1));
    EXPECT_EQ(facingOf({{{"classname", "light"}, {"mangle", "90 0 0"}}}), Vec3(0, 1, 0));
    EXPECT_FALSE(facingOf({{{"classname", "light"}, {"angle", "40"}}}));
}

TEST(SurfaceTurns, GoTheSameWayOnEveryFaceInBothFormats) {
    for (const bool valve : {false, true}) {
        LevelMaker maker;
        const BrushId id = maker.box({Vec3(0), Vec3(64)});
        if (valve) {
            convertToValve(maker.level);
        }
        Level turned = maker.level;
        must(turnSurfacesAsSeen(turned, selectedFaces(turned, {.brushes = {id}}), 90));
        for (std::size_t face = 0; face < 6; ++face) {
            const BrushFace& before = maker.level.brushes.find(id)->faces[face];
            const Vec3 expected = glm::cross(planeOf(before).normal, mappingOf(before).uAxis);
            EXPECT_LT(glm::distance(mappingOf(turned.brushes.find(id)->faces[face]).uAxis, expected), 1e-9);
        }
    }
}

} // namespace
} // namespace trichord::test
