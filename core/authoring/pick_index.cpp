#include "core/authoring/pick_index.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/csg_order.h"
#include "core/compile/material.h"
#include "core/geometry/tolerance.h"

#include <algorithm>

namespace trichord {
namespace {

/// A brush that takes part in CSG, where a ray passes through it.
struct CsgCrossing {
    RaySpan span;
    std::tuple<double, EntityId, BrushId> order;
    bool subtracts = false;
};

bool rayMeetsBox(const PointerRay& ray, const Box& box, double reach) {
    double enter = 0;
    double leave = reach + tolerance::kOnEdge;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - tolerance::kWeld - ray.origin[axis];
        const double high = box.max[axis] + tolerance::kWeld - ray.origin[axis];
        if (const double speed = ray.direction[axis]; speed != 0) {
            enter = std::max(enter, std::min(low / speed, high / speed));
            leave = std::min(leave, std::max(low / speed, high / speed));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enter <= leave;
}

/// The last brush that contains the point at that distance, or null. `crossings` is in CSG order.
const CsgCrossing* deciderAt(const std::vector<CsgCrossing>& crossings, double distance) {
    const auto found = std::find_if(crossings.rbegin(), crossings.rend(), [&](const CsgCrossing& crossing) {
        return crossing.span.enter <= distance && distance <= crossing.span.leave;
    });
    return found != crossings.rend() ? &*found : nullptr;
}

bool isDrawnHit(const ObjectHit& hit, const std::vector<CsgCrossing>& crossings, bool solidBackground) {
    const auto own =
        std::ranges::find(crossings, hit.object.brush, [](const auto& each) { return std::get<2>(each.order); });
    if (own == crossings.end()) {
        return true;
    }
    const CsgCrossing* before = deciderAt(crossings, hit.distance - tolerance::kOnEdge);
    const CsgCrossing* after = deciderAt(crossings, hit.distance + tolerance::kOnEdge);
    const auto solid = [&](const CsgCrossing* decider) {
        return decider != nullptr ? !decider->subtracts : solidBackground;
    };
    if (solid(before) || !solid(after)) {
        return false;
    }
    // The later of the two brushes that meet there made the surface.
    const CsgCrossing* maker = before == nullptr || (after != nullptr && after > before) ? after : before;
    return maker == &*own;
}

} // namespace

void PickIndex::place(std::uint32_t id, const Box& box) {
    if (const auto old = m_boxes.find(id); old != m_boxes.end()) {
        m_tree.erase(id, old->second);
        m_boxes.erase(old);
    }
    if (!box.empty()) {
        m_tree.insert(id, m_boxes[id] = box);
    }
}

void PickIndex::update(const Level& level) {
    std::set<std::uint32_t> changed;
    decltype(level.brushes)::diff(m_level.brushes, level.brushes, [&](BrushId id, const Brush* old, const Brush* now) {
        changed.insert(id.value);
        // An entity is a point only while it has no brushes.
        for (const Brush* brush : {old, now}) {
            if (brush != nullptr) {
                changed.insert(brush->owner.value);
            }
        }
    });
    decltype(level.entities)::diff(m_level.entities, level.entities,
                                   [&](EntityId id, const Entity*, const Entity*) { changed.insert(id.value); });
    m_level = level;
    for (const std::uint32_t id : changed) {
        if (const Brush* brush = level.brushes.find({id})) {
            place(id, shapeOf(*brush).bounds);
        } else {
            place(id, isPointEntity(level, {id}) ? m_entityBounds(*level.entities.find({id})) : Box());
        }
    }
}

Box PickIndex::boundsOfObject(const ObjectRef& object) const {
    const auto found = m_boxes.find(object.brush ? object.brush.value : object.entity.value);
    return found != m_boxes.end() ? found->second : Box();
}

std::vector<ObjectRef> PickIndex::search(FunctionRef<bool(const Box&)> test) const {
    std::vector<ObjectRef> found;
    m_tree.search(test, [&](std::uint32_t id) {
        found.push_back(m_level.brushes.find({id}) != nullptr ? ObjectRef{.brush = {id}} : ObjectRef{{id}});
    });
    std::ranges::sort(found);
    return found;
}

std::vector<ObjectHit> PickIndex::hitsAlong(const PointerRay& ray, const EditScope& scope, double reach) const {
    std::vector<ObjectHit> hits;
    std::vector<CsgCrossing> crossings;
    std::vector<Plane> planes;
    const bool solidBackground = hasSolidBackground(m_level);
    const bool carved = solidBackground || hierarchyOf(m_level).hasSubtraction();
    for (const ObjectRef& object : search([&](const Box& box) { return rayMeetsBox(ray, box, reach); })) {
        const Brush* brush = m_level.brushes.find(object.brush);
        const Entity* owner = brush != nullptr ? m_level.entities.find(brush->owner) : nullptr;
        planes.clear();
        if (brush == nullptr) {
            std::ranges::copy(planesOfBox(boundsOfObject(object)), std::back_inserter(planes));
        } else {
            for (const BrushFace& face : brush->faces) {
                const auto plane = planeThrough(face.points[0], face.points[1], face.points[2]);
                planes.push_back(plane.value_or(axialPlane(2, 1, 2 * tolerance::kWorldLimit)));
            }
        }
        const std::optional<RaySpan> span = spanThrough(ray, planes);
        const bool subtracts = owner != nullptr && isSubtractive(*owner);
        const bool hidden = span && scope.hides(m_level, object);
        // A hidden room is still a hole to the brushes inside it.
        if (!span || (hidden && !subtracts)) {
            continue;
        }
        if (carved && owner != nullptr && isWorldPart(*owner) && materialOf(*brush, brushClassOf(*owner)).carvable()) {
            crossings.push_back({*span, {csgOrderOf(*owner).value_or(0), brush->owner, object.brush}, subtracts});
        }
        const double distance = subtracts ? span->leave : span->enter;
        const std::size_t face = subtracts ? span->leavePlane : span->enterPlane;
        if (distance >= 0 && distance <= reach && !hidden) {
            hits.push_back({object, face, distance, ray.at(distance), planes[face].normal * (subtracts ? -1.0 : 1.0)});
        }
    }
    std::ranges::sort(crossings, {}, &CsgCrossing::order);
    for (ObjectHit& hit : hits) {
        hit.drawn = isDrawnHit(hit, crossings, solidBackground);
    }
    std::ranges::stable_sort(hits, {}, &ObjectHit::distance);
    return hits;
}

} // namespace trichord
