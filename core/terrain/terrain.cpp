#include "core/terrain/terrain.h"

#include "core/model/hierarchy.h"
#include "core/model/project.h"
#include "core/model/project_settings.h"

namespace trichord {
namespace {

double surfaceOf(const TerrainPatch& patch, const Vec2& position) {
    const Vec2 grid = patch.gridAt(position);
    return patch.corner.z + patch.landscape->surfaceHeight(grid.x, grid.y) * patch.scale;
}

} // namespace

TerrainPatch::TerrainPatch(LandscapePlacement where, std::shared_ptr<const Landscape> heights, double unitsPerFoot)
    : placement(std::move(where)), landscape(std::move(heights)), scale(unitsPerFoot),
      step(landscape->shape().spacing * scale),
      corner(placement.origin - Vec3(landscape->shape().columns - 1, landscape->shape().rows - 1, 0) * (step / 2)) {}

bool TerrainPatch::covers(const Vec2& position) const {
    return bounds().contains({position, corner.z});
}

Box TerrainPatch::bounds() const {
    const LandscapeShape& shape = landscape->shape();
    return {corner, place(shape.columns - 1, shape.rows - 1, shape.ceiling)};
}

Box TerrainPatch::tileBounds(int tileColumn, int tileRow) const {
    const GridRect points = landscape->pointsOfTile(tileColumn, tileRow);
    const LandscapeTile& tile = landscape->tile(tileColumn, tileRow);
    return {place(points.firstColumn, points.firstRow, tile.lowest),
            place(points.lastColumn, points.lastRow, tile.highest)};
}

std::shared_ptr<const Terrain> Terrain::placed(std::span<const LandscapePlacement> placements, const Level& level,
                                               double unitsPerFoot) {
    if (placements.empty()) {
        return nullptr;
    }
    auto terrain = std::make_shared<Terrain>(placements.front().origin.z);
    terrain->m_scale = unitsPerFoot;
    terrain->m_groundTexture = placements.front().texture;
    terrain->m_placements.assign(placements.begin(), placements.end());
    for (const LandscapePlacement& placement : placements) {
        terrain->m_groundHeight = std::min(terrain->m_groundHeight, placement.origin.z);
        if (auto landscape = findLandscape(level, placement.file)) {
            terrain->m_patches.emplace_back(placement, std::move(landscape), unitsPerFoot);
        }
    }
    return terrain;
}

std::shared_ptr<const Terrain> Terrain::withHeightsOf(const Level& level) const {
    return m_placements.empty() ? std::make_shared<const Terrain>(*this) : placed(m_placements, level, m_scale);
}

const TerrainPatch* Terrain::patchAt(const Vec2& position) const {
    const TerrainPatch* highest = nullptr;
    for (const TerrainPatch& patch : m_patches) {
        if (patch.covers(position) &&
            (highest == nullptr || surfaceOf(patch, position) > surfaceOf(*highest, position))) {
            highest = &patch;
        }
    }
    return highest;
}

double Terrain::heightAt(const Vec2& position) const {
    const TerrainPatch* patch = patchAt(position);
    return patch != nullptr ? surfaceOf(*patch, position) : m_groundHeight;
}

Vec3 Terrain::normalAt(const Vec2& position) const {
    const TerrainPatch* patch = patchAt(position);
    if (patch == nullptr) {
        return {0, 0, 1};
    }
    const Vec2 grid = patch->gridAt(position);
    const GridRect cells = patch->landscape->cells();
    const int column = std::clamp(static_cast<int>(grid.x), 0, cells.lastColumn);
    const int row = std::clamp(static_cast<int>(grid.y), 0, cells.lastRow);
    const Vec3 first = patch->point(column, row);
    const Vec3 diagonal = patch->point(column + 1, row + 1) - first;
    return glm::normalize(grid.x - column >= grid.y - row
                              ? glm::cross(patch->point(column + 1, row) - first, diagonal)
                              : glm::cross(diagonal, patch->point(column, row + 1) - first));
}

bool Terrain::hasSameSurface(const Terrain& other) const {
    return m_groundHeight == other.m_groundHeight && m_scale == other.m_scale &&
           std::ranges::equal(m_patches, other.m_patches, [](const TerrainPatch& a, const TerrainPatch& b) {
               return a.landscape == b.landscape && a.corner == b.corner;
           });
}

std::shared_ptr<const Terrain> terrainOf(const Level& level, double unitsPerFoot) {
    std::vector<LandscapePlacement> placements = landscapePlacements(level);
    if (!placements.empty()) {
        const Hierarchy hierarchy(level);
        std::erase_if(placements,
                      [&](const LandscapePlacement& each) { return hierarchy.inherits(each.entity, kLayerOmitted); });
    }
    return Terrain::placed(placements, level, unitsPerFoot);
}

std::shared_ptr<const Terrain> terrainOf(const Project& project) {
    return terrainOf(project.level, project.settings->rules.mesaScale);
}

} // namespace trichord
