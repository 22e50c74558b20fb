#include "core/authoring/brush_shape.h"
#include "core/terrain/terrain.h"
#include "importers/exchange/exchange_formats.h"
#include "importers/exchange/level_exchange.h"
#include "importers/mesh/convex_pieces.h"
#include "importers/models/model_file.h"
#include "tests/importers/exchange/solids.h"
#include "tests/support/files.h"

#include <numbers>

namespace trichord::test {
namespace {

class Meshes : public testing::Test {
protected:
    std::vector<std::filesystem::path> write(const Level& level, const std::string& name) {
        return must(writeFiles(must(exportLevelFiles({{.level = level}, textures, {}, Progress()}, folder.path() / name,
                                                     formats, exchanges, diagnostics))));
    }

    Result<Level> read(const std::filesystem::path& path, const ExchangeOptions& options = {}) {
        return importLevel(path, formats, exchanges, options, diagnostics);
    }

    TempDir folder;
    TextureSet textures = wallTexture();
    FormatRegistry formats;
    std::vector<ExchangeFormat> exchanges = builtInExchangeFormats();
    Diagnostics diagnostics;
};

Vec3 inLevel(const glm::vec3& metres) {
    return Vec3(metres.x, -metres.z, metres.y) * 32.0;
}

TEST_F(Meshes, AssimpReadsBackTheCompiledAreaTexelsAndFacing) {
    const LevelMaker maker = crookedRoom();
    const CompiledLevel compiled = maker.compile();
    const SolidOracle solid(maker.level);
    for (const char* name : {"my room.gltf", "my room.glb", "my room.obj"}) {
        SCOPED_TRACE(name);
        write(maker.level, name);
        const LoadedModel model = loadModel(name, folder.path());
        ASSERT_EQ(allMessages(model.diagnostics), "");
        std::map<std::string, double> areas;
        for (const ModelPart& part : model.asset->parts) {
            for (std::size_t first = 0; first < part.indices.size(); first += 3) {
                const auto corner = [&](int index) {
                    return inLevel(part.vertices[part.indices[first + index]].position);
                };
                const Vec3 doubled = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
                areas[part.material] += glm::length(doubled) / 2;
                if (part.material != "wall") {
                    continue;
                }
                const Vec3 normal = glm::normalize(doubled);
                const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3.0 + Vec3(0.001, 0.002, 0.003);
                EXPECT_TRUE(solid.isSolid(middle - normal) && !solid.isSolid(middle + normal));
                const ModelVertex& vertex = part.vertices[part.indices[first]];
                EXPECT_LT(glm::distance(inLevel(vertex.normal) / 32.0, normal), 1e-5);
                // Quake's unrotated projection.
                const Vec3 at = corner(0);
                const Vec2 texel(normal.x != 0 ? at.y : at.x, normal.z != 0 ? -at.y : -at.z);
                EXPECT_LT(glm::distance(Vec2(vertex.uv) * Vec2(32, 16), texel), 1e-3);
                ASSERT_TRUE(part.texture);
                EXPECT_EQ(std::vector(&part.texture->bytes[4 * 35], &part.texture->bytes[4 * 36]),
                          (std::vector<std::uint8_t>{35, 36, 37, 255}));
            }
        }
        EXPECT_NEAR(areas["wall"], areaWithTexture(compiled, "wall"), 0.01);
        EXPECT_NEAR(areas["door"], 2 * (128 * 8 + 128 * 96 + 8 * 96), 0.01);
    }
    EXPECT_CONTAINS(allMessages(diagnostics), "texels: door (1)");
}

TEST_F(Meshes, ALandscapeIsItsOwnTrianglesWithNoBoxOfSky) {
    LevelMaker maker;
    maker.box({{0, 0, 5000}, {16, 16, 5016}});
    Landscape hill({.columns = 4, .rows = 3, .spacing = 100});
    hill.setHeights({1, 1, 2, 1}, std::array{40.0F, 10.0F});
    addLandscape(maker.level, "hill.dmf", hill);
    write(maker.level, "hill.glb");
    const std::shared_ptr<const Terrain> terrain = terrainOf(Project{.level = maker.level});
    const LoadedModel model = loadModel("hill.glb", folder.path());
    ASSERT_EQ(model.asset->triangleCount(), 12 + 12);
    const ModelPart& ground = model.asset->parts.back();
    for (std::size_t first = 0; first < ground.indices.size(); first += 3) {
        const auto corner = [&](int index) { return inLevel(ground.vertices[ground.indices[first + index]].position); };
        const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3.0;
        EXPECT_NEAR(middle.z, terrain->heightAt(middle), 0.01);
        EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z, 0);
    }
}

TEST_F(Meshes, TextureNamesStayInsideTheFolder) {
    LevelMaker maker;
    double x = 0;
    for (const char* name : {"../../up", "/abs/path", "a\\b", "a/b", "con", "*lava"}) {
        x += 32;
        maker.box({{x, 0, 0}, {x + 16, 16, 16}}, name);
        textures.byName[name] = textures.byName["wall"];
    }
    std::set<std::string> names;
    for (const std::filesystem::path& file : write(maker.level, "out/a.obj")) {
        names.insert(file.lexically_relative(folder.path() / "out").string());
    }
    EXPECT_EQ(names, (std::set<std::string>{"a.obj", "a.mtl", "a_textures/______up.png", "a_textures/_abs_path.png",
                                            "a_textures/a_b.png", "a_textures/a_b_2.png", "a_textures/con_.png",
                                            "a_textures/star_lava.png"}));
}

TEST_F(Meshes, AnExportedRoomComesBackAsTheSameSolid) {
    const Level level = crookedRoom().level;
    Level bare = level;
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        if (brush.faces[0].texture == "door") {
            bare.brushes.erase(id);
        }
    });
    const Level back = must(read(write(bare, "room.glb").front()));
    expectSameSolid(bare, back);
    EXPECT_LT(glm::distance(texelAt(back, {512, 40, 10}, {1, 0, 0}), Vec2(40, -10)), 0.01);
}

TEST_F(Meshes, AnOpenMeshIsRefusedWithTheHolesPlace) {
    const std::string open = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";
    EXPECT_CONTAINS(errorOf(read(folder.write("open.obj", open))), "open.obj: error: the mesh is open");
    EXPECT_CONTAINS(errorOf(read(folder.path() / "open.obj")),
                    "1 hole, the first with an edge from (2 0 0) to (0 3 0)");
    const Level closed = must(read(folder.write("closed.obj", open + "f 2 3 4\n"), {{"scale", "0.1"}}));
    EXPECT_EQ(closed.brushes.size(), 1);
    EXPECT_EQ(formatVector(glm::round(SolidOracle(closed).bounds().size())), "20 40 30");
    EXPECT_CONTAINS(errorOf(read(folder.path() / "closed.obj", {{"scale", "0"}})), "scale is \"0\"");
}

TEST_F(Meshes, AnFbxHasItsRealSizeAndAMirroredObjectStaysSolid) {
    // Its unit is 25 cm, which is 8 of ours.
    const auto path = folder.write("wedge.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UnitScaleFactor", "double", "Number", "",25
    }
}
Objects: {
    Geometry: 10, "Geometry::Wedge", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,2,0,0,0,3,0,0,0,4
        }
        PolygonVertexIndex: *12 {
            a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
        }
    }
    Model: 20, "Model::Wedge", "Mesh" {
        Version: 232
        Properties70: {
            P: "Lcl Scaling", "Lcl Scaling", "", "A",-1,1,1
        }
    }
}
Connections: {
    C: "OO",20,0
    C: "OO",10,20
}
)");
    const Level level = must(read(path));
    const SolidOracle solid(level);
    EXPECT_EQ(formatVector(glm::round(solid.bounds().size())), "16 32 24");
    EXPECT_TRUE(solid.isSolid({-2, -2, 2}));
    EXPECT_FALSE(solid.isSolid({2, -2, 2}));
    EXPECT_EQ(formatVector(glm::round(SolidOracle(must(read(path, {{"scale", "0.1"}}))).bounds().size())), "20 40 30");
}

TEST_F(Meshes, MaterialsStayDistinctAndTheirSurprisesAreListed) {
    folder.write("parts.mtl", "newmtl Кирпич\nnewmtl Дерево\nnewmtl Skyscraper\nnewmtl bricks\n");
    const auto path = folder.write("parts.obj", "mtllib parts.mtl\no Rock\nv 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\n"
                                                "vt 0 0\nvt 1 0\nvt 0 1\nusemtl bricks\nf 1/1 3/3 2/2\n"
                                                "usemtl Кирпич\nf 1 2 4\nusemtl Дерево\nf 1 4 3\n"
                                                "usemtl Skyscraper\nf 2 3 4\n");
    const Level level = must(read(path, {{"texels", "256"}}));
    std::set<std::string> names;
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        for (const BrushFace& face : brush.faces) {
            names.insert(face.texture);
            if (face.texture == "bricks") {
                const TextureMapping mapping = textureMapping(face.projection, planeOf(face).normal);
                EXPECT_NEAR(mapping.texel({64, 0, 0}).x - mapping.texel({0, 0, 0}).x, 256, 1e-3);
            }
        }
    });
    EXPECT_EQ(names.size(), 4);
    for (const char* note : {"\"Кирпич\" is _", "plain wall: Skyscraper", "256 by 256 texels"}) {
        EXPECT_CONTAINS(allMessages(diagnostics), note);
    }
    EXPECT_CONTAINS(errorOf(read(folder.write("open.obj", "o Ground\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"))),
                    "the first in \"Ground\"");
}

TEST(ConvexPieces, ATorusKeepsItsVolumeAndItsHole) {
    constexpr int kRound = 12;
    constexpr int kAcross = 8;
    const auto point = [](int round, int across) {
        const double a = 2 * std::numbers::pi * round / kRound;
        const double b = 2 * std::numbers::pi * across / kAcross;
        return Vec3((200 + 50 * std::cos(b)) * std::cos(a), (200 + 50 * std::cos(b)) * std::sin(a), 50 * std::sin(b));
    };
    SurfacePolygons torus;
    for (int cell = 0; cell < kRound * kAcross; ++cell) {
        const int i = cell / kAcross;
        const int j = cell % kAcross;
        torus.push_back({{point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)}, "wall"});
    }
    EXPECT_TRUE(holesOf(torus).empty());
    double volume = 0;
    for (const Brush& brush : must(convexPiecesOf(torus)).brushes) {
        volume += shapeOf(brush).volume;
    }
    // Each segment is the octagon's area, times its centre's radius, times the sine of its angle.
    EXPECT_NEAR(volume / (kRound * (2 * std::numbers::sqrt2 * 50 * 50) * 200 * 0.5), 1, 1e-5);
    Progress cancelled;
    cancelled.cancel();
    EXPECT_THROW(std::ignore = convexPiecesOf(torus, cancelled), Cancelled);
    torus.resize(kMostPolygonsInSolid + 1, torus.front());
    EXPECT_CONTAINS(errorOf(convexPiecesOf(torus)), "the limits for one solid are 8192");
}

} // namespace
} // namespace trichord::test
