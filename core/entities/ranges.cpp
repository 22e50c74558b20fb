#include "core/entities/ranges.h"

#include "core/base/math.h"
#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "core/model/robot_row.h"

namespace trichord {
namespace {

const RobotRow* robotRowOf(const Project& project, const Entity& entity) {
    const RobotClass* mapping = project.settings->rules.robotClassOf(entity.classname());
    const bool named = equalsIgnoringCase(entity.classname(), "robot");
    if (!named && (mapping == nullptr || !mapping->ship.name.empty())) {
        return nullptr;
    }
    const std::string_view name = named ? entity.get("robot") : mapping->robot.name;
    const Table& table = *project.tables.table(RobotRow::kTable);
    const std::size_t row = name.empty() ? 0 : table.indexOf(name).value_or(table.size());
    return row < table.size() ? static_cast<const RobotRow*>(table.rows()[row].get()) : nullptr;
}

Vec3 directionOfAngles(double yaw, double pitch) {
    const math::SinCos turn = math::sinCosDegrees(yaw);
    const math::SinCos rise = math::sinCosDegrees(pitch);
    return {turn.cos * rise.cos, turn.sin * rise.cos, rise.sin};
}

} // namespace

std::vector<EntityRange> rangesOf(const Project& project, const Entity& entity) {
    // A robot sees any distance within its room, so its cone has no true length.
    constexpr double kViewInSizes = 8;
    std::vector<EntityRange> ranges;
    if (const RobotRow* robot = robotRowOf(project, entity); robot != nullptr && robot->thinks()) {
        const double scale = project.settings->rules.descentScale;
        ranges.push_back({"view", kViewInSizes * robot->size * scale, math::degrees(math::acos(robot->fov))});
        if (robot->moves() && robot->circleDistance > 0) {
            ranges.push_back({"circle_distance", robot->circleDistance * scale});
        }
    }
    for (const auto& [key, value] : entity.properties) {
        const std::string name = lowercase(key);
        const double radius = parseNumber(value).value_or(0);
        if (radius > 0 && (name.ends_with("radius") || name.ends_with("range") || name == "distance")) {
            ranges.push_back({key, radius});
        }
    }
    return ranges;
}

std::optional<Vec3> facingOf(const Entity& entity) {
    // A light's mangle is yaw and then pitch upwards. Any other is pitch downwards and then yaw.
    const bool light = entity.classname().starts_with("light");
    if (const std::optional<Vec3> angles = entity.vector(entity.get("mangle").empty() ? "angles" : "mangle")) {
        return light ? directionOfAngles(angles->x, angles->y) : directionOfAngles(angles->y, -angles->x);
    }
    const std::optional<double> angle = light ? std::nullopt : entity.number("angle");
    if (!angle) {
        return std::nullopt;
    }
    return *angle == -1 || *angle == -2 ? Vec3(0, 0, *angle == -1 ? 1 : -1) : directionOfAngles(*angle, 0);
}

} // namespace trichord
