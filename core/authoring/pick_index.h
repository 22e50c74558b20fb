#pragma once

#include "core/authoring/edit_scope.h"
#include "core/authoring/snapping.h"
#include "core/geometry/loose_octree.h"

#include <functional>
#include <unordered_map>

namespace trichord {

struct ObjectHit {
    ObjectRef object;
    /// Of a brush: the face that the ray enters by, or for a subtractive one the wall that it leaves by.
    std::size_t face = 0;
    double distance = 0;
    Vec3 point{0};
    /// Towards the viewer.
    Vec3 normal{0};
    /// False where CSG leaves no surface there: the face is carved away, buried, or opens into another room.
    bool drawn = true;
};

/// Where the level's brushes and point entities are. It needs no compiled level, so it is never behind an edit.
class PickIndex {
public:
    using EntityBounds = std::function<Box(const Entity&)>;
    explicit PickIndex(EntityBounds entityBounds = pointEntityBounds) : m_entityBounds(std::move(entityBounds)) {}

    /// Costs what differs from the level that it last saw, so call it after every change.
    void update(const Level& level);
    [[nodiscard]] const Level& level() const { return m_level; }

    /// Empty for what it does not hold.
    [[nodiscard]] Box boundsOfObject(const ObjectRef& object) const;
    /// The objects whose boxes pass a test, as for `LooseOctree::search`, in file order.
    [[nodiscard]] std::vector<ObjectRef> search(FunctionRef<bool(const Box&)> test) const;

    /// Everything that is not hidden along the ray, nearest first. What the ray starts inside is passed over, except
    /// for subtractive brushes.
    [[nodiscard]] std::vector<ObjectHit> hitsAlong(const PointerRay& ray, const EditScope& scope,
                                                   double reach = std::numeric_limits<double>::infinity()) const;

private:
    void place(std::uint32_t id, const Box& box);

    EntityBounds m_entityBounds;
    Level m_level;
    LooseOctree m_tree;
    /// By raw id, which brushes and entities never share.
    std::unordered_map<std::uint32_t, Box> m_boxes;
};

} // namespace trichord
