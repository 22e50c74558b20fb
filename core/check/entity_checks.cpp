#include "core/authoring/objects.h"
#include "core/base/text.h"
#include "core/check/validators.h"
#include "core/compile/level_export.h"
#include "core/document/level_edits.h"
#include "core/entities/links.h"
#include "core/sim/navigation/flight_checks.h"
#include "core/terrain/landscapes.h"

#include <fmt/core.h>

namespace trichord {
namespace {

constexpr int kFurthestFromWall = 96;
constexpr int kWallSearchStep = 4;

/// Logic, sounds, suns and the like work from anywhere, and designers do park them in walls.
bool needsOpenSpace(const Entity& entity) {
    const std::string name = lowercase(entity.classname());
    if (name.starts_with("light")) {
        return name != "light_environment" &&
               std::ranges::none_of(std::array{"_sun", "_sunlight2", "_sunlight3", "_surface"},
                                    [&](const char* key) { return !entity.get(key).empty(); });
    }
    return name == "robot" || name == "ship" || name == "aircraft" || name == "pickup" ||
           name == "info_teleport_destination" ||
           std::ranges::any_of(std::array{"monster_", "item_", "weapon_", "ammo_"},
                               [&](const char* prefix) { return name.starts_with(prefix); });
}

/// The 26 ways to a cube's neighbours, the straight ones first.
std::vector<Vec3> neighbourWays() {
    std::vector<Vec3> ways;
    for (const double z : {1, 0, -1}) {
        for (const double y : {1, 0, -1}) {
            for (const double x : {1, 0, -1}) {
                ways.emplace_back(x, y, z);
            }
        }
    }
    std::erase(ways, Vec3(0));
    std::ranges::stable_sort(ways, {}, [](const Vec3& way) { return glm::dot(way, way); });
    return ways;
}

bool isWallAt(const CompiledLevel& level, const Vec3& point) {
    return (level.skyBox.empty() || level.skyBox.contains(point)) && level.leafAt(point).contents >= Contents::Detail;
}

/// By its centre and corners. A box that rests on a floor fits.
bool boxFits(const CompiledLevel& level, const Box& box, std::span<const Vec3> ways) {
    const Vec3 half = glm::max(box.size() * 0.5 - 0.25, 0.0);
    return !isWallAt(level, box.centre()) &&
           std::ranges::none_of(ways, [&](const Vec3& way) { return isWallAt(level, box.centre() + way * half); });
}

} // namespace

std::optional<Fix> fixOutOfWall(const CheckInput& input, EntityId id) {
    const Entity* entity = input.project.level.entities.find(id);
    const std::optional<Vec3> origin = entity != nullptr ? entity->vector("origin") : std::nullopt;
    // The far side of a wall is open too, unless the void is filled.
    if (!origin || input.compiled->verdict != Verdict::Sealed) {
        return std::nullopt;
    }
    const EntityDefinition* definition = input.definitions.find(entity->classname());
    const Box bounds =
        definition != nullptr && !definition->holdsBrushes() ? definition->bounds : Box{Vec3(-16), Vec3(16)};
    const std::vector<Vec3> ways = neighbourWays();
    for (int distance = kWallSearchStep; distance <= kFurthestFromWall; distance += kWallSearchStep) {
        for (const Vec3& way : ways) {
            const Vec3 place = *origin + way * static_cast<double>(distance);
            if (!isWallAt(*input.compiled, place) &&
                boxFits(*input.compiled, {place + bounds.min, place + bounds.max}, ways)) {
                return Fix{"Move Out", [id, place](Project& draft) {
                               return setProperty(draft.level, id, "origin", formatVector(place));
                           }};
            }
        }
    }
    return std::nullopt;
}

Findings checkEntitiesInWalls(const CheckInput& input) {
    const CompiledLevel& compiled = *input.compiled;
    const std::vector<Vec3> ways = neighbourWays();
    Findings findings;
    for (const auto& [id, entity] : compiled.entities) {
        const std::optional<Vec3> origin = entity.vector("origin");
        if (!origin || compiled.verdict == Verdict::NoBrushes || entity.get("model").starts_with('*') ||
            !needsOpenSpace(entity) || isLandscapeEntity(entity) || !isWallAt(compiled, *origin)) {
            continue;
        }
        // One that lies on a surface is not in it.
        if (std::ranges::all_of(ways, [&](const Vec3& way) { return isWallAt(compiled, *origin + way * 0.5); })) {
            findings.push_back(
                {.diagnostic = aboutEntity(input.project.level, id, Severity::Warning,
                                           fmt::format("{} at ({}) is inside a solid; move it into open space",
                                                       entity.classname(), formatVector(*origin))),
                 .fix = fixOutOfWall(input, id)});
        }
    }
    return foldExcess(std::move(findings), "entities are inside solids");
}

Findings checkEntityKeys(const CheckInput& input) {
    Findings findings;
    for (Diagnostic& diagnostic : validate(input.project)) {
        if (diagnostic.entity != 0) {
            findings.push_back({std::move(diagnostic)});
        }
    }
    return findings;
}

Findings checkTargets(const CheckInput& input) {
    const Level& level = input.project.level;
    const Hierarchy hierarchy(level);
    Findings findings;
    for (const EntityLink& link : entityLinks(level, input.definitions)) {
        if (link.to || hierarchy.inherits(link.from, kLayerOmitted)) {
            continue;
        }
        findings.push_back(
            {.diagnostic = aboutEntity(level, link.from, Severity::Warning,
                                       fmt::format(R"({}: {} is "{}", but no entity has that name)",
                                                   level.entities.find(link.from)->classname(), link.key, link.name)),
             .fix = Fix{"Remove Key",
                        [link](Project& draft) { return removeProperty(draft.level, link.from, link.key); }}});
    }
    return foldExcess(std::move(findings), "targets name no entity");
}

Findings checkClassNames(const CheckInput& input) {
    if (std::ranges::all_of(input.definitions.all(), [](const auto& each) { return each.second.place.file.empty(); })) {
        return {};
    }
    std::map<std::string, std::set<EntityId>> unknown;
    for (const auto& [id, entity] : input.compiled->entities) {
        if (!entity.classname().empty() && !isContainer(entity) && !input.definitions.find(entity.classname())) {
            unknown[std::string(entity.classname())].insert(id);
        }
    }
    Findings findings;
    for (const auto& [name, ids] : unknown) {
        const std::string users = ids.size() == 1 ? "" : fmt::format(", which {} entities have", ids.size());
        findings.push_back({aboutEntity(input.project.level, *ids.begin(), Severity::Warning,
                                        fmt::format("no FGD file defines the class {}{}", name, users)),
                            {.entities = ids}});
    }
    return foldExcess(std::move(findings), "classes are in no FGD file");
}

Findings checkFlyability(const CheckInput& input) {
    const auto found = checkFlight(input.project, std::make_shared<CollisionLevel>(input.compiled), input.progress);
    Findings findings;
    for (const FlightFinding& each : found.value_or(std::vector<FlightFinding>())) {
        findings.push_back({.diagnostic = each.diagnostic, .point = each.position});
    }
    return findings;
}

} // namespace trichord
