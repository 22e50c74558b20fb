#include "tests/support/levels.h"

#include <map>

namespace trichord::test {

LevelMaker::LevelMaker(std::initializer_list<Property> worldKeys) : world(entity("worldspawn", worldKeys)) {
    level.file = "made.map";
}

EntityId LevelMaker::entity(const std::string& classname, std::vector<Property> keys) {
    keys.insert(keys.begin(), {"classname", classname});
    return level.add(Entity{.properties = std::move(keys)});
}

EntityId LevelMaker::point(const std::string& classname, const Vec3& origin, std::vector<Property> keys) {
    keys.push_back({"origin", formatVector(origin)});
    return entity(classname, std::move(keys));
}

BrushId LevelMaker::box(const Box& box, const std::string& texture, EntityId owner) {
    return level.add(boxBrush(owner ? owner : world, box, texture));
}

BrushId LevelMaker::subtract(const Box& space, const std::string& texture, int order) {
    return box(space, texture, entity("csg_brush", {{"operation", "subtract"}, {"order", std::to_string(order)}}));
}

std::vector<BrushId> LevelMaker::room(const Box& inside, const std::string& texture) {
    std::vector<BrushId> walls;
    for (int axis = 0; axis < 3; ++axis) {
        Box lower = inside.grown(16);
        Box upper = lower;
        lower.max[axis] = inside.min[axis];
        upper.min[axis] = inside.max[axis];
        walls.push_back(box(lower, texture));
        walls.push_back(box(upper, texture));
    }
    return walls;
}

CompiledLevel LevelMaker::compile() const {
    return compileLevel(level).value_or(CompiledLevel());
}

double areaWithTexture(const CompiledLevel& level, std::string_view texture, std::size_t model) {
    double area = 0;
    for (const CompiledFace& face : level.models[model].faces.of(level.faces)) {
        if (level.textureNames[level.surfaces[face.surface].texture] != texture) {
            continue;
        }
        const auto corners = face.corners.of(level.faceVertices);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3 twice =
                glm::cross(level.vertices[corners[i]], level.vertices[corners[(i + 1) % corners.size()]]);
            area += glm::dot(twice, level.planeOf(face).normal) / 2;
        }
    }
    return area;
}

std::size_t openEdges(const CompiledLevel& level) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (const CompiledFace& face : level.faces) {
        const auto corners = face.corners.of(level.faceVertices);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::uint32_t from = corners[i];
            const std::uint32_t to = corners[(i + 1) % corners.size()];
            balance[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    }
    return static_cast<std::size_t>(std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; }));
}

} // namespace trichord::test
