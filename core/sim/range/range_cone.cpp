#include "core/sim/range/range_cone.h"

#include "core/base/math.h"
#include "core/base/text.h"
#include "core/sim/weapons/armoury.h"
#include "core/sim/weapons/spam.h"

namespace trichord {
namespace {

/// Doom's field of view is the wedge's whole width, in 65536ths of a degree.
constexpr double kDoomFovPerRimDegree = 2 * 65536;

} // namespace

Vec3 RangeCone::rim(double length, double rimDegrees, double turns) const {
    const Vec3 left = glm::normalize(glm::cross(std::abs(axis.z) < 0.99 ? Vec3(0, 0, 1) : Vec3(-1, 0, 0), axis));
    const math::SinCos out = math::sinCosDegrees(rimDegrees);
    const math::SinCos around = math::sinCosTurns(turns);
    return apex + (axis * out.cos + (left * around.cos + glm::cross(axis, left) * around.sin) * out.sin) * length;
}

double RangeCone::mostDegrees() const {
    return kind == Kind::Spread ? ProjectileRow::schema().find("spread")->range.max : 180;
}

std::vector<RangeCone> conesOfShot(const World& world, const Actor& shot) {
    using enum RangeCone::Kind;
    const ProjectileRow& row = shot.projectileRow();
    const ProjectileKit& kit = *shot.shot.kit;
    std::vector<RangeCone> cones;
    const auto add = [&](RangeCone::Kind kind, std::string path, double degrees) {
        cones.push_back({kind, std::string(ProjectileRow::kTable), row.name, std::move(path), shot.shot.origin,
                         shot.shot.aim, degrees});
    };
    if (equalsIgnoringCase(row.guidance, "doom")) {
        for (std::size_t index = 0; index < row.doom.frames.size(); ++index) {
            const DoomFrame& frame = row.doom.frames[index];
            if (frame.action == DoomAction::FindTracer || frame.action == DoomAction::JumpIfTracerInSight) {
                add(DoomWedge, "doom.frames." + std::to_string(index) + ".fov",
                    frame.fov == 0 ? 180 : std::abs(static_cast<double>(frame.fov)) / kDoomFovPerRimDegree);
            }
        }
    } else if (kit.law != nullptr && !row.isInstant()) {
        const Cone view = kit.law->cone(shot);
        add(Homing, "homing_fov", cosineToDegrees(view.cosine));
        cones.back().apex = view.apex;
        cones.back().axis = view.axis;
    }
    if (row.spread > 0) {
        add(Spread, "spread", row.spread);
    }
    if (const std::optional<TargetSearch> search = spamSearchOf(world, shot)) {
        cones.push_back({Spam, std::string(SpamRow::kTable), kit.spam->name, "angle", shot.position, search->direction,
                         kit.spam->angle, search->reach});
    }
    return cones;
}

Result<> setConeAngle(Project& project, const RangeCone& cone, double degrees) {
    // Fine enough to tune with, and short enough to read in a cell.
    const double steps = degrees < 10 ? 10 : 2;
    degrees = std::clamp(std::round(degrees * steps) / steps, 0.1, cone.mostDegrees());
    Value value = degrees;
    if (cone.kind == RangeCone::Kind::Homing) {
        value = std::round(math::sinCosDegrees(degrees).cos * 1e6) / 1e6;
    } else if (cone.kind == RangeCone::Kind::DoomWedge) {
        value = static_cast<std::int64_t>(degrees < 180 ? std::round(degrees * kDoomFovPerRimDegree) : 0);
    }
    return project.tables.set(cone.table, cone.row, cone.path, value);
}

} // namespace trichord
