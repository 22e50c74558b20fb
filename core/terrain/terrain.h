#pragma once

#include "core/geometry/box.h"
#include "core/geometry/contact.h"
#include "core/terrain/landscapes.h"

namespace trichord {

struct Project;

/// A landscape where its entity puts it, in level units. It is solid: where its rim is above the flat ground, a
/// vertical wall joins the two.
struct TerrainPatch {
    TerrainPatch(LandscapePlacement where, std::shared_ptr<const Landscape> heights, double unitsPerFoot);

    LandscapePlacement placement;
    /// Never null.
    std::shared_ptr<const Landscape> landscape;
    /// Level units to the foot, and between grid points.
    double scale;
    double step;
    /// Grid point (0, 0) at height 0.
    Vec3 corner;

    /// From grid steps and feet.
    [[nodiscard]] Vec3 place(double column, double row, double feet) const {
        return corner + Vec3(column * step, row * step, feet * scale);
    }
    [[nodiscard]] Vec3 point(int column, int row) const { return place(column, row, landscape->height(column, row)); }
    [[nodiscard]] Vec3 footOf(const LandscapeTree& tree) const {
        return place(tree.column, tree.row, landscape->surfaceHeight(tree.column, tree.row));
    }
    /// In grid steps.
    [[nodiscard]] Vec2 gridAt(const Vec2& position) const { return (position - Vec2(corner)) / step; }
    [[nodiscard]] bool covers(const Vec2& position) const;
    /// From height 0 to the ceiling.
    [[nodiscard]] Box bounds() const;
    /// Tight around its triangles, without its trees.
    [[nodiscard]] Box tileBounds(int tileColumn, int tileRow) const;
};

/// The ground of a level, in level units: endless and flat, with patches standing on it. Everything below the surface
/// is solid; trees are not. Any number of threads may query one.
class Terrain {
public:
    /// Flat ground alone.
    explicit Terrain(double groundHeight = 0) : m_groundHeight(groundHeight) {}
    /// Null if there are no placements. The flat ground is as high as the lowest origin, and has the first one's
    /// texture. A landscape that the level does not hold leaves only that.
    [[nodiscard]] static std::shared_ptr<const Terrain> placed(std::span<const LandscapePlacement> placements,
                                                               const Level& level, double unitsPerFoot);
    /// The same with the heights that the level holds now, at a cost that does not depend on the level's size.
    [[nodiscard]] std::shared_ptr<const Terrain> withHeightsOf(const Level& level) const;

    [[nodiscard]] double groundHeight() const { return m_groundHeight; }
    [[nodiscard]] const std::string& groundTexture() const { return m_groundTexture; }
    /// Level units to the foot.
    [[nodiscard]] double scale() const { return m_scale; }
    [[nodiscard]] const std::vector<TerrainPatch>& patches() const { return m_patches; }
    /// The one whose surface is highest there, or null over bare ground.
    [[nodiscard]] const TerrainPatch* patchAt(const Vec2& position) const;

    [[nodiscard]] double heightAt(const Vec2& position) const;
    /// Of the triangle there.
    [[nodiscard]] Vec3 normalAt(const Vec2& position) const;
    [[nodiscard]] bool isUnderground(const Vec3& point) const { return point.z < heightAt(point); }

    /// Where a segment meets the surface. From underground, that is at once.
    [[nodiscard]] std::optional<Contact> ray(const Vec3& from, const Vec3& delta) const;
    /// As against brushes: the sphere stops a skin short, and one in contact may move along the surface or away.
    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& delta, double radius) const;
    /// From the nearest surface, if that is within `reach`. Underground, it is the way straight up.
    [[nodiscard]] std::optional<Separation> separation(const Vec3& point, double reach) const;

    /// True if both place the very same landscapes alike.
    [[nodiscard]] bool hasSameSurface(const Terrain& other) const;
    /// The same, with the same entities and textures.
    bool operator==(const Terrain& other) const { return hasSameSurface(other) && m_placements == other.m_placements; }

private:
    double m_groundHeight;
    double m_scale = 1;
    std::string m_groundTexture;
    std::vector<LandscapePlacement> m_placements;
    std::vector<TerrainPatch> m_patches;
};

/// Null for a level without a `landscape` entity. Those on omitted layers do not count.
[[nodiscard]] std::shared_ptr<const Terrain> terrainOf(const Level& level, double unitsPerFoot);
/// At the scale of its rules.
[[nodiscard]] std::shared_ptr<const Terrain> terrainOf(const Project& project);

} // namespace trichord
