#pragma once

#include "core/authoring/pick_index.h"

// Ways to choose things. They leave out what the scope hides or locks, and give closed groups whole.
namespace trichord {

/// The first drawn surface or point entity that can be selected. Pass its object through `EditScope::selectable`.
[[nodiscard]] std::optional<ObjectHit> pickNearest(const PickIndex& index, const EditScope& scope,
                                                   const PointerRay& ray);
/// For wireframe views: of all that the ray meets, the one that looks smallest.
[[nodiscard]] std::optional<ObjectHit> pickSmallest(const PickIndex& index, const EditScope& scope,
                                                    const PointerRay& ray);
/// The selectable things along the ray, nearest first, each once, drawn or not.
[[nodiscard]] std::vector<ObjectRef> objectsAlong(const PickIndex& index, const EditScope& scope,
                                                  const PointerRay& ray);
/// Swaps the first selected thing along the ray for the one `steps` further on, going round at the ends.
[[nodiscard]] Selection drillSelection(const PickIndex& index, const EditScope& scope, const PointerRay& ray,
                                       Selection selection, int steps);

/// A marquee is the space behind its planes. This one is for a 2D view that looks along `axis`.
[[nodiscard]] std::vector<Plane> marqueeOfBox(const Vec3& corner, const Vec3& opposite, int axis);
/// From the rays through a rectangle's corners, in order round it either way, in perspective or not.
[[nodiscard]] std::vector<Plane> marqueeOfRays(const std::array<PointerRay, 4>& corners);

enum class Enclosure : std::uint8_t { Touching, Inside };

/// A group is inside only if all of it is.
[[nodiscard]] Selection selectInRegion(const PickIndex& index, const EditScope& scope, std::span<const Plane> region,
                                       Enclosure enclosure);
/// What touches, or lies inside, one of the selected brushes; not those brushes themselves.
[[nodiscard]] Selection selectByBrushes(const PickIndex& index, const EditScope& scope, const Selection& selection,
                                        Enclosure enclosure);

[[nodiscard]] Selection selectAll(const Level& level, const EditScope& scope);
[[nodiscard]] Selection invertSelection(const Level& level, const EditScope& scope, const Selection& selection);
/// Adds the other brushes of each selected brush's entity.
[[nodiscard]] Selection selectSiblings(const Level& level, const EditScope& scope, Selection selection);
/// These three ignore case, and look inside closed groups, since what they find is to be edited in place.
[[nodiscard]] Selection selectByClass(const Level& level, const EditScope& scope, std::string_view classname);
[[nodiscard]] Selection selectFacesByTexture(const Level& level, const EditScope& scope, std::string_view texture);
[[nodiscard]] Selection selectBrushesByTexture(const Level& level, const EditScope& scope, std::string_view texture);

} // namespace trichord
