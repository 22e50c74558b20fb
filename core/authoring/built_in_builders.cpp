#include "core/authoring/builders.h"
#include "core/base/math.h"
#include "core/schema/describe.h"

#include <cmath>

namespace trichord {
namespace {

using Clouds = std::vector<PointCloud>;

double numberParameter(const ValueRecord& parameters, std::string_view name) {
    const Value& value = *findMember(parameters, name);
    const auto* whole = value.getIf<std::int64_t>();
    return whole != nullptr ? static_cast<double>(*whole) : value.as<double>();
}

bool flagParameter(const ValueRecord& parameters, std::string_view name) {
    return findMember(parameters, name)->as<bool>();
}

PointCloud uprightPrism(const std::vector<Vec2>& outline, double bottom, double top) {
    PointCloud cloud;
    for (const Vec2& corner : outline) {
        cloud.emplace_back(corner, bottom);
        cloud.emplace_back(corner, top);
    }
    return cloud;
}

Vec2 onUnitCircle(double turns) {
    const auto [sin, cos] = math::sinCosTurns(turns);
    return {cos, sin};
}

/// A regular polygon, stretched to touch all four sides of a rectangle.
std::vector<Vec2> ringFilling(const Vec2& low, const Vec2& high, const ValueRecord& parameters) {
    const double sides = numberParameter(parameters, "sides");
    const double start = flagParameter(parameters, "flat_sides") ? 0.5 : 0;
    std::vector<Vec2> ring;
    Vec2 least{0};
    Vec2 most{0};
    for (int side = 0; side < sides; ++side) {
        ring.push_back(onUnitCircle((start + side) / sides));
        least = glm::min(least, ring.back());
        most = glm::max(most, ring.back());
    }
    for (Vec2& corner : ring) {
        corner = low + (corner - least) / (most - least) * (high - low);
    }
    return ring;
}

Result<Clouds> boxShape(const Vec3& size, const ValueRecord&) {
    return Clouds{uprightPrism({{0, 0}, {size.x, 0}, {0, size.y}, {size.x, size.y}}, 0, size.z)};
}

Result<Clouds> wedgeShape(const Vec3& size, const ValueRecord&) {
    PointCloud cloud = uprightPrism({{size.x, 0}, {size.x, size.y}}, 0, size.z);
    cloud.insert(cloud.end(), {Vec3(0), Vec3(0, size.y, 0)});
    return Clouds{cloud};
}

Result<Clouds> cylinderShape(const Vec3& size, const ValueRecord& parameters) {
    const std::vector<Vec2> outer = ringFilling(Vec2(0), Vec2(size), parameters);
    const double wall = numberParameter(parameters, "wall");
    if (wall == 0) {
        return Clouds{uprightPrism(outer, 0, size.z)};
    }
    if (2 * wall >= std::min(size.x, size.y)) {
        return fail("wall: it leaves no room inside; make it thinner or the cylinder wider");
    }
    const std::vector<Vec2> inner = ringFilling(Vec2(wall), Vec2(size) - wall, parameters);
    Clouds clouds;
    for (std::size_t side = 0; side < outer.size(); ++side) {
        const std::size_t next = (side + 1) % outer.size();
        clouds.push_back(uprightPrism({outer[side], outer[next], inner[next], inner[side]}, 0, size.z));
    }
    return clouds;
}

Result<Clouds> coneShape(const Vec3& size, const ValueRecord& parameters) {
    const Vec2 centre = Vec2(size) / 2.0;
    PointCloud cloud;
    for (const Vec2& corner : ringFilling(Vec2(0), Vec2(size), parameters)) {
        cloud.emplace_back(corner, 0);
        cloud.emplace_back(centre + (corner - centre) * numberParameter(parameters, "top"), size.z);
    }
    return Clouds{cloud};
}

Result<Clouds> sphereShape(const Vec3& size, const ValueRecord& parameters) {
    const double bands = numberParameter(parameters, "bands");
    const double widest = onUnitCircle(std::floor(bands / 2) / bands / 2).y;
    const Vec2 centre = Vec2(size) / 2.0;
    const std::vector<Vec2> equator = ringFilling(Vec2(0), Vec2(size), parameters);
    PointCloud cloud{Vec3(centre, 0), Vec3(centre, size.z)};
    for (int band = 1; band < bands; ++band) {
        const Vec2 latitude = onUnitCircle(band / bands / 2);
        for (const Vec2& corner : equator) {
            cloud.emplace_back(centre + (corner - centre) * (latitude.y / widest), size.z * (1 + latitude.x) / 2);
        }
    }
    return Clouds{cloud};
}

Result<Clouds> archShape(const Vec3& size, const ValueRecord& parameters) {
    const double segments = numberParameter(parameters, "segments");
    const double thickness = numberParameter(parameters, "thickness");
    const Vec2 outer{size.x / 2, size.z};
    if (thickness >= std::min(outer.x, outer.y)) {
        return fail("thickness: it leaves no opening; make it thinner or the arch larger");
    }
    const double highest = onUnitCircle(std::floor(segments / 2) / segments / 2).y;
    const bool square = flagParameter(parameters, "square_outside");
    Clouds clouds;
    for (int segment = 0; segment < segments; ++segment) {
        const Vec2 a = onUnitCircle(segment / segments / 2) / Vec2(1, highest);
        const Vec2 b = onUnitCircle((segment + 1) / segments / 2) / Vec2(1, highest);
        const auto outside = [&](const Vec2& way) {
            return way * outer / (square ? std::max(std::abs(way.x), way.y) : 1);
        };
        std::vector<Vec2> outline{a * (outer - thickness), b * (outer - thickness), outside(a), outside(b)};
        for (const double side : {1.0, -1.0}) {
            if (square && (a.y - side * a.x) * (b.y - side * b.x) < 0) {
                outline.push_back(outer * Vec2(side, 1));
            }
        }
        PointCloud& cloud = clouds.emplace_back();
        for (const Vec2& corner : outline) {
            cloud.emplace_back(outer.x + corner.x, 0, corner.y);
            cloud.emplace_back(outer.x + corner.x, size.y, corner.y);
        }
    }
    return clouds;
}

/// The bottom and top of each step.
Result<std::vector<Vec2>> stepHeights(double height, const ValueRecord& parameters) {
    constexpr double kMostSteps = 512;
    const double steps = std::ceil(height / numberParameter(parameters, "step_height"));
    if (steps > kMostSteps) {
        return fail("step_height: that makes more than 512 steps");
    }
    const bool solid = flagParameter(parameters, "solid");
    std::vector<Vec2> heights;
    heights.reserve(static_cast<std::size_t>(steps));
    for (int step = 0; step < steps; ++step) {
        heights.emplace_back(solid ? 0 : height * step / steps, height * (step + 1) / steps);
    }
    return heights;
}

Result<Clouds> stairsShape(const Vec3& size, const ValueRecord& parameters) {
    return stepHeights(size.z, parameters).map([&](const std::vector<Vec2>& heights) {
        const double tread = size.x / static_cast<double>(heights.size());
        Clouds clouds;
        for (const Vec2& height : heights) {
            const double near = tread * static_cast<double>(clouds.size());
            clouds.push_back(uprightPrism({{near, 0}, {near + tread, 0}, {near, size.y}, {near + tread, size.y}},
                                          height.x, height.y));
        }
        return clouds;
    });
}

Result<Clouds> spiralShape(const Vec3& size, const ValueRecord& parameters) {
    return stepHeights(size.z, parameters).and_then([&](const std::vector<Vec2>& heights) -> Result<Clouds> {
        const double sweep = numberParameter(parameters, "turn") / 360 / static_cast<double>(heights.size());
        if (sweep > 1.0 / 3) {
            return fail("turn: each step would go more than a third of the way round; make the stairs taller");
        }
        const double well = numberParameter(parameters, "well");
        const Vec2 radius = Vec2(size) / 2.0;
        const Vec2 reach = radius * Vec2(1, flagParameter(parameters, "clockwise") ? -1 : 1);
        Clouds clouds;
        for (const Vec2& height : heights) {
            const auto step = static_cast<double>(clouds.size());
            const Vec2 a = onUnitCircle(sweep * step) * reach;
            const Vec2 b = onUnitCircle(sweep * (step + 1)) * reach;
            clouds.push_back(
                uprightPrism({radius + a, radius + b, radius + a * well, radius + b * well}, height.x, height.y));
        }
        return clouds;
    });
}

std::vector<BrushBuilder> describeBuilders() {
    const auto count = [](const char* name, Range range, const char* help, std::int64_t value) {
        return looseField<std::int64_t>(name, {.range = range, .help = help}, value);
    };
    const auto amount = [](const char* name, const char* unit, Range range, const char* help, double value) {
        return looseField<double>(name, {.unit = unit, .range = range, .help = help}, value);
    };
    const auto flag = [](const char* name, const char* help, bool value) {
        return looseField<bool>(name, {.help = help}, value);
    };
    constexpr const char* kUnits = "level units";
    constexpr const char* kSolidHelp = "Whether each step reaches down to the floor.";
    const Field sides = count("sides", {3, 64}, "How many sides go round it.", 8);
    const Field flat = flag("flat_sides", "Whether sides, not corners, touch the box.", true);
    const Field rise = amount("step_height", kUnits, {1}, "The most that a step rises. A walker climbs 18.", 16);
    return {
        {{"box", "Fills the box."}, boxShape},
        {{"wedge", "A ramp."}, wedgeShape},
        {{"cylinder",
          "A pillar, or a pipe.",
          {sides, flat, amount("wall", kUnits, {0}, "The thickness of a pipe. 0 makes it solid.", 0)}},
         cylinderShape},
        {{"cone",
          "Narrows towards its top.",
          {sides, flat, amount("top", "", {0, 1}, "The top's width as a share of the base's.", 0)}},
         coneShape},
        {{"sphere", "A ball.", {sides, flat, count("bands", {2, 16}, "How many bands lie between its poles.", 6)}},
         sphereShape},
        {{"arch",
          "Half a ring, standing on its ends.",
          {count("segments", {2, 64}, "How many brushes make it.", 8),
           amount("thickness", kUnits, {1}, "From the opening to the outside.", 16),
           flag("square_outside", "Whether it fills the box's corners, to fit in a wall.", false)}},
         archShape},
        {{"stairs", "A straight flight.", {rise, flag("solid", kSolidHelp, true)}}, stairsShape},
        {{"spiral_stairs",
          "A flight that winds about the box's middle.",
          {rise, flag("solid", kSolidHelp, false), amount("turn", "degrees", {10, 3600}, "From bottom to top.", 360),
           amount("well", "", {0, 0.9}, "The width of the hole in the middle, as a share of the whole.", 0.25),
           flag("clockwise", "Which way it climbs, as seen from above.", false)}},
         spiralShape},
    };
}

} // namespace

const std::vector<BrushBuilder>& builtInBuilders() {
    static const std::vector<BrushBuilder> kBuilders = describeBuilders();
    return kBuilders;
}

} // namespace trichord
