#include "core/authoring/builders.h"
#include "core/authoring/copying.h"
#include "core/authoring/drop_to_floor.h"
#include "core/authoring/handles.h"
#include "core/authoring/linked_groups.h"
#include "core/authoring/organise.h"
#include "core/authoring/reshape.h"
#include "core/authoring/selecting.h"
#include "core/authoring/surface_turns.h"
#include "core/authoring/surfaces.h"
#include "core/authoring/transform.h"
#include "core/authoring/tunnel.h"
#include "core/document/document.h"
#include "core/document/level_edits.h"
#include "core/entities/entity_edits.h"
#include "importers/map/map_clipboard.h"
#include "tests/core/authoring/authoring_test.h"

#include <random>

namespace trichord::test {
namespace {

/// Chooses operations and their arguments, sensible or not.
class RandomAuthor {
public:
    static constexpr int kOperations = 53;

    explicit RandomAuthor(unsigned seed) : m_random(seed) {}

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    Vec3 offset() { return Vec3{below(17) - 8, below(17) - 8, below(17) - 8} * (below(6) == 0 ? 3.3 : 16.0); }

    Result<> apply(int operation, Level& level, const PickIndex& index) {
        std::vector<BrushId> brushes;
        std::vector<EntityId> entities;
        level.brushes.forEach([&](BrushId id, const Brush&) { brushes.push_back(id); });
        level.entities.forEach([&](EntityId id, const Entity&) { entities.push_back(id); });
        if (operation == 0 || brushes.size() < 3) {
            const Vec3 corner = offset();
            return done(
                buildShape(any(builtInBuilders()), {{corner, corner + glm::abs(offset()) + 48.0}, below(3), below(4)})
                    .and_then([&](const auto& shape) { return addBrushes(level, shape, choice<CsgOperation>(2)); }));
        }
        const auto anyFace = [&] {
            const BrushId id = any(brushes);
            return FaceRef{id, static_cast<std::size_t>(below(level.brushes.find(id)->faces.size()))};
        };
        const FaceRef face = anyFace();
        const EntityId entity = any(entities);
        const Selection one{.brushes = {face.brush}};
        const Selection two{.brushes = {face.brush, any(brushes)}};
        Selection some = below(2) == 0 ? two : Selection{{entity}};
        addToSelection(some, EditScope().selectable(level, {.brush = face.brush}));
        some = withContents(level, some).brushes.size() > 12 ? one : some;
        const FaceRefs faces = selectedFaces(level, some);
        const auto handle = [&] { return std::vector{any(handlesOf(level, one, choice<HandleKind>(3)))}; };
        const auto transform = [&](const Affine& change) {
            return done(transformSelection(level, some, change, below(4) > 0));
        };
        const auto sizes = [](std::string_view) { return Vec2(64, 32); };
        const Vec3 middle = index.boundsOfObject({.brush = face.brush}).centre();
        const Vec3 v = offset();
        Diagnostics ignored;
        // clang-format off
        switch (operation) {
        case 1: return done(addEntity(level, "robot", v));
        case 2: return deleteSelection(level, some);
        case 3: return moveSelection(level, some, v);
        case 4: return transform(Affine::rotation(v, offset(), 15.0 * below(24)));
        case 5: return transform(Affine::scaling(v, offset() / 64.0));
        case 6: return transform(Affine::mirror(v, below(3)));
        case 7: return snapSelectionToGrid(level, some, 1 << below(6));
        case 8: return dropToFloor(level, one, index, {});
        case 9: return done(duplicateSelection(level, some));
        case 10: return done(duplicateLinked(level, some));
        case 11: return unlinkGroups(level, some);
        case 12: return setOperation(level, some, choice<CsgOperation>(2));
        case 13: return reorderSelection(level, some, choice<Reorder>(4));
        case 14: return reorderBefore(level, some, entity);
        case 15: return done(buildTunnel(level, {face}, {anyFace()}, {.sides = 4 + below(5)}));
        case 16: return pushFaces(level, coplanarFaces(level, some, face), v.x / 4);
        case 17: return done(extrudeFaces(level, {face}, v.x / 4));
        case 18: return done(clipSelection(level, some, {middle, v, offset()}, choice<ClipKeep>(3)));
        case 19: return done(hollowSelection(level, level.brushes.find(face.brush)->faces.size() > 12 ? Selection() : one, 4));
        case 20: return done(mergeConvex(level, below(2) == 0 ? two : Selection{.faces = {face, anyFace()}}));
        case 21: return done(intersectSelection(level, two));
        case 22: return done(subtractSelection(level, one, two.brushes));
        case 23: return done(moveHandles(level, some, handle(), v / 4.0));
        case 24: return removeHandles(level, one, handle());
        case 25: return addVertex(level, face.brush, v);
        case 26: return done(below(2) == 0 ? makeDetail(level, some) : makeBrushEntity(level, some, "func_door"));
        case 27: return moveToWorld(level, some);
        case 28: return moveToEntity(level, one, entity);
        case 29: return done(addLayer(level, "Layer"));
        case 30: return below(2) == 0 ? removeLayer(level, any(layersOf(level))) : shiftLayer(level, any(layersOf(level)), -1);
        case 31: return below(2) == 0 ? renameContainer(level, entity, "New") : setLayerFlag(level, entity, kLayerOmitted, true);
        case 32: return moveToContainer(level, some, entity);
        case 33: return done(groupSelection(level, some, "Group"));
        case 34: return done(ungroupSelection(level, some));
        case 35: return done(copyAsText(level, some).and_then([&](auto text) { return pasteText(level, text, {}, ignored); }));
        case 36: return placeSelection(level, some, v, offset(), 8);
        case 37: return below(2) == 0 ? applyTexture(level, faces, "old rock") : done(replaceTexture(level, "wall", "{grate"));
        case 38: return pasteSurface(level, faces, level.brushes.find(face.brush)->faces[face.face], choice<SurfacePaste>(3));
        case 39: return below(2) == 0 ? shiftSurfaces(level, faces, Vec2(v)) : slideSurfaces(level, faces, v);
        case 40: return below(2) == 0 ? scaleSurfaces(level, faces, Vec2(v) / 64.0) : flipSurfaces(level, faces, below(2));
        case 41: return below(2) == 0 ? rotateSurfaces(level, faces, v.x) : setSurfaceNumbers(level, faces, {{v.x}, {v.y}, v.z});
        case 42: return fitSurfaces(level, faces, sizes);
        case 43: return alignSurfaces(level, faces, sizes, choice<SurfaceEdge>(5));
        case 44: return resetSurfaces(level, faces, below(2) == 0);
        case 45: return transform(Affine::translation(v));
        case 46: return below(2) == 0 ? turnSurfacesAsSeen(level, faces, v.x) : setFaceTexture(level, face.brush, face.face, "sky1");
        case 47: return done(placeEntity(level, Entity{{{"classname", "light"}}}, v, below(2) == 0 ? entity : EntityId()));
        case 48: return done(makeEntityOfClass(level, some, {"trigger_once"}));
        case 49: return linkEntities(level, {}, std::array{entity}, any(entities));
        case 50: return below(2) == 0 ? deleteEntity(level, entity) : moveEntity(level, entity, v);
        case 51: return removeProperty(level, entity, below(2) == 0 ? "targetname" : "target");
        default: return below(4) == 0 ? (convertToValve(level), Result<>()) : setProperty(level, entity, "targetname", "t1");
        }
        // clang-format on
    }

private:
    template <typename T>
    static Result<> done(const Result<T>& result) {
        return result ? Result<>() : fail(result.error());
    }
    template <typename T>
    T any(const std::vector<T>& items) {
        return items[below(items.size())];
    }
    template <typename Enum>
    Enum choice(int count) {
        return static_cast<Enum>(below(count));
    }

    std::mt19937 m_random;
};

using EntityMeaning = std::pair<std::vector<Property>, std::vector<std::vector<BrushFace>>>;

std::vector<EntityMeaning> meaningOfLevel(const Level& level) {
    std::map<EntityId, EntityMeaning> byId;
    level.entities.forEach([&](EntityId id, const Entity& entity) { byId[id].first = entity.properties; });
    level.brushes.forEach([&](BrushId, const Brush& brush) { byId.at(brush.owner).second.push_back(brush.faces); });
    std::vector<EntityMeaning> meaning;
    meaning.reserve(byId.size());
    for (const auto& [id, entity] : byId) {
        meaning.push_back(entity);
    }
    return meaning;
}

void expectSoundStructure(const Level& level) {
    std::set<std::string> ids;
    level.entities.forEach([&](EntityId, const Entity& entity) {
        EXPECT_TRUE(entity.get("_tb_id").empty() || ids.emplace(entity.get("_tb_id")).second);
    });
    const Hierarchy fresh(level);
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        for (const char* key : {"_tb_group", "_tb_layer"}) {
            EXPECT_TRUE(entity.get(key).empty() || ids.contains(std::string(entity.get(key))));
        }
        EXPECT_EQ(hierarchyOf(level).brushesOf(id), fresh.brushesOf(id));
        EXPECT_TRUE(isContainer(entity) || entity.vector("origin") || fresh.brushCount(id) > 0) << entity.classname();
        for (const EntityId twin : fresh.twinsOf(id)) {
            EXPECT_EQ(withContents(level, {{twin}}).brushes.size(), withContents(level, {{id}}).brushes.size());
        }
    });
}

TEST(RandomEdits, KeepBrushesValidAndUndoRedoAndSaveExactly) {
    const char* asked = std::getenv("TRICHORD_EDIT_SEEDS");
    const auto seeds = static_cast<unsigned>(asked != nullptr ? std::atoi(asked) : 16);
    std::set<int> effective;
    // This one moves a linked group into its twin.
    std::set<unsigned> chosen{119};
    for (unsigned seed = 0; seed < seeds; ++seed) {
        chosen.insert(seed);
    }
    for (const unsigned seed : chosen) {
        LevelMaker maker;
        maker.room({Vec3(-128), Vec3(128)});
        if (seed % 2 == 1) {
            convertToValve(maker.level);
        }
        Document document({.level = reloaded(maker.level)});
        const auto saved = [&] { return must(formatMap(document.project().level)); };
        const std::string first = saved();
        PickIndex index;
        index.update(document.project().level);
        document.setListener([&](const ChangeSet& changes) {
            const Level& level = document.project().level;
            index.update(level);
            for (const BrushId id : changes.brushes) {
                if (const Brush* brush = level.brushes.find(id)) {
                    EXPECT_EQ(errorOf(checkBrush(*brush)), "no error");
                }
            }
        });
        RandomAuthor author(seed);
        for (int step = 0; step < 150 && !HasFailure(); ++step) {
            const int operation =
                author.below(5) == 0 ? std::array{0, 10, 33}[author.below(3)] : author.below(RandomAuthor::kOperations);
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step << ", operation " << operation);
            const Snapshot before = document.snapshot();
            std::ignore =
                document.edit("Edit", [&](Project& draft) { return author.apply(operation, draft.level, index); });
            if (document.snapshot() != before) {
                effective.insert(operation);
                expectSoundStructure(document.project().level);
            }
        }
        const Level result = document.project().level;
        const std::string last = saved();
        EXPECT_TRUE(meaningOfLevel(reloaded(result)) == meaningOfLevel(result)) << seed;
        EXPECT_TRUE(must(formatMap(reloaded(result))) == last) << seed;
        while (document.canUndo()) {
            document.undo();
        }
        EXPECT_TRUE(saved() == first) << seed;
        document.jumpTo(document.history().size());
        EXPECT_TRUE(saved() == last) << seed;

        PickIndex fresh;
        fresh.update(result);
        const PointerRay ray{author.offset(), glm::normalize(author.offset() + 0.5)};
        EXPECT_EQ(objectsAlong(index, {}, ray), objectsAlong(fresh, {}, ray));
        ASSERT_FALSE(HasFailure());
    }
    EXPECT_EQ(effective.size(), RandomAuthor::kOperations) << "some operation never changed anything";
}

} // namespace
} // namespace trichord::test
