#pragma once

#include "core/model/level.h"

#include <map>
#include <set>

// What holds what: brush entities, and TrenchBroom's layers and groups. The worldspawn is the default layer.
namespace trichord {

/// Keys of a layer that are "1" or absent.
inline constexpr std::string_view kLayerHidden = "_tb_layer_hidden";
inline constexpr std::string_view kLayerLocked = "_tb_layer_locked";
inline constexpr std::string_view kLayerOmitted = "_tb_layer_omit_from_export";
/// Groups that share a link hold the same things, each copy under its own transformation.
inline constexpr std::string_view kGroupLink = "_tb_linked_group_id";
inline constexpr std::string_view kGroupTransformation = "_tb_transformation";

[[nodiscard]] bool isLayer(const Entity& entity);
[[nodiscard]] bool isGroup(const Entity& entity);
/// A layer, a group or a worldspawn.
[[nodiscard]] bool isContainer(const Entity& entity);
[[nodiscard]] bool isCsgEntity(const Entity& owner);
[[nodiscard]] bool isDetail(const Entity& owner);
[[nodiscard]] bool isSubtractive(const Entity& owner);
/// The place in CSG order of a `csg_brush`, or of detail that names one. Other world brushes are at 0.
[[nodiscard]] std::optional<double> csgOrderOf(const Entity& owner);

/// Answers in time that does not grow with the level. There are no cycles, whatever the file says.
class Hierarchy {
public:
    Hierarchy() = default;
    explicit Hierarchy(const Level& level) { update(level); }

    /// Costs what differs from the level that it last saw.
    void update(const Level& level);

    [[nodiscard]] EntityId world() const { return m_worlds.empty() ? EntityId() : *m_worlds.begin(); }
    /// Lists are in file order.
    [[nodiscard]] std::vector<BrushId> brushesOf(EntityId owner) const;
    [[nodiscard]] std::size_t brushCount(EntityId owner) const;
    /// The group or layer that holds the entity; no id for a layer or the worldspawn.
    [[nodiscard]] EntityId containerOf(EntityId id) const;
    /// The entity, then each container up to its layer.
    [[nodiscard]] std::vector<EntityId> chainOf(EntityId id) const;
    /// The entities directly in a container. Only for the worldspawn does this read the whole level.
    [[nodiscard]] std::vector<EntityId> membersOf(EntityId container) const;
    /// Whether the key is "1" on the entity or on any container above it.
    [[nodiscard]] bool inherits(EntityId id, std::string_view key) const;
    /// The other groups with the same link.
    [[nodiscard]] std::vector<EntityId> twinsOf(EntityId group) const;
    [[nodiscard]] bool hasLink(std::string_view link) const { return m_links.contains(link); }
    /// The entities that have a `csgOrderOf`, in that order.
    [[nodiscard]] std::vector<EntityId> csgSequence() const;
    /// The highest order in use, and at least 0.
    [[nodiscard]] double lastCsgOrder() const;
    [[nodiscard]] bool hasSubtraction() const { return !m_subtractive.empty(); }
    /// A `_tb_id` that nothing has or refers to.
    [[nodiscard]] std::string freeContainerId() const;
    /// Whether new faces must spell out their axes, as Valve 220 does.
    [[nodiscard]] bool usesValveFaces() const;

private:
    using ByKey = std::map<std::string, std::set<EntityId>, std::less<>>;

    void file(EntityId id, const Entity& entity, bool present);
    [[nodiscard]] EntityId namedContainer(EntityId id) const;

    PersistentMap<EntityId, Entity> m_entities;
    PersistentMap<BrushId, Brush> m_brushes;
    std::map<EntityId, std::vector<BrushId>> m_owned;
    std::set<EntityId> m_worlds;
    std::set<EntityId> m_subtractive;
    std::set<std::pair<double, EntityId>> m_ordered;
    ByKey m_groups;
    ByKey m_layers;
    /// Entities by the `_tb_id` that they name.
    ByKey m_members;
    ByKey m_links;
    std::ptrdiff_t m_valveBrushes = 0;
};

/// This thread's hierarchy, brought up to date with the level. It describes that level until the next call.
[[nodiscard]] const Hierarchy& hierarchyOf(const Level& level);

/// `containerOf` for every entity but layers and the worldspawn.
[[nodiscard]] std::map<EntityId, EntityId> containersOf(const Level& level);

} // namespace trichord
