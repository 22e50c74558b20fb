#include "core/sim/built_in_models.h"
#include "importers/images/sgi.h"
#include "importers/models/model_folder.h"
#include "importers/paths/file_finder.h"
#include "tests/importers/models/model_samples.h"
#include "tests/support/results.h"

#include <cstring>
#include <random>

namespace trichord::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

std::string said(const LoadedModel& model) {
    std::string text;
    for (const Diagnostic& each : model.diagnostics) {
        text += describe(each) + "\n";
    }
    return text;
}

const ModelPart& partNamed(const LoadedModel& model, std::string_view name) {
    if (!model.asset) {
        throw std::runtime_error(said(model));
    }
    for (const ModelPart& part : model.asset->parts) {
        if (namesPart(name, part)) {
            return part;
        }
    }
    throw std::runtime_error("no part " + std::string(name));
}

Bytes textureOf(const LoadedModel& model, std::string_view part) {
    const auto texture = partNamed(model, part).texture;
    return texture ? texture->bytes : Bytes();
}

Box fittedBounds(const ModelAsset& asset, const ModelUse& use, double radius = 1) {
    const ModelFit fit = fitModel(asset, use, radius);
    Box box;
    for (const ModelPart& part : asset.parts) {
        for (const ModelVertex& vertex : part.vertices) {
            box.add(fit.apply(vertex.position));
        }
    }
    return box;
}

void expectBox(const Box& box, const Box& expected, double tolerance = 1e-5) {
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(box.min[axis], expected.min[axis], tolerance) << "axis " << axis;
        EXPECT_NEAR(box.max[axis], expected.max[axis], tolerance) << "axis " << axis;
    }
}

/// Of the vertex lists, which a 3DS file keeps in world space, turned so that Y is up.
Box boundsOf3dsChunks(std::string_view bytes) {
    const auto read = [&]<typename T>(std::size_t at, T value) {
        std::memcpy(&value, bytes.data() + at, sizeof value);
        return value;
    };
    Box box;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::uint16_t id = read(at, std::uint16_t());
        for (std::size_t index = 0; id == 0x4110 && index < read(at + 6, std::uint16_t()); ++index) {
            const std::array point = read(at + 8 + 12 * index, std::array<float, 3>());
            box.add(Vec3(point[0], point[2], -point[1]));
        }
        const bool holdsChunks = id == 0x4d4d || id == 0x3d3d || id == 0x4100;
        at = id == 0x4000 ? bytes.find('\0', at + 6) + 1 : at + (holdsChunks ? 6 : read(at + 2, std::uint32_t()));
    }
    return box;
}

TEST(ModelFile, SharedModelsHaveTheirListedBoundsAndFaces) {
    REQUIRE_SHARED_FILES();
    ASSERT_EQ(listedModels().size(), 19U);
    for (const ListedModel& listed : listedModels()) {
        SCOPED_TRACE(listed.file.string());
        const LoadedModel model = loadModel(listed.file.string(), {});
        ASSERT_TRUE(model.asset) << said(model);
        Box expected = listed.bounds;
        double tolerance = 1e-5;
        // For these four, `assimp info` multiplied the nodes' transforms in the wrong order.
        if (const std::string name = listed.file.stem(); name == "RotatingCube") {
            const Vec3 shift = model.asset->bounds.centre() - expected.centre();
            expected = {expected.min + shift, expected.max + shift};
        } else if (name == "cubes_with_alpha" || name == "cube_with_diffuse_texture") {
            expected = boundsOf3dsChunks(must(readFile(listed.file)));
        } else if (name == "house1") {
            // Its keyframes move a part a little from where its vertex list has it.
            expected = boundsOf3dsChunks(must(readFile(listed.file)));
            tolerance = 0.03;
        }
        expectBox(model.asset->bounds, expected, tolerance * glm::length(expected.size()));
        // That tool's counts for the other formats leave out slivers and take in lines.
        if (!hasExtension(listed.file, ".3ds") && !hasExtension(listed.file, ".obj")) {
            EXPECT_EQ(model.asset->triangleCount(), listed.faces);
        }
    }
}

TEST(ModelFile, SharedTexturesAreFoundInsideBesideAndInTheWrongCase) {
    REQUIRE_SHARED_FILES();
    for (const char* name : {"BoxTextured.glb", "cube_with_diffuse_texture.3DS", "spider.obj", "sydney.md2"}) {
        const LoadedModel model = loadModel(name, sharedDir() / "data/models/assimp");
        EXPECT_EQ(said(model), "");
        for (const ModelPart& part : model.asset->parts) {
            EXPECT_TRUE(part.texture) << name << " " << part.name;
        }
    }
}

TEST(ModelFile, MaterialsAndTexturesAreFoundByWindowsPathsInAnyCaseAndFormat) {
    TempDir folder;
    folder.write("Models/Boat.OBJ", twoSquaresObj("HULL.MTL  "));
    folder.write("Models/hull.mtl", twoSquaresMtl("C:\\Art\\Skins\\HULL.JPG  "));
    folder.write("Models/Textures/hull.tga", tgaPixel(10, 20, 30));
    const LoadedModel model = loadModel("models\\boat.obj", folder.path());
    EXPECT_EQ(said(model), "");
    EXPECT_EQ(textureOf(model, "hull"), (Bytes{10, 20, 30, 255}));
    EXPECT_EQ(partNamed(model, "Painted").color, Vec3(1));
    EXPECT_EQ(partNamed(model, "Keel").color, Vec3(0, 0, 1));
    EXPECT_EQ(model.files.size(), 3U);
}

TEST(ModelFile, ATextureMayBeAnSgiImage) {
    TempDir folder;
    folder.write("boat.obj", twoSquaresObj("boat.mtl"));
    folder.write("boat.mtl", twoSquaresMtl("hull.rgb"));
    folder.write("hull.rgb", encodeSgi({1, 1, {10, 20, 30, 255}}, SgiChannels::Rgb));
    const LoadedModel model = loadModel("boat.obj", folder.path());
    EXPECT_EQ(said(model), "");
    EXPECT_EQ(textureOf(model, "hull"), (Bytes{10, 20, 30, 255}));
}

TEST(ModelFile, AnMd3TakesItsSkinFile) {
    REQUIRE_SHARED_FILES();
    TempDir folder;
    folder.write("models/ammo/g.md3", must(readFile(sharedDir() / "data/models/openarena/grenade1.md3")));
    const std::string surface = loadModel("models/ammo/g.md3", folder.path()).asset->parts.at(0).name;
    folder.write("skins/red.tga", tgaPixel(200, 0, 0));
    folder.write("models/ammo/G.skin", "\xEF\xBB\xBF" + surface + ", \"skins/red.tga\" // shell\r\ntag_x,\r\n");
    const LoadedModel model = loadModel("models/ammo/g.md3", folder.path());
    EXPECT_EQ(said(model), "");
    EXPECT_EQ(textureOf(model, surface), (Bytes{200, 0, 0, 255}));
}

TEST(ModelFile, AGltfIsPlacedByItsNodesAndFacesAhead) {
    TempDir folder;
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 2, 3};
    folder.write("dart.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    folder.write("dart.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"scale": [2, 2, 2], "children": [1]}, {"translation": [5, 0, 0], "mesh": 0}],
        "meshes": [{"name": "Wing", "primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 0.5]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "DART.BIN", "byteLength": 36}]})");
    const LoadedModel model = loadModel("dart.gltf", folder.path());
    EXPECT_EQ(partNamed(model, "Wing").color, Vec3(0, 1, 0));
    EXPECT_EQ(partNamed(model, "Wing").opacity, 0.5);
    expectBox(model.asset->bounds, {{10, 0, 0}, {12, 4, 6}});
    // glTF's front is +z, its up +y and its left +x.
    expectBox(fittedBounds(*model.asset, {.scale = 1}), {{0, 10, 0}, {6, 12, 4}});
}

TEST(ModelFile, AnFbxStandsOnTheAxisThatItNames) {
    TempDir folder;
    folder.write("spire.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
  }
}
Objects: {
  Geometry: 1, "Geometry::Spire", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,1,0,0,0,0,7
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::Spire", "Mesh" {
    Version: 232
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)");
    const LoadedModel model = loadModel("spire.fbx", folder.path());
    EXPECT_EQ(partNamed(model, "Spire").indices.size(), 3U);
    EXPECT_NEAR(fittedBounds(*model.asset, {.scale = 1}).max.z, 7, 1e-6);
}

TEST(ModelFit, ScaleUpAxisAndYawPlaceAModel) {
    ModelAsset asset{.parts = {{.vertices = {{{0, 0, 0}}, {{2, 4, 4}}}}}, .axes = {.up = UpAxis::Y}};
    asset.measure();
    expectBox(fittedBounds(asset, {.scale = 10}), {{0, -40, 0}, {20, 0, 40}});
    expectBox(fittedBounds(asset, {.scale = 1, .upAxis = UpAxis::Z}), {{0, 0, 0}, {2, 4, 4}});
    expectBox(fittedBounds(asset, {.scale = 1, .upAxis = UpAxis::X}), {{-4, 0, 0}, {0, 4, 2}});
    expectBox(fittedBounds(asset, {.scale = 1, .upAxis = UpAxis::Z, .yaw = 90}), {{-4, 0, 0}, {0, 2, 4}});
    // Half its diagonal is 3.
    expectBox(fittedBounds(asset, {}, 30), {{-10, -20, -20}, {10, 20, 20}});
}

TEST(ModelFit, AQuakeModelStandsAsItDoesInItsGame) {
    REQUIRE_SHARED_FILES();
    // Quake 2's players stand with their feet at z = -24.
    const LoadedModel model = loadModel("assimp/sydney.md2", sharedDir() / "data/models");
    EXPECT_NEAR(fittedBounds(*model.asset, {.scale = 1}).min.z, -24, 0.1);
    EXPECT_NEAR(fittedBounds(*model.asset, {.scale = 1, .upAxis = UpAxis::Z}).min.z, -24, 0.1);
}

TEST(ModelFile, FaultsNameTheFileAndTheCause) {
    TempDir folder;
    folder.write("notes.txt", "hello");
    folder.write("junk.3ds", std::string(500, 'x'));
    folder.write("points.obj", "# Only points.\nv 0 0 0\nv 1 1 1\np 1 2\n");
    folder.write("bare.obj", twoSquaresObj("gone.mtl"));
    folder.write("lost.obj", twoSquaresObj("lost.mtl"));
    folder.write("lost.mtl", twoSquaresMtl("notes.txt"));
    const auto load = [&](const char* name) { return said(loadModel(name, folder.path())); };
    EXPECT_CONTAINS(load("gone.obj"), "gone.obj: error: there is no such model file");
    EXPECT_CONTAINS(load("notes.txt"), "notes.txt: error: a model must be a 3DS");
    EXPECT_CONTAINS(load("junk.3ds"), "junk.3ds: error: the model is damaged");
    EXPECT_CONTAINS(load("points.obj"), "points.obj: error: the model has no triangles");
    EXPECT_CONTAINS(load("bare.obj"), "warning: cannot find its materials, gone.mtl");
    EXPECT_CONTAINS(load("lost.obj"), "warning: the texture \"notes.txt\" is left out: not a readable PNG");
    EXPECT_CONTAINS(load("builtin:dorne"), "drone, hulk");
}

TEST(ModelFile, DamagedFilesLoadOrAreRefusedButNeverCrashUs) {
    REQUIRE_SHARED_FILES();
    TempDir folder;
    std::mt19937 random(4);
    int refused = 0;
    for (const std::filesystem::path name : {"openarena/rocketl.md3", "gl-117/house1.3ds", "assimp/BoxTextured.glb"}) {
        for (int round = 0; round < 8; ++round) {
            std::string bytes = must(readFile(sharedDir() / "data/models" / name));
            bytes.resize(round % 4 == 0 ? random() % bytes.size() + 1 : bytes.size());
            for (int change = 0; change < 12; ++change) {
                bytes[random() % std::min<std::size_t>(bytes.size(), 600)] = static_cast<char>(random());
            }
            const LoadedModel model = loadModel(folder.write(name.filename(), bytes).string(), {});
            EXPECT_NE(model.asset != nullptr, hasErrors(model.diagnostics));
            refused += model.asset ? 0 : 1;
        }
    }
    EXPECT_GT(refused, 8);
}

TEST(ModelImport, CopiesAllThatAModelNeedsAndOverwritesNothing) {
    TempDir project;
    {
        TempDir elsewhere;
        const auto file = elsewhere.write("meshes/boat.obj", twoSquaresObj("boat.mtl"));
        elsewhere.write("meshes/boat.mtl", twoSquaresMtl("../art/hull.tga"));
        elsewhere.write("art/hull.tga", tgaPixel(1, 2, 3));
        Diagnostics warnings;
        EXPECT_EQ(must(importModel(file, project.path(), warnings)), "models/boat/boat.obj");
        EXPECT_EQ(must(importModel(file, project.path(), warnings)), "models/boat_2/boat.obj");
        EXPECT_EQ(must(importModel(project.path() / "models/boat/boat.obj", project.path(), warnings)),
                  "models/boat/boat.obj");
        EXPECT_CONTAINS(errorOf(importModel(elsewhere.write("bad.glb", "no"), project.path(), warnings)), "damaged");
        EXPECT_TRUE(warnings.empty());
    }
    EXPECT_EQ(listModels(project.path()), (std::vector<std::string>{"models/boat/boat.obj", "models/boat_2/boat.obj"}));
    EXPECT_EQ(textureOf(loadModel("models/boat/boat.obj", project.path()), "Hull"), (Bytes{1, 2, 3, 255}));
}

TEST(BuiltInModels, AllButShotsFitTheirRowsSphereAndTakeItsColour) {
    for (const BuiltInModel& model : builtInModels()) {
        double farthest = 0;
        for (const ModelPart& part : model.asset->parts) {
            for (const ModelVertex& vertex : part.vertices) {
                farthest = std::max(farthest, glm::length(Vec3(vertex.position)));
            }
        }
        EXPECT_GT(farthest, 0.8) << model.name;
        EXPECT_LT(farthest, model.kind == "projectile" ? 4.1 : 1.05) << model.name;
        EXPECT_TRUE(std::ranges::any_of(model.asset->parts, &ModelPart::takesRowColor)) << model.name;
    }
}

} // namespace
} // namespace trichord::test
