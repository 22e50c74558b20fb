#include "core/base/text.h"
#include "core/compile/compile.h"
#include "importers/map/map_reader.h"
#include "tests/core/sim/sim_support.h"
#include "tests/support/files.h"

#include <set>
#include <unordered_map>

namespace trichord::test {
namespace {

/// Measures the distance to a map's fixed brushes. It shares no code with the simulation's collision, and sees nothing
/// that the compiler made.
class SourceWalls {
public:
    static constexpr double kReach = 40;

    explicit SourceWalls(const Level& level) {
        level.brushes.forEach([&](BrushId, const Brush& brush) {
            const Entity& owner = *level.entities.find(brush.owner);
            if (isWall(owner.classname(), brush) && !isOmitted(level, owner)) {
                add(brush);
            }
        });
    }

    /// At most `kReach`, and 0 inside a brush.
    [[nodiscard]] double clearance(const Vec3& point) const {
        double least = kReach;
        const auto cell = m_cells.find(keyOf(cellOf(point)));
        for (std::size_t at = 0; cell != m_cells.end() && at < cell->second.size(); ++at) {
            const Solid& solid = m_solids[cell->second[at]];
            if (solid.bounds.grown(least).contains(point)) {
                least = std::min(least, distanceTo(solid, point));
            }
        }
        return least;
    }

private:
    struct Solid {
        Box bounds;
        std::vector<std::pair<Plane, std::vector<Vec3>>> faces;
    };

    static bool isWall(std::string_view classname, const Brush& brush) {
        static const std::set<std::string_view> kClasses{"worldspawn", "func_group", "func_detail", "func_detail_wall"};
        return kClasses.contains(classname) && std::ranges::none_of(brush.faces, [](const BrushFace& face) {
                   const std::string name = lowercase(face.texture);
                   return name.starts_with('*') || name.starts_with("hint") || name == "origin";
               });
    }

    /// Whether it is, or is within, a layer that is omitted from export.
    static bool isOmitted(const Level& level, const Entity& entity) {
        const std::string_view parent = entity.get(entity.get("_tb_group").empty() ? "_tb_layer" : "_tb_group");
        bool omitted = entity.get("_tb_layer_omit_from_export") == "1";
        if (!parent.empty()) {
            level.entities.forEach([&](EntityId, const Entity& other) {
                omitted = omitted || (other.get("_tb_id") == parent && isOmitted(level, other));
            });
        }
        return omitted;
    }

    static double distanceTo(const Solid& solid, const Vec3& point) {
        double least = 1e9;
        bool inside = true;
        for (const auto& [plane, corners] : solid.faces) {
            const double height = plane.height(point);
            inside = inside && height <= 0;
            bool over = true;
            for (std::size_t at = 0; height > 0 && at < corners.size(); ++at) {
                const Vec3 edge = corners[(at + 1) % corners.size()] - corners[at];
                const Vec3 offset = point - corners[at];
                over = over && glm::dot(glm::cross(edge, offset), plane.normal) >= 0;
                const double along = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0, 1.0);
                least = std::min(least, glm::length(offset - edge * along));
            }
            least = over && height > 0 ? std::min(least, height) : least;
        }
        return inside ? 0 : least;
    }

    static glm::ivec3 cellOf(const Vec3& point) { return glm::floor(point / 128.0); }
    static std::int64_t keyOf(const glm::ivec3& cell) { return (cell.x * 4096LL + cell.y) * 4096 + cell.z; }

    void add(const Brush& brush) {
        Solid solid;
        const auto polygons = brushPolygons(brush);
        for (std::size_t at = 0; at < polygons.size(); ++at) {
            const auto& [a, b, c] = brush.faces[at].points;
            if (const auto plane = planeThrough(a, b, c); plane && !polygons[at].empty()) {
                solid.faces.emplace_back(*plane, polygons[at]);
                solid.bounds.add(boundsOf(polygons[at]));
            }
        }
        if (solid.faces.empty()) {
            return;
        }
        const glm::ivec3 low = cellOf(solid.bounds.min - kReach);
        const glm::ivec3 high = cellOf(solid.bounds.max + kReach);
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int z = low.z; z <= high.z; ++z) {
                    m_cells[keyOf({x, y, z})].push_back(m_solids.size());
                }
            }
        }
        m_solids.push_back(std::move(solid));
    }

    std::vector<Solid> m_solids;
    std::unordered_map<std::int64_t, std::vector<std::size_t>> m_cells;
};

constexpr double kRadius = 4 * 0.8 * 6.604;
/// Each flight goes on until it has flown so far, and slid so far along walls.
constexpr double kDistance = 512;
constexpr double kSlide = 64;
constexpr Nanoseconds kPatience = 120 * kSecond;

Vec3 openPoint(const CollisionLevel& level, const SourceWalls& walls, Random& random) {
    const Box& bounds = level.compiled().models[0].bounds;
    while (true) {
        const Vec3 point = bounds.min + bounds.size() * Vec3{random.uniform(), random.uniform(), random.uniform()};
        if (level.isInside(point) && walls.clearance(point) > kRadius + 10 &&
            level.clearPlaceNear(point, kRadius + 10, Mover::Body) == point) {
            return point;
        }
    }
}

Controls randomControls(Random& random) {
    const auto key = [&] { return std::floor(random.uniform(-1, 2)); };
    return {key(), key(), key(), random.uniform(-0.4, 0.4), random.uniform(-0.4, 0.4), key(), random.uniform(-3, 1)};
}

/// Whether, after ramming whatever is ahead, some one control takes the ship well away again.
bool backsOutOfACorner(World world, ActorId id) {
    world.setControls(id, {1, 0.6, -0.8});
    runFor(world, 2);
    const Vec3 corner = world.find(id)->position;
    const std::array<Controls, 7> ways{{{-1, -0.6, 0.8}, {-1}, {1}, {0, -1}, {0, 1}, {0, 0, 1}, {0, 0, -1}}};
    return std::ranges::any_of(ways, [&](const Controls& way) {
        World attempt = world;
        attempt.setControls(id, way);
        while (attempt.time() < world.time() + 2 * kSecond) {
            attempt.step();
            if (glm::distance(attempt.find(id)->position, corner) > kRadius) {
                return true;
            }
        }
        return false;
    });
}

struct Fleet {
    const char* ship;
    int flights;
    /// How near a wall its centre may come. Feelers are only rays, so the edge of a wall can slip between them.
    double clearance;
    /// Within this it counts as being on a wall.
    double contact;
};

void flyFleet(const Fleet& fleet, WorldSetup setup, const SourceWalls& walls) {
    const CompiledLevel& level = setup.level->compiled();
    ASSERT_TRUE(setup.tables.assign(std::string("ships.") + fleet.ship + ".shields=1e6"));
    int roamed = 0;
    for (int flight = 0; flight < fleet.flights; ++flight) {
        SCOPED_TRACE(std::string(fleet.ship) + ", flight " + std::to_string(flight));
        Random random{mixBits(flight)};
        setup.stepHz = std::array{15, 30, 60, 71, 120, 240}[flight % 6];
        setup.frameJitter = flight % 7 == 0 ? 0.5 : 0;
        setup.rules.quirks.preset = flight % 5 == 0 ? QuirkPreset::Shipped : QuirkPreset::Documented;
        World world(setup);
        const Vec3 place = openPoint(world.level(), walls, random);
        const double yaw = random.uniform(0, 360);
        const Pose pose{place, Orientation::fromAngles(yaw, random.uniform(-90, 90))};
        const Actor& ship = *world.find(world.spawn({.row = fleet.ship, .pose = pose}).value());
        const Vec3 start = ship.position;

        double flown = 0;
        double slid = 0;
        double furthest = 0;
        bool wasOnWall = false;
        for (Nanoseconds nextChange = 0; flown < kDistance || slid < kSlide;) {
            ASSERT_LT(world.time(), kPatience) << "stuck at " << formatVector(ship.position);
            if (world.time() >= nextChange) {
                world.setControls(ship.id, randomControls(random));
                nextChange += toNanoseconds(random.uniform(0.3, 1.5));
            }
            world.step();
            const Vec3 before = ship.previous.position;
            const double clearance = walls.clearance(ship.position);
            ASSERT_GE(clearance, fleet.clearance) << "at " << formatVector(ship.position);
            ASSERT_TRUE(isOpen(level.leafAt(ship.position).contents));
            ASSERT_GT(walls.clearance((before + ship.position) / 2.0), 0) << "tunnelled";

            const bool onWall = clearance < fleet.contact;
            flown += glm::distance(before, ship.position);
            slid += onWall && wasOnWall ? glm::distance(before, ship.position) : 0;
            furthest = std::max(furthest, glm::distance(start, ship.position));
            wasOnWall = onWall;
        }
        roamed += furthest > 128 ? 1 : 0;
        ASSERT_EQ(std::ranges::count(world.takeEvents(), EventKind::Respawned, &Event::kind), 0);
        EXPECT_TRUE(backsOutOfACorner(world, ship.id)) << "from " << formatVector(ship.position);
    }
    EXPECT_GT(roamed, fleet.flights * 8 / 10) << "the distance must not come from shaking in place";
}

class RandomFlights : public testing::TestWithParam<const char*> {};

TEST_P(RandomFlights, NeverLeaveTheLevelOrStick) {
    REQUIRE_SHARED_FILES();
    Diagnostics diagnostics;
    const Level source = readMap(sharedDir() / "data/maps" / GetParam(), diagnostics).value();
    const auto level = std::make_shared<CompiledLevel>(compileLevel(source, {.clipHulls = false}).value());
    ASSERT_EQ(level->verdict, Verdict::Sealed);
    const SourceWalls walls(source);
    const WorldSetup setup = worldSetup({}, level);
    flyFleet({"Pyro-GL", 1000, kRadius, kRadius + 0.25}, setup, walls);
    flyFleet({"Forsaken Bike", 300, 1e-3, kRadius + 8}, setup, walls);
}

INSTANTIATE_TEST_SUITE_P(RealLevels, RandomFlights,
                         testing::Values("librequake/lq1/maps/src/e0/lq_e0m1.map",
                                         "librequake/lq1/maps/src/e1/lq_e1m1.map",
                                         "librequake/lq1/maps/src/dm/lqdm2.map", "id-gpl/e1m1.map", "id-gpl/dm4.map"),
                         [](const auto& level) { return std::filesystem::path(level.param).stem().string(); });

} // namespace
} // namespace trichord::test
