#include "editor/render/outdoors/terrain_painter.h"

#include "core/base/math.h"
#include "core/base/text.h"
#include "core/sky/outdoor_art.h"
#include "core/terrain/chunk_mesh.h"
#include "editor/render/texture_image.h"

#include <cstddef>

namespace trichord {
namespace {

constexpr int kPlainsUnit = 4;
constexpr int kStrataUnit = 5;
constexpr int kLifeUnit = 6;
constexpr int kTreeUnit = 7;
constexpr double kFeetToATexel = 2;
/// A 2D pane has the detail of a perspective view from this many of its pixels away.
constexpr double kPixelsToTheEye = 500;
/// About 20 MB.
constexpr std::size_t kMostChunksKept = 2000;
/// The light moves this far, in radians, before shadows are cast again.
constexpr double kShadowSlack = 0.002;
constexpr std::size_t kQuadsOfATree = 4;

/// Rings about the origin, out to the horizon. One huge triangle would lose its precision near the eye.
std::vector<ChunkVertex> groundDisc() {
    constexpr int kSegments = 48;
    constexpr std::array kRadii{0.0, 200.0, 1e3, 5e3, 2.5e4, 1.2e5, 6e5, 3e6};
    std::vector<ChunkVertex> vertices;
    for (std::size_t ring = 1; ring < kRadii.size(); ++ring) {
        for (int segment = 0; segment < kSegments; ++segment) {
            for (const auto& [inward, onward] : {std::pair(1, 0), {0, 0}, {0, 1}, {1, 0}, {0, 1}, {1, 1}}) {
                const math::SinCos angle = math::sinCosTurns(static_cast<double>(segment + onward) / kSegments);
                vertices.push_back({Vec3(angle.cos, angle.sin, 0) * kRadii[ring - inward], {0, 0, 1}});
            }
        }
    }
    return vertices;
}

std::vector<std::uint32_t> treeIndices() {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < 4 * kQuadsOfATree * TerrainChunks::kMostTrees; first += 4) {
        indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    return indices;
}

/// Only a cut-out has holes. They take its average colour, which keeps dark fringes out of its mip levels.
RgbaImage withHoles(const TextureImage& image) {
    const auto isHole = [&](std::size_t index) { return !image.coverage.empty() && image.coverage[index].red == 0; };
    Vec3 sum(0);
    double solid = 0;
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        sum += Vec3(image.pixels[index].red, image.pixels[index].green, image.pixels[index].blue);
        solid += isHole(index) ? 0 : 1;
    }
    const glm::vec<3, std::uint8_t> mean(sum / std::max(solid, 1.0));
    RgbaImage result{image.width, image.height};
    for (std::size_t index = 0; index < image.pixels.size(); ++index) {
        const Rgba& pixel = image.pixels[index];
        const Rgba shown = isHole(index) ? Rgba{mean.x, mean.y, mean.z, 0} : Rgba{pixel.red, pixel.green, pixel.blue};
        result.bytes.insert(result.bytes.end(), {shown.red, shown.green, shown.blue, shown.alpha});
    }
    return result;
}

} // namespace

TerrainPainter::TerrainPainter() {
    const std::vector<ChunkVertex> ground = groundDisc();
    m_groundVertices = static_cast<GLsizei>(ground.size());
    fill(GL_ARRAY_BUFFER, m_ground, ground, GL_STATIC_DRAW);
    glBindVertexArray(m_treeArray);
    fill(GL_ELEMENT_ARRAY_BUFFER, makeBuffer(), treeIndices(), GL_STATIC_DRAW);
}

TerrainPainter::~TerrainPainter() {
    for (const auto& [id, chunk] : m_uploaded) {
        glDeleteBuffers(1, &chunk.vertices);
    }
    forgetTextures();
}

void TerrainPainter::forgetTextures() {
    for (const auto& [name, texture] : std::exchange(m_projectTextures, {})) {
        glDeleteTextures(1, &texture.id);
    }
}

void TerrainPainter::prepare(const Environment& environment, Atmosphere& atmosphere) {
    if (const std::optional<Box> changed = m_chunks.follow(environment.terrain); !changed || !changed->empty()) {
        m_shadows.follow(*environment.terrain, changed);
        m_shadowLight.reset();
    }
    if (std::exchange(m_textureSet, environment.terrainTextures) != environment.terrainTextures) {
        forgetTextures();
    }
    if (!atmosphere.daylight) {
        return;
    }
    atmosphere.shadowPlace = Vec3(m_shadows.corner(), 1 / m_shadows.width());
    glActiveTexture(GL_TEXTURE0 + Atmosphere::kShadowUnit);
    glBindTexture(GL_TEXTURE_2D, m_shadowTexture);
    if (const Vec3& light = atmosphere.daylight->light;
        !m_shadowLight || glm::distance(*m_shadowLight, light) > kShadowSlack) {
        m_shadowLight = light;
        fillGreyTexture(TerrainShadows::kSide, m_shadows.litBy(light));
    }
    glActiveTexture(GL_TEXTURE0);
}

void TerrainPainter::bindArt(const Environment& environment) {
    bindPicture(kPlainsUnit, desertPlainsArt());
    bindPicture(kStrataUnit, strataArt());
    if (environment.life) {
        std::vector<std::uint8_t> cells;
        cells.reserve(LifeBoard::kSide * LifeBoard::kSide);
        for (int cell = 0; cell < LifeBoard::kSide * LifeBoard::kSide; ++cell) {
            cells.push_back(environment.life->lives(cell, cell / LifeBoard::kSide) ? 255 : 0);
        }
        glActiveTexture(GL_TEXTURE0 + kLifeUnit);
        glBindTexture(GL_TEXTURE_2D, m_lifeTexture);
        fillGreyTexture(LifeBoard::kSide, cells);
        glActiveTexture(GL_TEXTURE0);
    }
}

const TerrainPainter::ProjectTexture& TerrainPainter::projectTexture(const std::string& name) {
    ProjectTexture& texture = m_projectTextures[name];
    if (texture.id == 0) {
        const RgbaImage image = withHoles(textureImage(m_textureSet.get(), lowercase(name)));
        texture = {uploadTexture(image), Vec2(image.width, image.height)};
    }
    glBindTexture(GL_TEXTURE_2D, texture.id);
    return texture;
}

QOpenGLShaderProgram& TerrainPainter::useSurface(const Frame& frame, const Environment& environment,
                                                 const std::string& texture, QByteArrayList macros) {
    Vec2 repeats(1);
    if (!frame.atmosphere->daylight) {
        macros = {frame.camera.orthoHeight > 0 ? "MAP" : "EDGES"};
    } else if (frame.shading == Shading::LightOnly) {
        macros << "LIGHT_ONLY";
    } else if (!texture.empty()) {
        macros << "OWN_TEXTURE";
        repeats /= projectTexture(texture).size * kFeetToATexel;
    } else {
        bindPicture(0, desertSoilArt());
    }
    if (environment.life) {
        macros << "LIFE";
    }
    QOpenGLShaderProgram& program = useProgram("terrain", macros, frame);
    program.setUniformValue("plains", kPlainsUnit);
    program.setUniformValue("strata", kStrataUnit);
    program.setUniformValue("life", kLifeUnit);
    program.setUniformValue("toFeet", static_cast<float>(1 / environment.terrain->scale()));
    program.setUniformValue("groundHeight", static_cast<float>(environment.terrain->groundHeight()));
    program.setUniformValue("repeats", QPointF(repeats.x, repeats.y));
    setVector(program, "shift", Vec3(0));
    glBindVertexArray(m_array);
    return program;
}

void TerrainPainter::pointAtVertices(GLuint buffer) {
    pointAttributes(buffer, 0, sizeof(ChunkVertex),
                    {{3, GL_FLOAT, offsetof(ChunkVertex, position)}, {3, GL_FLOAT, offsetof(ChunkVertex, normal)}});
}

void TerrainPainter::drawChunk(const Terrain& terrain, const Chunk& chunk) {
    UploadedChunk& uploaded = m_uploaded[chunk.id];
    uploaded.lastFrame = m_frames;
    if (uploaded.vertices == 0) {
        glGenBuffers(1, &uploaded.vertices);
    }
    if (std::exchange(uploaded.revision, chunk.revision) != chunk.revision) {
        fill(GL_ARRAY_BUFFER, uploaded.vertices, chunkVertices(terrain, chunk.id), GL_STATIC_DRAW);
        ++m_counts.uploads;
    }
    UploadedShape& shape = m_shapes[chunk.shape];
    if (shape.indices == 0) {
        const std::vector<std::uint16_t> indices = chunkIndices(chunk.shape);
        shape = {makeBuffer(), static_cast<GLsizei>(indices.size())};
        fill(GL_ELEMENT_ARRAY_BUFFER, shape.indices, indices, GL_STATIC_DRAW);
    }
    pointAtVertices(uploaded.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shape.indices);
    glDrawElements(GL_TRIANGLES, shape.count, GL_UNSIGNED_SHORT, nullptr);
    m_counts.triangles += shape.count / 3;
}

void TerrainPainter::drawGround(const Frame& frame, const Environment& environment) {
    const Terrain& terrain = *environment.terrain;
    QOpenGLShaderProgram& program = useSurface(frame, environment, terrain.groundTexture(), {"LEVEL_GROUND"});
    setVector(program, "shift", Vec3(Vec2(frame.camera.position), terrain.groundHeight()));
    pointAtVertices(m_ground);
    glDrawArrays(GL_TRIANGLES, 0, m_groundVertices);
    m_counts.triangles += m_groundVertices / 3;
}

void TerrainPainter::drawTrees(const Frame& frame, const Terrain& terrain, const ChunkView& view) {
    std::map<std::string, std::vector<PlacedTree>> byTexture;
    for (const ChosenTree& chosen : m_chunks.selectTrees(view)) {
        byTexture[terrain.patches()[chosen.patch].placement.treeTexture].push_back(chosen.tree);
    }
    for (const auto& [texture, trees] : byTexture) {
        if (texture.empty()) {
            bindPicture(0, treeArt());
        } else {
            projectTexture(texture);
        }
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        fill(GL_TEXTURE_BUFFER, m_trees, trees, GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + kTreeUnit);
        glBindTexture(GL_TEXTURE_BUFFER, m_treeTable);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_trees);
        glActiveTexture(GL_TEXTURE0);
        QOpenGLShaderProgram& program = useProgram("tree", {}, frame);
        program.setUniformValue("trees", kTreeUnit);
        program.setUniformValue("pictures", static_cast<float>(texture.empty() ? kTreePictures : 1));
        program.setUniformValue("treeRange", static_cast<float>(TerrainChunks::kTreeRange));
        glBindVertexArray(m_treeArray);
        const std::size_t triangles = 2 * kQuadsOfATree * trees.size();
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * triangles), GL_UNSIGNED_INT, nullptr);
        // The ground may have the same texture.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
        m_counts.triangles += triangles;
    }
}

TerrainCounts TerrainPainter::draw(const Frame& frame, const Environment& environment) {
    const Terrain& terrain = *environment.terrain;
    const bool underSky = frame.atmosphere->daylight.has_value();
    Frustum frustum = frame.camera.frustum(frame.size);
    ChunkView view{frame.camera.position, [&](const Box& box) { return frustum.touches(box); }};
    if (frame.camera.orthoHeight > 0) {
        frustum.margins[0] = std::numeric_limits<double>::infinity();
        view.evenDistance = kPixelsToTheEye * frame.camera.orthoHeight / frame.size.y;
    }
    m_counts = {};
    ++m_frames;
    if (underSky) {
        bindArt(environment);
    }
    // Where they lie in one plane, brushes win over patches, and patches over the flat ground.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.5F, 2);
    glPolygonMode(GL_FRONT_AND_BACK, underSky || view.evenDistance ? GL_FILL : GL_LINE);
    const std::string* texture = nullptr;
    for (const Chunk& chunk : m_chunks.select(view)) {
        if (const std::string& wanted = terrain.patches()[chunk.id.patch].placement.texture;
            texture == nullptr || *texture != wanted) {
            texture = &wanted;
            useSurface(frame, environment, wanted, {});
        }
        drawChunk(terrain, chunk);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    if (underSky) {
        glPolygonOffset(1, 5);
        drawGround(frame, environment);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (underSky) {
        glDisable(GL_CULL_FACE);
        drawTrees(frame, terrain, view);
    }
    forgetUnusedChunks();
    return m_counts;
}

void TerrainPainter::forgetUnusedChunks() {
    if (m_uploaded.size() > kMostChunksKept) {
        std::erase_if(m_uploaded, [this](const auto& entry) {
            const bool unused = entry.second.lastFrame != m_frames;
            if (unused) {
                glDeleteBuffers(1, &entry.second.vertices);
            }
            return unused;
        });
    }
}

} // namespace trichord
