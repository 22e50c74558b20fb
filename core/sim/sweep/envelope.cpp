#include "core/sim/sweep/envelope.h"

#include <fmt/core.h>

namespace trichord {
namespace {

constexpr double kMostEnvelopePoints = 200'000;

} // namespace

Result<HitEnvelope> planEnvelope(const Scenario& scenario, const std::shared_ptr<const CollisionLevel>& level,
                                 const EnvelopeGrid& grid) {
    const Result<std::size_t> shooter = shooterIndex(scenario);
    const Result<std::size_t> target = targetIndex(scenario);
    Scenario unscattered = scenario;
    for (ScenarioActor& actor : unscattered.actors) {
        actor.scatter = Vec3(0);
    }
    const Result<ScenarioRun> run = ScenarioRun::startIn(unscattered, level);
    if (!shooter || !target || !run) {
        return fail(!shooter ? shooter.error() : !target ? target.error() : run.error());
    }
    const double across = grid.spacing > 0 ? 2 * std::floor(grid.reach / grid.spacing) + 1 : 0;
    if (across < 1 || grid.layers < 0 || across * across * (2.0 * grid.layers + 1) > kMostEnvelopePoints) {
        return fail(
            fmt::format("an envelope has from 1 to {:.0f} points; change its reach or spacing", kMostEnvelopePoints));
    }
    const World& world = run->world();
    const Actor& source = *world.find(run->actors()[*shooter]);
    const Actor& mark = *world.find(run->actors()[*target]);
    const Vec3 centre{source.position.x, source.position.y, mark.position.z};

    HitEnvelope envelope{{scenario, {{fmt::format("actors.{}.position", *target)}}, grid.seeds}, {}, grid.spacing};
    envelope.plan.scenario.target = mark.name;
    envelope.plan.scenario.actors[*target].spawn.name = mark.name;
    // A tile speaks of the place where it is drawn.
    envelope.plan.scenario.actors[*target].scatter = Vec3(0);
    const int steps = static_cast<int>(across) / 2;
    for (int z = -grid.layers; z <= grid.layers; ++z) {
        for (int y = -steps; y <= steps; ++y) {
            for (int x = -steps; x <= steps; ++x) {
                const Vec3 point = centre + Vec3(x, y, z) * grid.spacing;
                if (glm::distance(point, source.position) > source.radius + mark.radius &&
                    world.level().isInside(point) &&
                    world.level().clearPlaceNear(point, mark.radius, Mover::Shot) == point) {
                    envelope.points.push_back(point);
                    envelope.plan.axes.front().values.push_back(formatValue(point));
                }
            }
        }
    }
    if (envelope.points.empty()) {
        return fail("the target fits at no point of the grid; lower the spacing");
    }
    return envelope;
}

void drawEnvelope(DrawList& list, const HitEnvelope& envelope) {
    const double half = 0.45 * envelope.spacing;
    for (const SweepCell& cell : envelope.cells) {
        const double rate = cell.estimate(SweepMetric::HitRate).value_or(Estimate()).value;
        const glm::vec3 color(heatColor(rate, {0, 1}));
        const auto opacity = static_cast<float>(0.3 + 0.3 * rate);
        for (const auto& [x, y] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            const glm::vec3 corner(envelope.points.at(cell.index) + Vec3(x, y, 0) * half);
            list.translucentTriangles.push_back({{corner.x, corner.y, corner.z}, {color.x, color.y, color.z, opacity}});
        }
    }
}

} // namespace trichord
