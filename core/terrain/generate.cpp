#include "core/terrain/generate.h"

#include "core/base/math.h"
#include "core/sim/random.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

/// Dark Mesa's grid. A larger one gets the same large forms, and finer layers of the same kind upon them.
constexpr int kCoarsestCells = 40;
constexpr int kFinestCells = 1280;
constexpr double kFinerLayerShare = 0.45;
/// The share of the way to the centre over which hills rise from the rim.
constexpr double kHillsRise = 0.5;
constexpr std::size_t kTriesPerTree = 20;

/// Random numbers on a grid, smoothed, and then stretched to run from 0 to 1.
class SmoothedNoise {
public:
    SmoothedNoise(int columns, int rows, int smoothing, Random& random)
        : m_area{0, 0, columns - 1, rows - 1}, m_values(m_area.size()) {
        std::ranges::generate(m_values, [&] { return random.uniform(); });
        for (int pass = 0; pass < smoothing; ++pass) {
            smooth();
        }
        const auto [least, most] = std::ranges::minmax(m_values);
        for (double& value : m_values) {
            value = most > least ? (value - least) / (most - least) : 0;
        }
    }

    /// Each coordinate runs from 0 to 1.
    [[nodiscard]] double at(const Vec2& place) const {
        const Vec2 grid = place * Vec2(m_area.lastColumn, m_area.lastRow);
        const auto column = static_cast<int>(grid.x);
        const auto row = static_cast<int>(grid.y);
        const auto across = [&](int y) { return glm::mix(value(column, y), value(column + 1, y), grid.x - column); };
        return glm::mix(across(row), across(row + 1), grid.y - row);
    }

private:
    [[nodiscard]] double value(int column, int row) const {
        return m_values[m_area.indexOf(std::clamp(column, 0, m_area.lastColumn), std::clamp(row, 0, m_area.lastRow))];
    }

    void smooth() {
        std::vector<double> means(m_values.size());
        for (int row = 0; row <= m_area.lastRow; ++row) {
            for (int column = 0; column <= m_area.lastColumn; ++column) {
                double sum = 0;
                for (const int y : {row - 1, row, row + 1}) {
                    sum += value(column - 1, y) + value(column, y) + value(column + 1, y);
                }
                means[m_area.indexOf(column, row)] = sum / 9;
            }
        }
        m_values = std::move(means);
    }

    GridRect m_area;
    std::vector<double> m_values;
};

std::vector<SmoothedNoise> layersFor(const LandscapeShape& shape, const LandscapeRecipe& recipe) {
    Random random{mixBits(recipe.seed)};
    const int longest = std::max(shape.columns, shape.rows) - 1;
    std::vector<SmoothedNoise> layers;
    for (int cells = std::min(longest, kCoarsestCells); cells <= std::min(longest, kFinestCells); cells *= 2) {
        const auto points = [&](int side) { return std::max(1, (side - 1) * cells / longest) + 1; };
        layers.emplace_back(points(shape.columns), points(shape.rows), recipe.smoothing, random);
    }
    return layers;
}

/// From the plain, up the scree and the cliff, to the cap.
double mesaProfile(double weighted) {
    static const std::array<Vec2, 6> kCorners{
        {{0.04, 0}, {0.24, 0.1}, {0.42, 0.4}, {0.5, 0.93}, {0.6, 0.98}, {1.5, 1}}};
    for (std::size_t at = 1; at < kCorners.size(); ++at) {
        if (const Vec2& low = kCorners[at - 1]; weighted < kCorners[at].x) {
            return glm::mix(low.y, kCorners[at].y, std::max(0.0, weighted - low.x) / (kCorners[at].x - low.x));
        }
    }
    return 1;
}

double shareOfPeak(Landform landform, const Vec2& place, double noise) {
    const Vec2 offset = glm::abs(place * 2.0 - 1.0);
    if (landform == Landform::Mesa) {
        return mesaProfile(std::max(0.0, 1 - glm::length(offset)) * (0.4 + 1.1 * noise));
    }
    return noise * glm::smoothstep(0.0, kHillsRise, 1 - offset.x) * glm::smoothstep(0.0, kHillsRise, 1 - offset.y);
}

double slopeAt(const Landscape& landscape, double column, double row) {
    const auto rise = [&](double across, double up) {
        return landscape.surfaceHeight(column + across, row + up) - landscape.surfaceHeight(column - across, row - up);
    };
    constexpr double kReach = 1.0 / 64;
    return glm::length(Vec2(rise(kReach, 0), rise(0, kReach))) / (2 * kReach * landscape.shape().spacing);
}

} // namespace

float roundedFeet(double feet) {
    return static_cast<float>(std::round(feet * 100) / 100);
}

Landscape generateLandscape(const LandscapeShape& shape, const LandscapeRecipe& recipe) {
    Landscape landscape(shape);
    if (recipe.landform == Landform::Flat) {
        return landscape;
    }
    const std::vector<SmoothedNoise> layers = layersFor(shape, recipe);
    const GridRect all = landscape.points();
    std::vector<float> heights(all.size());
    for (int row = 0; row <= all.lastRow; ++row) {
        for (int column = 0; column <= all.lastColumn; ++column) {
            const Vec2 place = Vec2(column, row) / Vec2(all.lastColumn, all.lastRow);
            double noise = 0.5;
            double share = 1;
            for (const SmoothedNoise& layer : layers) {
                noise += (layer.at(place) - 0.5) * share;
                share *= kFinerLayerShare;
            }
            heights[all.indexOf(column, row)] =
                static_cast<float>(shareOfPeak(recipe.landform, place, std::max(noise, 0.0)));
        }
    }
    const double highest = std::ranges::max(heights);
    for (float& height : heights) {
        height = highest > 0 ? roundedFeet(height / highest * recipe.peak * shape.ceiling) : 0;
    }
    landscape.setHeights(all, heights);
    return landscape;
}

void scatterTrees(Landscape& landscape, const TreeScatter& scatter) {
    Random random{mixBits(~scatter.seed)};
    const GridRect all = landscape.points();
    std::vector<LandscapeTree> trees;
    for (std::size_t tries = 0; trees.size() < scatter.count && tries < kTriesPerTree * scatter.count; ++tries) {
        const LandscapeTree tree{static_cast<float>(random.uniform(0, all.lastColumn)),
                                 static_cast<float>(random.uniform(0, all.lastRow)),
                                 roundedFeet(scatter.height * random.uniform(0.75, 1.25))};
        if (slopeAt(landscape, tree.column, tree.row) <= scatter.steepest) {
            trees.push_back(tree);
        }
    }
    landscape.addTrees(trees);
}

std::vector<EntityId> addMountainRing(Level& level, const MountainRing& ring, double unitsPerFoot,
                                      FunctionRef<std::string()> nextFile) {
    const Vec2 size = Vec2(ring.shape.columns - 1, ring.shape.rows - 1) * ring.shape.spacing;
    // Neighbours' middles are at least a side apart, so only their low corners can overlap.
    const double apart = ring.count > 1 ? std::max(size.x, size.y) / (2 * math::sinCosTurns(0.5 / ring.count).sin) : 0;
    const double radius = std::max(apart, ring.clearing + glm::length(size) / 2) * unitsPerFoot;
    Random random{mixBits(ring.recipe.seed)};
    std::vector<EntityId> entities;
    for (int index = 0; index < ring.count; ++index) {
        LandscapeRecipe recipe = ring.recipe;
        recipe.seed = random.next();
        recipe.peak *= random.uniform(0.5, 1);
        Landscape landscape = generateLandscape(ring.shape, recipe);
        TreeScatter trees = ring.trees;
        trees.seed = recipe.seed;
        scatterTrees(landscape, trees);
        const math::SinCos way = math::sinCosTurns((index + 0.5) / ring.count);
        const Vec3 origin = ring.centre + glm::round(Vec3(way.cos, way.sin, 0) * radius);
        entities.push_back(addLandscape(level, nextFile(), std::move(landscape), origin));
    }
    return entities;
}

} // namespace trichord
