#include "importers/t3d/t3d_reader.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/geometry/tolerance.h"
#include "importers/mesh/convex_pieces.h"
#include "importers/t3d/t3d_conventions.h"
#include "importers/t3d/t3d_lights.h"
#include "importers/t3d/t3d_solids.h"
#include "importers/t3d/t3d_textures.h"
#include "importers/text/encoding.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr double kSheetThickness = 1;
constexpr std::size_t kMostBrushes = 500'000;

void gatherActors(const T3dBlock& block, std::vector<const T3dBlock*>& actors, bool& hasLevel) {
    for (const T3dBlock& inner : block.blocks) {
        if (inner.is("Actor") || inner.is("Brush") || inner.is("PolyList")) {
            actors.push_back(&inner);
        } else {
            hasLevel = hasLevel || inner.is("Level");
            gatherActors(inner, actors, hasLevel);
        }
    }
}

bool isModern(const T3dBlock* actor) {
    return actor->find("BrushType") != nullptr ||
           lowercase(t3dMember(actor->heading, "Class").value_or("")).starts_with("/script/");
}

bool isWithinWorld(const Vec3& point) {
    return std::abs(point.x) + 2 < tolerance::kWorldLimit && std::abs(point.y) + 2 < tolerance::kWorldLimit &&
           std::abs(point.z) + 2 < tolerance::kWorldLimit;
}

std::string rounded(double value) {
    return formatNumber(std::round(value * 1000) / 1000 + 0.0);
}

class T3dReader {
public:
    explicit T3dReader(T3dReading reading) : m_reading(std::move(reading)) {
        m_level.file = m_reading.file;
        m_worldId = m_level.add(m_world);
    }

    Result<Level> read(std::span<const T3dBlock* const> blocks) && {
        for (const T3dBlock* block : blocks) {
            const T3dActor actor(*block, m_reading);
            if (const Result<> added = addActor(actor, blocks.size() == 1); !added) {
                return fail(added.error());
            }
        }
        if (takeSolidBackground(m_solids, m_reading.modern)) {
            m_world.set("_background", "solid");
        }
        placeActorBrushes(m_level, m_worldId, std::move(m_solids));
        m_level.entities.set(m_worldId, m_world);
        m_skipped.report(Severity::Warning, "these actors have no counterpart here, and were left out", m_reading.file,
                         m_reading.diagnostics);
        m_movers.report(Severity::Warning, "these lost their movement, and are func_wall entities", m_reading.file,
                        m_reading.diagnostics);
        m_textures.report(m_reading.file, m_reading.diagnostics);
        m_notes.report(Severity::Info, "brushes were changed to fit", m_reading.file, m_reading.diagnostics);
        m_lostProperties.report(Severity::Info, "these properties of lights and player starts were left out",
                                m_reading.file, m_reading.diagnostics);
        if (m_level.brushes.empty() && m_level.entities.size() == 1) {
            return fail("there is no brush, light or player start in it", {m_reading.file});
        }
        return std::move(m_level);
    }

private:
    [[nodiscard]] tl::unexpected<Diagnostic> beyondWorld(const T3dActor& actor) const {
        return fail(fmt::format("{} {} reaches more than {} units from the origin; if it should, give a larger scale",
                                actor.className(), actor.name(), tolerance::kWorldLimit),
                    {m_reading.file, actor.line()});
    }

    static Entity keysOf(const T3dActor& actor) {
        Entity keys = actor.tags();
        keys.erase(t3d::kScaleTag);
        keys.source.line = actor.line();
        return keys;
    }

    Result<> addActor(const T3dActor& actor, bool alone) {
        const std::string kind = lowercase(actor.className());
        if (kind == "brush") {
            return addWorldBrush(actor, alone);
        }
        if (actor.hasPolygons()) {
            return addMoverOrVolume(actor, kind);
        }
        if (kind == "levelinfo" || kind == "worldinfo" || kind == "worldsettings") {
            std::string title(actor.text("Title"));
            std::erase_if(title, [](char letter) { return letter == '"' || letter == '\\'; });
            if (!title.empty()) {
                m_world.set("message", title);
            }
            return {};
        }
        return addPointEntity(actor, kind);
    }

    Result<> addPointEntity(const T3dActor& actor, const std::string& kind) {
        Entity entity = keysOf(actor);
        const std::optional<ExportedLight> light = lightOfActor(actor, m_reading);
        if (entity.classname().empty() && !light && !kind.ends_with("playerstart")) {
            m_skipped.add(actor.className());
            return {};
        }
        if (light && light->brightness == 0) {
            m_skipped.add(actor.className() + " that gives no light");
            return {};
        }
        const Vec3 position = actor.position();
        const Vec3 angles = actor.angles();
        if (!isWithinWorld(position)) {
            return beyondWorld(actor);
        }
        for (const std::string& key : actor.unreadProperties()) {
            m_lostProperties.add(key);
        }
        const std::string aim = fmt::format("{} {} 0", rounded(angles.y), rounded(angles.x));
        const std::string tint =
            light ? fmt::format("{} {} {}", rounded(light->tint.x), rounded(light->tint.y), rounded(light->tint.z))
                  : "";
        if (light && light->sun && m_world.get("_sunlight").empty()) {
            m_world.set("_sunlight", rounded(light->brightness));
            m_world.set("_sunlight_color", tint);
            m_world.set("_sunlight_mangle", aim);
            return {};
        }
        if (entity.classname().empty()) {
            entity.properties.insert(entity.properties.begin(), {"classname", light ? "light" : "info_player_start"});
        }
        entity.set("origin", formatVector(position));
        if (light) {
            setLightKeys(entity, *light, tint, aim);
        } else if (angles.x != 0 || angles.z != 0) {
            entity.set("angles", fmt::format("{} {} {}", rounded(angles.x), rounded(angles.y), rounded(angles.z)));
        } else if (angles.y != 0) {
            // Never -1 or -2, which mean up and down.
            entity.set("angle", rounded(glm::mod(angles.y, 360.0)));
        }
        m_level.add(std::move(entity));
        return {};
    }

    static void setLightKeys(Entity& entity, const ExportedLight& light, const std::string& tint,
                             const std::string& aim) {
        entity.set("light", rounded(light.brightness));
        if (const std::string wait = rounded(std::max(std::abs(light.brightness) / light.reach, 0.001)); wait != "1") {
            entity.set("wait", wait);
        }
        if (light.tint != Vec3(1)) {
            entity.set("_color", tint);
        }
        if (light.cone > 0 || light.sun) {
            entity.set("mangle", aim);
            entity.set(light.sun ? "_sun" : "angle", light.sun ? "1" : rounded(light.cone));
        }
    }

    Result<> addWorldBrush(const T3dActor& actor, bool alone) {
        const std::string operation = actor.operation();
        const bool first = !std::exchange(m_sawBrush, true);
        if (operation.empty() && first && !alone) {
            if (actor.hasPolygons()) {
                actor.report(Severity::Info, "the first brush neither adds nor subtracts, so it is the builder brush, "
                                             "and was left out");
            }
            return {};
        }
        if (!operation.empty() && operation != "add" && operation != "subtract") {
            actor.report(Severity::Warning, "this brush neither adds nor subtracts, and was left out");
            return {};
        }
        if (operation.empty() && !alone) {
            actor.report(Severity::Warning, "this brush does not say whether it adds or subtracts, so it adds");
        }
        ActorBrushes solid{.subtracts = operation == "subtract", .entity = keysOf(actor)};
        const std::uint32_t flags = actor.polyFlags();
        if (!solid.subtracts && solid.entity.classname().empty() && (flags & (t3d::kNonSolid | t3d::kSemisolid)) != 0) {
            solid.entity.set("classname", (flags & t3d::kNonSolid) != 0 ? "func_detail_illusionary" : "func_detail");
        }
        const bool invisibleWall = !solid.subtracts && (flags & (t3d::kInvisible | t3d::kNonSolid)) == t3d::kInvisible;
        return addBrushes(actor, std::move(solid), invisibleWall ? "clip" : "");
    }

    Result<> addMoverOrVolume(const T3dActor& actor, const std::string& kind) {
        ActorBrushes solid{.entity = keysOf(actor)};
        std::string filling;
        if (!solid.entity.classname().empty()) {
            // It is one of ours, and says what it is.
        } else if (kind.find("volume") == std::string::npos) {
            solid.entity.set("classname", "func_wall");
            m_movers.add(actor.className());
        } else if (kind.find("trigger") != std::string::npos) {
            solid.entity.set("classname", "trigger_multiple");
            filling = "trigger";
        } else if (kind.find("blocking") != std::string::npos) {
            filling = "clip";
        } else if (kind.find("water") != std::string::npos || equalsIgnoringCase(actor.text("bWaterVolume"), "True")) {
            filling = "*water";
        } else {
            m_skipped.add(actor.className());
            return {};
        }
        return addBrushes(actor, std::move(solid), filling);
    }

    /// `filling` is the texture that makes the brush what it is, if there is one.
    Result<> addBrushes(const T3dActor& actor, ActorBrushes solid, const std::string& filling) {
        std::vector<T3dPolygon> polygons = actor.polygons();
        const auto allHave = [&](std::uint32_t flag) {
            return std::ranges::all_of(polygons, [&](const T3dPolygon& each) { return (each.flags & flag) != 0; });
        };
        const bool portal = !solid.subtracts && (allHave(t3d::kPortal) || (actor.polyFlags() & t3d::kPortal) != 0);
        if (!solid.subtracts && solid.entity.classname().empty() &&
            (allHave(t3d::kNonSolid) || allHave(t3d::kSemisolid))) {
            solid.entity.set("classname", allHave(t3d::kNonSolid) ? "func_detail_illusionary" : "func_detail");
        }
        SurfacePolygons surface;
        for (T3dPolygon& polygon : polygons) {
            if (!std::ranges::all_of(polygon.surface.corners, isWithinWorld)) {
                return beyondWorld(actor);
            }
            polygon.surface.texture = m_textures.of(polygon, filling, portal);
            surface.push_back(std::move(polygon.surface));
        }
        if (snapNoisyCorners(surface)) {
            m_notes.add("moved onto whole numbers that they were within 0.004 of");
        }
        solid.name = actor.name();
        solid.line = actor.line();
        solid.bounds = boundsOf(surface);
        for (const SurfacePolygons& closed : closedSurfaces(actor, std::move(surface), solid, portal)) {
            Result<ConvexPieces> pieces = convexPiecesOf(closed);
            m_brushCount += pieces ? pieces->brushes.size() : 0;
            if (!pieces || m_brushCount > kMostBrushes) {
                return fail(pieces ? fmt::format("the file passes the limit of {} brushes", kMostBrushes)
                                   : fmt::format("brush {}: {}", solid.name, pieces.error().message),
                            {m_reading.file, actor.line()});
            }
            if (pieces->lostLooks > 0) {
                actor.report(Severity::Warning, fmt::format("{} of its polygons took the texture and alignment of a "
                                                            "neighbour in their plane",
                                                            pieces->lostLooks));
            }
            if (pieces->brushes.size() > 1) {
                m_notes.add("concave, and split into convex pieces");
            }
            std::ranges::move(pieces->brushes, std::back_inserter(solid.brushes));
        }
        if (solid.brushes.empty()) {
            actor.report(Severity::Warning, "this brush encloses no space, and was left out");
        } else {
            m_solids.push_back(std::move(solid));
        }
        return {};
    }

    /// Closes the holes of a brush, or gives each polygon of a sheet a thickness.
    std::vector<SurfacePolygons> closedSurfaces(const T3dActor& actor, SurfacePolygons surface, ActorBrushes& solid,
                                                bool portal) {
        if (surface.empty() || surface.size() > kMostPolygonsInSolid) {
            return {std::move(surface)};
        }
        SurfacePolygons closed = surface;
        const std::vector<std::vector<Vec3>> holes = holesOf(surface);
        for (const std::vector<Vec3>& hole : holes) {
            // What is left of the same polygon, if anything is, knows how it looked.
            const Vec3 normal = areaVectorOf(hole);
            const SurfacePolygon& like = *std::ranges::max_element(surface, {}, [&](const SurfacePolygon& each) {
                const Vec3 area = areaVectorOf(each.corners);
                return glm::dot(area, normal) / (glm::length(area) + kSurfaceNoise);
            });
            closed.push_back({hole, like.texture, like.mapping});
        }
        const double volume = enclosedVolume(closed);
        const Vec3 size = solid.bounds.size();
        if (std::abs(volume) <= kSurfaceNoise * glm::dot(size, Vec3(size.y, size.z, size.x)) && !holes.empty()) {
            return slabsOf(surface, solid, portal);
        }
        if (!holes.empty()) {
            actor.report(Severity::Warning,
                         fmt::format("a vertex or polygon is missing, which left the brush open near {}; it was closed",
                                     formatVector(glm::round(boundsOf(holes.front()).centre()) + 0.0)));
        }
        if (volume < 0) {
            m_notes.add("inside out, and turned");
            turnInsideOut(closed);
        }
        return {std::move(closed)};
    }

    std::vector<SurfacePolygons> slabsOf(const SurfacePolygons& sheets, ActorBrushes& solid, bool portal) {
        std::vector<SurfacePolygons> slabs;
        if (solid.subtracts) {
            return slabs;
        }
        for (const SurfacePolygon& sheet : sheets) {
            slabs.push_back(slabBehind(sheet, kSheetThickness, portal ? "hintskip" : "skip"));
            if (portal && !slabs.back().empty()) {
                slabs.back()[1].texture = "hintskip";
            }
        }
        if (solid.entity.classname().empty() || solid.entity.classname() == "func_detail") {
            solid.entity.set("classname", "func_detail_illusionary");
        }
        m_notes.add("flat sheets, made 1 unit thick and not solid");
        return slabs;
    }

    T3dReading m_reading;
    Level m_level;
    Entity m_world{{{"classname", "worldspawn"}, {"mapversion", "220"}}};
    EntityId m_worldId;
    bool m_sawBrush = false;
    std::size_t m_brushCount = 0;
    std::vector<ActorBrushes> m_solids;
    T3dTextures m_textures;
    Tally m_skipped;
    Tally m_movers;
    Tally m_lostProperties;
    Tally m_notes;
};

double taggedScale(std::span<const T3dBlock* const> actors, const T3dReading& reading) {
    for (const T3dBlock* actor : actors) {
        if (const auto scale = T3dActor(*actor, reading).tags().number(t3d::kScaleTag); scale && *scale > 1e-6) {
            return *scale;
        }
    }
    if (reading.modern) {
        reading.diagnostics.push_back(
            {Severity::Info,
             fmt::format("each of its centimetres became one unit; for real size, import it with the scale {}",
                         kCentimetresPerUnit),
             {reading.file}});
    }
    return 1;
}

Result<Level> parseDecoded(const std::string& text, T3dReading reading, std::optional<double> scale) {
    return parseT3dBlocks(text, reading.file, reading.diagnostics).and_then([&](const T3dBlock& root) -> Result<Level> {
        std::vector<const T3dBlock*> actors;
        gatherActors(root, actors, reading.modern);
        if (actors.empty()) {
            return fail("this is not T3D text: it has no Begin Actor, Begin Brush or Begin PolyList", {reading.file});
        }
        reading.modern = reading.modern || std::ranges::any_of(actors, isModern);
        reading.scale = scale ? *scale : taggedScale(actors, reading);
        return T3dReader(reading).read(actors);
    });
}

tl::unexpected<Diagnostic> tooLarge(const std::string& file) {
    return fail(fmt::format("the file is larger than the limit of {} MB", kLargestT3dFile >> 20), {file});
}

} // namespace

Result<Level> parseT3d(std::string bytes, const std::string& file, Diagnostics& diagnostics,
                       std::optional<double> scale) {
    if (bytes.size() > kLargestT3dFile) {
        return tooLarge(file);
    }
    Diagnostics found;
    Result<Level> level = decodeText(std::move(bytes), file).and_then([&](const DecodedText& decoded) {
        return parseDecoded(decoded.text, {file, found}, scale);
    });
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    return level;
}

Result<Level> readT3d(const std::filesystem::path& path, Diagnostics& diagnostics, std::optional<double> scale) {
    if (std::error_code absent; std::filesystem::file_size(path, absent) > kLargestT3dFile && !absent) {
        return tooLarge(path.string());
    }
    return readFile(path).and_then(
        [&](std::string bytes) { return parseT3d(std::move(bytes), path.string(), diagnostics, scale); });
}

} // namespace trichord
