#include "core/authoring/linked_groups.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/transform.h"
#include "core/base/hash.h"
#include "core/geometry/polygon.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr std::string_view kProtectedKeys = "_tb_protected_properties";

bool protectsKey(const Entity& entity, std::string_view key) {
    return fmt::format(";{};", entity.get(kProtectedKeys)).find(fmt::format(";{};", key)) != std::string::npos;
}

void unlinkGroup(Level& level, EntityId id) {
    changeEntity(level, id, [](Entity& group) {
        group.erase(kGroupLink);
        group.erase(kGroupTransformation);
    });
}

/// The linked groups whose contents differ between the levels, as `level` has them.
void findEditedGroups(const Level& level, const Level& other, std::set<EntityId>& edited) {
    const Hierarchy& hierarchy = hierarchyOf(level);
    std::set<EntityId> holders;
    decltype(level.brushes)::diff(other.brushes, level.brushes, [&](BrushId, const Brush* old, const Brush* now) {
        if (now != nullptr && (old == nullptr || old->owner != now->owner || old->faces != now->faces)) {
            holders.insert(now->owner);
        }
    });
    decltype(level.entities)::diff(other.entities, level.entities,
                                   [&](EntityId id, const Entity* old, const Entity* now) {
                                       if (now != nullptr && (old == nullptr || old->properties != now->properties)) {
                                           holders.insert(hierarchy.containerOf(id));
                                       }
                                   });
    for (const EntityId holder : holders) {
        for (const EntityId id : hierarchy.chainOf(holder)) {
            const Entity* old = other.entities.find(id);
            const Entity& now = *level.entities.find(id);
            // A group that is new, or was moved as a whole, still holds what its twins do.
            if (!now.get(kGroupLink).empty() && old != nullptr &&
                old->get(kGroupTransformation) == now.get(kGroupTransformation)) {
                edited.insert(id);
            }
        }
    }
}

/// Enough of a group's contents, in its own frame, to tell whether one edit did the same to two twins.
struct GroupDigest {
    std::multiset<std::string> words;
    Vec3 positions{0};

    GroupDigest(const Level& level, EntityId group) {
        const Affine local = groupTransformation(*level.entities.find(group)).inverse();
        Selection contents = withContents(level, {.entities = {group}});
        contents.entities.erase(group);
        for (const BrushId id : contents.brushes) {
            const Brush& brush = *level.brushes.find(id);
            for (const Vec3& vertex : shapeOf(brush).vertices) {
                positions += local.point(vertex);
            }
            for (const BrushFace& face : brush.faces) {
                words.insert(face.texture);
            }
        }
        for (const EntityId id : contents.entities) {
            const Entity& entity = *level.entities.find(id);
            words.emplace(entity.classname());
            words.emplace(entity.get("operation"));
            if (const auto origin = entity.vector("origin"); origin && !protectsKey(entity, "origin")) {
                positions += local.point(*origin);
            }
        }
    }

    [[nodiscard]] bool matches(const GroupDigest& other) const {
        return words == other.words && glm::distance(positions, other.positions) < tolerance::kHairlineGap;
    }
};

/// `copy` takes over what belongs to the twin alone.
void keepOwnKeys(Entity& copy, const Entity& twin) {
    const Entity source = copy;
    for (const Entity* side : {&source, &twin}) {
        for (const Property& property : side->properties) {
            const std::string& key = property.key;
            const bool own = key == "_tb_id" || key == kProtectedKeys || protectsKey(source, key) ||
                             protectsKey(twin, key) || (key == "order" && csgOrderOf(source) && csgOrderOf(twin));
            if (own && twin.get(key).empty()) {
                copy.erase(key);
            } else if (own) {
                copy.set(key, twin.get(key));
            }
        }
    }
    copy.source = twin.source;
}

/// Objects are paired in file order and rewritten in place, so that ids and unchanged lines survive.
bool mirrorContents(Level& level, EntityId from, EntityId to, const Affine& change) {
    const Hierarchy& hierarchy = hierarchyOf(level);
    const std::vector<BrushId> brushes = hierarchy.brushesOf(from);
    const std::vector<BrushId> twinBrushes = hierarchy.brushesOf(to);
    const std::vector<EntityId> members = hierarchy.membersOf(from);
    std::vector<EntityId> unpaired = hierarchy.membersOf(to);

    for (std::size_t index = 0; index < brushes.size(); ++index) {
        TransformReport ignored;
        Result<Brush> brush = transformedBrush(*level.brushes.find(brushes[index]), change, true, ignored);
        if (!brush) {
            return false;
        }
        if (index < twinBrushes.size()) {
            replaceFaces(level, twinBrushes[index], std::move(brush->faces));
        } else {
            addBrushTo(level, std::move(*brush), to);
        }
    }
    for (std::size_t index = brushes.size(); index < twinBrushes.size(); ++index) {
        level.brushes.erase(twinBrushes[index]);
    }

    for (const EntityId member : members) {
        Entity copy = *level.entities.find(member);
        transformEntity(copy, change, isPointEntity(level, member));
        const auto paired = std::ranges::find_if(unpaired, [&](EntityId id) {
            const Entity& candidate = *level.entities.find(id);
            return candidate.classname() == copy.classname() && isGroup(candidate) == isGroup(copy);
        });
        EntityId twin;
        if (paired != unpaired.end()) {
            twin = *paired;
            unpaired.erase(paired);
            keepOwnKeys(copy, *level.entities.find(twin));
            setContainerKeys(level, copy, to);
            changeEntity(level, twin, [&](Entity& entity) { entity = copy; });
        } else {
            if (isGroup(copy)) {
                copy.set("_tb_id", hierarchyOf(level).freeContainerId());
            }
            twin = addToContainer(level, std::move(copy), to);
        }
        if (!mirrorContents(level, member, twin, change)) {
            return false;
        }
    }
    const Selection leftOver = withContents(level, {.entities = {unpaired.begin(), unpaired.end()}});
    std::ranges::for_each(leftOver.brushes, [&](BrushId id) { level.brushes.erase(id); });
    std::ranges::for_each(leftOver.entities, [&](EntityId id) { level.entities.erase(id); });
    return true;
}

bool followTwin(Level& level, EntityId edited, EntityId twin) {
    const auto holds = [&](EntityId outer, EntityId inner) {
        return std::ranges::count(hierarchyOf(level).chainOf(inner), outer) > 0;
    };
    const Affine change = groupTransformation(*level.entities.find(twin))
                              .after(groupTransformation(*level.entities.find(edited)).inverse());
    Level attempt = level;
    if (holds(edited, twin) || holds(twin, edited) || !mirrorContents(attempt, edited, twin, change)) {
        return false;
    }
    level = std::move(attempt);
    return true;
}

} // namespace

void updateLinkedGroups(const Level& before, Level& draft) {
    if (before.entities.sharesAllWith(draft.entities) && before.brushes.sharesAllWith(draft.brushes)) {
        return;
    }
    // A level that takes another's place, as on a reload, is left as its file has it.
    if (const EntityId world = hierarchyOf(before).world(); world && draft.entities.find(world) == nullptr) {
        return;
    }
    std::set<std::string, std::less<>> settled;
    for (;;) {
        // Found anew each time, since updating a twin edits the groups that hold it.
        std::set<EntityId> edited;
        findEditedGroups(before, draft, edited);
        findEditedGroups(draft, before, edited);
        const Hierarchy& hierarchy = hierarchyOf(draft);
        std::erase_if(edited, [&](EntityId id) {
            return hierarchy.twinsOf(id).empty() || settled.contains(draft.entities.find(id)->get(kGroupLink));
        });
        if (edited.empty()) {
            return;
        }
        const EntityId innermost =
            std::ranges::max(edited, {}, [&](EntityId id) { return hierarchy.chainOf(id).size(); });
        settled.emplace(draft.entities.find(innermost)->get(kGroupLink));
        // A twin that is now inside it goes first, or the others would get copies that still had the link.
        for (const EntityId twin : hierarchy.twinsOf(innermost)) {
            if (std::ranges::count(hierarchyOf(draft).chainOf(twin), innermost) > 0) {
                unlinkGroup(draft, twin);
            }
        }
        for (const EntityId twin : hierarchyOf(draft).twinsOf(innermost)) {
            if (draft.entities.find(twin) == nullptr) {
                continue;
            }
            if (edited.contains(twin) ? !GroupDigest(draft, twin).matches({draft, innermost})
                                      : !followTwin(draft, innermost, twin)) {
                unlinkGroup(draft, twin);
            }
        }
    }
}

Result<> unlinkGroups(Level& level, const Selection& selection) {
    return objectsOf(level, selection).map([&](const Selection& objects) {
        for (const EntityId id : objects.entities) {
            unlinkGroup(level, id);
        }
    });
}

std::string newGroupLink(const Level& level, std::string_view seed) {
    std::uint64_t high = hashWord(hashWord(0, level.lastId), std::hash<std::string_view>()(seed));
    for (;;) {
        high = hashWord(high, 1);
        const std::uint64_t low = hashWord(high, 2);
        std::string link = fmt::format("{{{:08x}-{:04x}-4{:03x}-a{:03x}-{:012x}}}", high >> 32, high >> 16 & 0xffff,
                                       high & 0xfff, low >> 52, low & 0xffffffffffff);
        if (!hierarchyOf(level).hasLink(link)) {
            return link;
        }
    }
}

} // namespace trichord
