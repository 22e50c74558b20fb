#include "core/sim/collision/convex.h"
#include "core/terrain/terrain.h"

// Rays and spheres against the triangles of a terrain.
namespace trichord {
namespace {

constexpr int kCells = LandscapeTile::kCells;
/// Level units. Cells overlap by this, so that rounding lets no ray between two.
constexpr double kSeam = 1e-7;

struct Triangle {
    /// Counter-clockwise from outside.
    std::array<Vec3, 3> corners;

    [[nodiscard]] Vec3 areaNormal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

    [[nodiscard]] Separation separation(const Vec3& point) const {
        const Vec3 across = areaNormal();
        bool overFace = glm::dot(across, across) > 0;
        const Vec3 normal = overFace ? glm::normalize(across) : Vec3(0, 0, 1);
        Separation nearest{std::numeric_limits<double>::infinity(), normal};
        for (std::size_t at = 0, before = 2; at < 3; before = at++) {
            overFace =
                overFace && glm::dot(glm::cross(corners[at] - corners[before], point - corners[at]), across) >= 0;
            const Vec3 away = point - nearestOnSegment(point, corners[before], corners[at]);
            if (const double distance = glm::length(away); distance < nearest.distance) {
                nearest = {distance, distance > kSeam ? away / distance : normal};
            }
        }
        const double height = glm::dot(point - corners[0], normal);
        return overFace ? Separation{std::abs(height), height < -kSeam ? -normal : normal} : nearest;
    }
};

struct FlatGround {
    double height = 0;

    [[nodiscard]] Separation separation(const Vec3& point) const { return {point.z - height}; }
};

struct Cell {
    /// Counter-clockwise from its first point.
    std::array<Vec3, 4> corners;
    /// Whether the side from each corner to the next is on the patch's rim.
    std::array<bool, 4> onRim{};

    [[nodiscard]] Triangle half(std::size_t which) const {
        return {{corners[0], corners[which + 1], corners[which + 2]}};
    }

    void forEachTriangle(double ground, FunctionRef<void(const Triangle&)> visit) const {
        visit(half(0));
        visit(half(1));
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const Vec3& a = corners[side];
            const Vec3& b = corners[(side + 1) % corners.size()];
            if (onRim[side] && std::max(a.z, b.z) > ground) {
                visit({{a, Vec3(a.x, a.y, ground), b}});
                visit({{b, Vec3(a.x, a.y, ground), Vec3(b.x, b.y, ground)}});
            }
        }
    }

    /// Where a segment enters all that is under one half.
    [[nodiscard]] std::optional<Contact> enter(std::size_t which, const Vec3& from, const Vec3& delta) const {
        const Triangle top = half(which);
        const Vec3 up = glm::normalize(top.areaNormal());
        Contact entry{0, up};
        double exit = 1;
        const auto clip = [&](const Vec3& normal, const Vec3& onPlane, double margin, bool isSurface) {
            const double height = glm::dot(from - onPlane, normal) - margin;
            const double closing = -glm::dot(normal, delta);
            if (height >= 0 && closing <= 0) {
                exit = -1;
            } else if (height >= 0 && height >= closing * entry.fraction) {
                entry = {height / closing, isSurface ? normal : up};
            } else if (height < 0 && closing < 0) {
                exit = std::min(exit, height / closing);
            }
        };
        const std::array<bool, 3> walls =
            which == 0 ? std::array{onRim[0], onRim[1], false} : std::array{false, onRim[2], onRim[3]};
        for (std::size_t side = 0; side < walls.size(); ++side) {
            const Vec3 along = top.corners[(side + 1) % walls.size()] - top.corners[side];
            clip(glm::normalize(Vec3(along.y, -along.x, 0)), top.corners[side], kSeam, walls[side]);
        }
        clip(up, top.corners[0], 0, true);
        return entry.fraction <= exit ? std::optional(entry) : std::nullopt;
    }
};

/// Finds the cells of a patch that a segment passes within a margin of, the nearer ones first.
class CellSearch {
public:
    using Visit = FunctionRef<void(const Cell&)>;

    /// The visitor may lower `reach`, the fraction of the segment that still matters.
    CellSearch(const TerrainPatch& patch, const Vec3& from, const Vec3& delta, double margin, const double& reach)
        : m_patch(patch), m_from(from), m_delta(delta), m_margin(margin + 2 * kSeam), m_reach(reach) {}

    void run(Visit visit) const {
        const GridRect all = m_patch.landscape->cells();
        const Vec2 low = m_patch.gridAt(glm::min(m_from, m_from + m_delta) - m_margin);
        const Vec2 high = m_patch.gridAt(glm::max(m_from, m_from + m_delta) + m_margin);
        if (high.x >= 0 && high.y >= 0 && low.x <= all.columns() && low.y <= all.rows()) {
            const auto cell = [](double at, int last) { return static_cast<int>(std::clamp<double>(at, 0, last)); };
            search({cell(low.x, all.lastColumn), cell(low.y, all.lastRow), cell(high.x, all.lastColumn),
                    cell(high.y, all.lastRow)},
                   nullptr, visit);
        }
    }

private:
    [[nodiscard]] bool passesBelow(const GridRect& cells, double feet) const {
        const Vec3 low = m_patch.place(cells.firstColumn, cells.firstRow, 0) - m_margin;
        const Vec3 high = m_patch.place(cells.lastColumn + 1, cells.lastRow + 1, feet) + m_margin;
        double first = 0;
        double last = m_reach;
        for (int axis = 0; axis < 2; ++axis) {
            if (m_delta[axis] != 0) {
                const double a = (low[axis] - m_from[axis]) / m_delta[axis];
                const double b = (high[axis] - m_from[axis]) / m_delta[axis];
                first = std::max(first, std::min(a, b));
                last = std::min(last, std::max(a, b));
            }
        }
        return first <= last && m_from.z + m_delta.z * (m_delta.z < 0 ? last : first) <= high.z;
    }

    void visitCell(const GridRect& at, const LandscapeTile& tile, Visit visit) const {
        const GridRect all = m_patch.landscape->cells();
        const int column = at.firstColumn;
        const int row = at.firstRow;
        float highest = 0;
        const auto corner = [&](int across, int up) {
            const float feet = tile.at(column % kCells + across, row % kCells + up);
            highest = std::max(highest, feet);
            return m_patch.place(column + across, row + up, feet);
        };
        const Cell cell{{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)},
                        {row == 0, column == all.lastColumn, row == all.lastRow, column == 0}};
        if (passesBelow(at, highest)) {
            visit(cell);
        }
    }

    void search(const GridRect& cells, const LandscapeTile* tile, Visit visit) const {
        const GridRect tiles{cells.firstColumn / kCells, cells.firstRow / kCells, cells.lastColumn / kCells,
                             cells.lastRow / kCells};
        if (tile == nullptr && tiles.size() == 1) {
            tile = &m_patch.landscape->tile(tiles.firstColumn, tiles.firstRow);
        }
        if (!passesBelow(cells, tile != nullptr ? tile->highest : m_patch.landscape->shape().ceiling + 1)) {
            return;
        }
        if (cells.size() == 1 && tile != nullptr) {
            visitCell(cells, *tile, visit);
            return;
        }
        // Between tiles while there are several, and then between cells.
        const GridRect& parts = tile != nullptr ? cells : tiles;
        const int unit = tile != nullptr ? 1 : kCells;
        const bool acrossColumns = parts.columns() >= parts.rows();
        std::array<GridRect, 2> halves{cells, cells};
        if (acrossColumns) {
            halves[1].firstColumn = (parts.firstColumn + parts.columns() / 2) * unit;
            halves[0].lastColumn = halves[1].firstColumn - 1;
        } else {
            halves[1].firstRow = (parts.firstRow + parts.rows() / 2) * unit;
            halves[0].lastRow = halves[1].firstRow - 1;
        }
        const std::size_t nearer = m_delta[acrossColumns ? 0 : 1] < 0 ? 1 : 0;
        search(halves[nearer], tile, visit);
        search(halves[1 - nearer], tile, visit);
    }

    const TerrainPatch& m_patch;
    Vec3 m_from;
    Vec3 m_delta;
    double m_margin;
    const double& m_reach;
};

struct FirstContact {
    std::optional<Contact> contact;
    double reach = 1;

    void offer(const std::optional<Contact>& other) {
        if (other && other->fraction <= 1 && (!contact || other->fraction < reach)) {
            contact = Contact{other->fraction, other->normal, 0, true};
            reach = other->fraction;
        }
    }
};

} // namespace

std::optional<Contact> Terrain::ray(const Vec3& from, const Vec3& delta) const {
    if (isUnderground(from)) {
        return Contact{0, normalAt(from), 0, true};
    }
    FirstContact first;
    if (delta.z < 0) {
        first.offer(Contact{(from.z - m_groundHeight) / -delta.z});
    }
    for (const TerrainPatch& patch : m_patches) {
        CellSearch(patch, from, delta, 0, first.reach).run([&](const Cell& cell) {
            first.offer(cell.enter(0, from, delta));
            first.offer(cell.enter(1, from, delta));
        });
    }
    return first.contact;
}

std::optional<Contact> Terrain::sweep(const Vec3& from, const Vec3& delta, double radius) const {
    if (isUnderground(from)) {
        const Vec3 normal = normalAt(from);
        return glm::dot(normal, delta) < -kParallelMove ? std::optional(Contact{0, normal, 0, true}) : std::nullopt;
    }
    FirstContact first;
    first.offer(sweepAgainstSolid(FlatGround{m_groundHeight}, from, delta, radius));
    for (const TerrainPatch& patch : m_patches) {
        CellSearch(patch, from, delta, radius + kContactSkin, first.reach).run([&](const Cell& cell) {
            cell.forEachTriangle(m_groundHeight, [&](const Triangle& triangle) {
                first.offer(sweepAgainstSolid(triangle, from, delta, radius));
            });
        });
    }
    return first.contact;
}

std::optional<Separation> Terrain::separation(const Vec3& point, double reach) const {
    if (const double above = point.z - heightAt(point); above < 0) {
        return Separation{above};
    }
    Separation nearest = FlatGround{m_groundHeight}.separation(point);
    const double whole = 1;
    for (const TerrainPatch& patch : m_patches) {
        CellSearch(patch, point, Vec3(0), std::min(reach, nearest.distance), whole).run([&](const Cell& cell) {
            cell.forEachTriangle(m_groundHeight, [&](const Triangle& triangle) {
                const Separation apart = triangle.separation(point);
                nearest = apart.distance < nearest.distance ? apart : nearest;
            });
        });
    }
    return nearest.distance < reach ? std::optional(nearest) : std::nullopt;
}

} // namespace trichord
