#pragma once

#include "core/compile/compile.h"

namespace trichord::test {

/// Builds small levels in code.
class LevelMaker {
public:
    LevelMaker(std::initializer_list<Property> worldKeys = {});

    EntityId entity(const std::string& classname, std::vector<Property> keys = {});
    EntityId point(const std::string& classname, const Vec3& origin, std::vector<Property> keys = {});
    /// With no owner, a world brush.
    BrushId box(const Box& box, const std::string& texture = "wall", EntityId owner = {});
    BrushId subtract(const Box& space, const std::string& texture = "wall", int order = 0);
    /// Six walls, 16 thick, about the box: lower X, upper X, lower Y, and so on.
    std::vector<BrushId> room(const Box& inside, const std::string& texture = "wall");

    [[nodiscard]] CompiledLevel compile() const;

    Level level;
    EntityId world;
};

/// The total area of a model's faces with that texture.
[[nodiscard]] double areaWithTexture(const CompiledLevel& level, std::string_view texture, std::size_t model = 0);

/// The number of edges that no other face walks the opposite way.
[[nodiscard]] std::size_t openEdges(const CompiledLevel& level);

} // namespace trichord::test
