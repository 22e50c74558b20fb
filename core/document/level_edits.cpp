#include "core/document/level_edits.h"

#include "core/authoring/objects.h"
#include "core/authoring/transform.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

constexpr std::string_view kLineBreaks{"\r\n\0", 3};

bool hasLineBreak(std::string_view text) {
    return text.find_first_of(kLineBreaks) != std::string_view::npos;
}

Result<> checkName(std::string_view what, std::string_view name) {
    if (trimmed(name).empty()) {
        return fail(fmt::format("a {} cannot be empty", what));
    }
    if (hasLineBreak(name) || name.find('"') != std::string_view::npos) {
        return fail(fmt::format("a .map cannot hold a {} with a quote or a line break in it", what));
    }
    return {};
}

Result<> editEntity(Level& level, EntityId id, FunctionRef<void(Entity&)> change) {
    const Entity* original = level.entities.find(id);
    if (original == nullptr) {
        return fail(kObjectGone);
    }
    Entity entity = *original;
    change(entity);
    if (entity.classname() != original->classname()) {
        if (entity.classname().empty()) {
            return fail("an entity needs a classname");
        }
        const EntityId world = level.worldspawn();
        if (world && (id == world) != equalsIgnoringCase(entity.classname(), "worldspawn")) {
            return fail("a level has exactly one worldspawn");
        }
    }
    if (entity.properties != original->properties) {
        level.entities.set(id, std::move(entity));
    }
    return {};
}

} // namespace

Result<> checkProperty(std::string_view key, std::string_view value) {
    if (hasLineBreak(value)) {
        return fail(fmt::format("{}: a .map cannot hold a line break in a value; write \\n", key));
    }
    for (std::size_t at = value.find('"'); at != std::string_view::npos; at = value.find('"', at + 1)) {
        if (at == 0 || value[at - 1] != '\\') {
            return fail(fmt::format("{}: a quote would end the value in a .map; use ' instead", key));
        }
    }
    return checkName("key", key);
}

Result<> checkTextureName(std::string_view name) {
    return checkName("texture name", name);
}

Result<> setProperty(Level& level, EntityId id, std::string_view key, std::string_view value) {
    return checkProperty(key, value).and_then([&] {
        return editEntity(level, id, [&](Entity& entity) { entity.set(key, value); });
    });
}

Result<> removeProperty(Level& level, EntityId id, std::string_view key) {
    return editEntity(level, id, [&](Entity& entity) { entity.erase(key); });
}

Result<EntityId> addEntity(Level& level, std::string_view classname, const Vec3& origin) {
    if (equalsIgnoringCase(classname, "worldspawn")) {
        return fail("a level has exactly one worldspawn");
    }
    return checkName("classname", classname).map([&] {
        if (!level.worldspawn()) {
            level.add(Entity{{{"classname", "worldspawn"}}});
        }
        return level.add(Entity{{{"classname", std::string(classname)}, {"origin", formatVector(origin)}}});
    });
}

Result<> deleteEntity(Level& level, EntityId id) {
    return deleteSelection(level, {.entities = {id}});
}

Result<> deleteSelection(Level& level, const Selection& selection) {
    const EntityId world = level.worldspawn();
    if (selection.entities.contains(world)) {
        return fail("the worldspawn cannot be deleted");
    }
    return objectsOf(level, selection).map([&](const Selection& doomed) { eraseObjects(level, doomed); });
}

Result<> moveEntity(Level& level, EntityId id, const Vec3& offset) {
    return moveSelection(level, {.entities = {id}}, offset);
}

Result<> moveSelection(Level& level, const Selection& selection, const Vec3& offset) {
    if (!std::isfinite(glm::dot(offset, offset))) {
        return fail("the distance to move is not a finite number");
    }
    Selection moving = selection;
    if (const EntityId world = level.worldspawn(); selection.entities.contains(world)) {
        const std::vector<BrushId> brushes = hierarchyOf(level).brushesOf(world);
        moving.brushes.insert(brushes.begin(), brushes.end());
    }
    return transformSelection(level, moving, Affine::translation(offset)).map([](const TransformReport&) {});
}

Result<> setFaceTexture(Level& level, BrushId id, std::size_t face, std::string_view texture) {
    const Brush* original = level.brushes.find(id);
    if (original == nullptr || face >= original->faces.size()) {
        return fail(kObjectGone);
    }
    return checkTextureName(texture).map([&] {
        Brush brush = *original;
        brush.faces[face].texture = texture;
        level.brushes.set(id, std::move(brush));
    });
}

} // namespace trichord
