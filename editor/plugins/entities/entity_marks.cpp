#include "editor/plugins/entities/entity_marks.h"

#include "core/base/math.h"
#include "core/entities/entity_edits.h"
#include "core/entities/links.h"
#include "core/entities/ranges.h"

namespace trichord {
namespace {

constexpr Rgba kLinkColour{80, 220, 255};
constexpr Rgba kKillLinkColour{200, 130, 255};
constexpr Rgba kBrokenLinkColour{255, 40, 40};
constexpr Rgba kRangeColour{255, 214, 120};

/// Two unit vectors at right angles to it and to each other.
std::array<Vec3, 2> axesAcross(const Vec3& direction) {
    const Vec3 first =
        glm::normalize(glm::cross(direction, std::abs(direction.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    return {first, glm::cross(direction, first)};
}

void drawArrowHead(const Vec3& tip, const Vec3& direction, double length, const Pen& pen, Scene& scene) {
    for (const Vec3& side : axesAcross(direction)) {
        for (const double spread : {-0.4, 0.4}) {
            scene.line(tip, tip + (side * spread - direction) * length, pen);
        }
    }
}

Box boundsOfLinkEnd(const EditorContext& context, EntityId id) {
    const Level& level = context.workspace.level();
    Box bounds;
    for (const BrushId brush : hierarchyOf(level).brushesOf(id)) {
        bounds.add(context.editing.index().boundsOfObject({.brush = brush}));
    }
    return bounds.empty() ? context.game.boundsOf(*level.entities.find(id)) : bounds;
}

void drawBrokenLink(const Box& from, bool selected, Scene& scene) {
    constexpr double kArm = 6;
    const Vec3 cross(from.centre().x, from.centre().y, from.max.z + 24);
    const Pen pen{kBrokenLinkColour, 3, selected};
    scene.line(from.centre(), cross, {kBrokenLinkColour, 1.5F, selected});
    for (const Vec3& arm : {Vec3(1, 1, 1), Vec3(1, -1, 1), Vec3(-1, 1, 1), Vec3(-1, -1, 1)}) {
        scene.line(cross - arm * kArm, cross + arm * kArm, pen);
    }
}

void drawEntityRange(const EntityRange& range, const Vec3& origin, const Vec3& facing, Scene& scene) {
    const Pen pen{kRangeColour, 1.5F, true};
    if (range.halfAngle >= 180) {
        for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
            scene.circle(origin, axis, range.radius, {pen.colour.faded(0.6), 1.2F, true});
        }
        return;
    }
    const Vec3 centre = origin + facing * (range.radius * std::cos(math::radians(range.halfAngle)));
    const double rim = range.radius * std::sin(math::radians(range.halfAngle));
    scene.circle(centre, facing, rim, pen);
    for (const Vec3& side : axesAcross(facing)) {
        scene.line(origin, centre + side * rim, pen);
        scene.line(origin, centre - side * rim, pen);
    }
}

} // namespace

Rgba rgbaOfClass(const Vec3& colour) {
    const glm::vec<3, std::uint8_t> bytes(glm::clamp(colour, 0.0, 1.0) * 255.0);
    return {bytes.x, bytes.y, bytes.z};
}

void drawFacingArrow(const Box& bounds, const Vec3& direction, const Pen& pen, Scene& scene) {
    const Vec3 toSides = bounds.size() / 2.0 / glm::max(glm::abs(direction), 1e-9);
    const Vec3 tip = bounds.centre() + direction * (std::min({toSides.x, toSides.y, toSides.z}) + 20);
    scene.line(bounds.centre(), tip, pen);
    drawArrowHead(tip, direction, 8, pen, scene);
}

void drawTargetLinks(const EditorContext& context, bool all, Scene& scene) {
    const Level& level = context.workspace.level();
    const std::vector<EntityId> chosen = entitiesOf(level, context.workspace.selection());
    for (const EntityLink& link : entityLinks(level, context.game.definitions())) {
        const bool selected =
            std::ranges::binary_search(chosen, link.from) || std::ranges::binary_search(chosen, link.to);
        if ((!all && !selected && link.to) || context.editing.scope().hides(level, {link.from}) ||
            (link.to && context.editing.scope().hides(level, {link.to}))) {
            continue;
        }
        const Box source = boundsOfLinkEnd(context, link.from);
        if (!link.to) {
            drawBrokenLink(source, selected, scene);
            continue;
        }
        const Vec3 from = source.centre();
        const Vec3 to = boundsOfLinkEnd(context, link.to).centre();
        const Rgba colour = link.key.starts_with("kill") ? kKillLinkColour : kLinkColour;
        const Pen pen = selected ? Pen{colour, 2.5F, true} : Pen{colour.faded(0.55), 1.2F};
        if (from != to) {
            scene.line(from, to, pen);
            // Half way, since the ends are inside the entities.
            drawArrowHead(glm::mix(from, to, 0.55), glm::normalize(to - from), 12, pen, scene);
        }
    }
}

void drawSelectedRanges(const EditorContext& context, Scene& scene) {
    constexpr std::size_t kMostShown = 64;
    const Project& project = context.workspace.project();
    const std::vector<EntityId> chosen = entitiesOf(project.level, context.workspace.selection());
    for (const EntityId id : std::span(chosen).first(std::min(chosen.size(), kMostShown))) {
        const Entity& entity = *project.level.entities.find(id);
        if (isContainer(entity)) {
            continue;
        }
        const Box bounds = boundsOfLinkEnd(context, id);
        const std::optional<Vec3> facing = facingOf(entity);
        const bool point = isPointEntity(project.level, id);
        for (const EntityRange& range : rangesOf(project, entity)) {
            drawEntityRange(range, point ? entity.vector("origin").value_or(Vec3(0)) : bounds.centre(),
                            facing.value_or(Vec3(1, 0, 0)), scene);
        }
        if (facing && !point) {
            drawFacingArrow(bounds, *facing, {kRangeColour, 2.5F, true}, scene);
        }
    }
}

} // namespace trichord
