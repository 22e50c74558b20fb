#include "importers/mesh/mesh_import.h"

#include "core/authoring/csg_order.h"
#include "core/geometry/tolerance.h"
#include "importers/exchange/export_parts.h"
#include "importers/mesh/convex_pieces.h"
#include "importers/models/model_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

struct Shell {
    SurfacePolygons surface;
    double volume = 0;
};

std::string textureOf(const ModelPart& part) {
    const bool named = !part.material.empty() && part.material != "DefaultMaterial";
    return named ? textureNameOfAsset(AssetNames().of(part.material)) : "default";
}

/// Nothing if the texels do not span the texture's plane.
std::optional<TextureMapping> mappingThrough(std::span<const Vec3> corners, const std::array<Vec2, 3>& texels) {
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 normal = glm::cross(first, second);
    const Vec2 along = texels[1] - texels[0];
    const Vec2 across = texels[2] - texels[0];
    if (!std::isnormal(along.x * across.y - along.y * across.x) || !std::isnormal(glm::dot(normal, normal))) {
        return std::nullopt;
    }
    const auto gradient = [&](int axis) {
        return (glm::cross(second, normal) * along[axis] + glm::cross(normal, first) * across[axis]) /
               glm::dot(normal, normal);
    };
    TextureMapping mapping{gradient(0), gradient(1)};
    mapping.offset = texels[0] - mapping.texel(corners[0]);
    return mapping;
}

SurfacePolygons surfaceOf(const ModelAsset& asset, const glm::dmat3& toLevel) {
    SurfacePolygons surface;
    for (const ModelPart& part : asset.parts) {
        const std::string texture = textureOf(part);
        const Vec2 size = part.texture ? Vec2(part.texture->width, part.texture->height) : Vec2(kAssumedTextureSide);
        for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
            SurfacePolygon& triangle = surface.emplace_back(SurfacePolygon{.texture = texture});
            std::array<Vec2, 3> texels{};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const ModelVertex& vertex = part.vertices[part.indices[first + corner]];
                triangle.corners.push_back(toLevel * Vec3(vertex.position));
                texels[corner] = Vec2(vertex.uv) * size;
            }
            triangle.mapping = mappingThrough(triangle.corners, texels);
        }
    }
    return surface;
}

/// Largest first, so that each comes after those that hold it.
std::vector<Shell> closedShellsOf(SurfacePolygons surface) {
    std::vector<Shell> shells;
    // These meet only where corners lie on edges, and are closed together.
    SurfacePolygons open;
    for (SurfacePolygons& part : shellsOf(std::move(surface))) {
        if (holesOf(part).empty()) {
            const double volume = enclosedVolume(part);
            shells.push_back({std::move(part), volume});
        } else {
            std::ranges::move(part, std::back_inserter(open));
        }
    }
    if (!open.empty()) {
        const double volume = enclosedVolume(open);
        shells.push_back({std::move(open), volume});
    }
    std::ranges::stable_sort(shells, std::greater(), [](const Shell& shell) { return std::abs(shell.volume); });
    return shells;
}

std::string placeText(const Vec3& point) {
    return fmt::format("{:.6g} {:.6g} {:.6g}", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

Result<> checkClosed(const SurfacePolygons& surface, const glm::dmat3& toLevel, const ModelAxes& axes) {
    const std::vector<std::vector<Vec3>> holes = holesOf(surface);
    if (holes.empty()) {
        return {};
    }
    const auto inFile = [&](const Vec3& point) {
        const Vec3 held = glm::round(glm::inverse(toLevel) * point * 1e6) / 1e6;
        return placeText(axes.heldYUp ? Vec3(held.x, -held.z, held.y) : held);
    };
    const std::vector<Vec3>& rim = holes.front();
    return fail(fmt::format("the mesh is open, so it has no inside: it has {} {}, the first with an edge from ({}) to "
                            "({}) in the file's coordinates; fill each, or turn the faces that point the wrong way",
                            holes.size(), holes.size() == 1 ? "hole" : "holes", inFile(rim[0]), inFile(rim[1])));
}

Result<Level> levelOfShells(std::vector<Shell> shells, const std::string& file, Diagnostics& diagnostics,
                            const Progress& progress) {
    Level level{.file = file};
    Entity world{{{"classname", "worldspawn"}, {"mapversion", "220"}}};
    if (shells.front().volume < 0) {
        world.set("_background", "solid");
        diagnostics.push_back({Severity::Info, "the mesh faces inwards, so it is carved out of solid", {file}});
    }
    level.add(world);
    std::size_t lostLooks = 0;
    double order = 0;
    for (Shell& shell : shells) {
        const bool subtracts = shell.volume < 0;
        if (subtracts) {
            turnInsideOut(shell.surface);
        }
        Result<ConvexPieces> pieces = convexPiecesOf(shell.surface, progress);
        const std::string where = placeText(glm::round(boundsOf(shell.surface).centre()));
        if (!pieces) {
            return fail(fmt::format("the shell round ({}): {}", where, pieces.error().message));
        }
        if (pieces->brushes.empty()) {
            diagnostics.push_back(
                {Severity::Warning, fmt::format("the shell round ({}) is too thin, and was left out", where), {file}});
            continue;
        }
        const EntityId owner = level.add(
            subtracts || order > 0 ? csgEntity(subtracts ? CsgOperation::Subtract : CsgOperation::Add, ++order)
                                   : Entity{{{"classname", "func_group"}}});
        for (Brush& brush : pieces->brushes) {
            level.add(Brush{owner, std::move(brush.faces)});
        }
        lostLooks += pieces->lostLooks;
    }
    if (lostLooks > 0) {
        diagnostics.push_back(
            {Severity::Warning,
             fmt::format("{} triangles took the texture and alignment of a neighbour in their plane", lostLooks),
             {file}});
    }
    return level.brushes.empty() ? Result<Level>(fail("the mesh encloses no space; is its scale right?")) : level;
}

} // namespace

Result<Level> levelFromMesh(const ModelAsset& asset, const std::string& file, double scale, Diagnostics& diagnostics,
                            const Progress& progress) {
    if (asset.triangleCount() == 0 || asset.triangleCount() > kMostImportedTriangles) {
        return fail(fmt::format("the mesh has {} triangles, and from 1 to {} can become brushes", asset.triangleCount(),
                                kMostImportedTriangles),
                    {file});
    }
    const bool yUp = asset.axes.heldYUp || asset.axes.up == UpAxis::Y;
    const glm::dmat3 toLevel = (yUp ? glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : glm::dmat3(1)) / scale;
    SurfacePolygons surface = surfaceOf(asset, toLevel);
    const Box world = Box{Vec3(0), Vec3(0)}.grown(tolerance::kWorldLimit - 2);
    for (const SurfacePolygon& triangle : surface) {
        if (!std::ranges::all_of(triangle.corners, [&](const Vec3& corner) { return world.contains(corner); })) {
            return fail(fmt::format("the mesh reaches more than {} units from the origin; give a larger scale",
                                    tolerance::kWorldLimit),
                        {file});
        }
    }
    snapNoisyCorners(surface);
    return checkClosed(surface, toLevel, asset.axes)
        .and_then([&] { return levelOfShells(closedShellsOf(std::move(surface)), file, diagnostics, progress); })
        .map_error([&](Diagnostic error) {
            error.place.file = file;
            return error;
        });
}

Result<Level> readMeshAsLevel(const std::filesystem::path& path, double scale, Diagnostics& diagnostics,
                              const Progress& progress) {
    const std::filesystem::path whole = std::filesystem::absolute(path);
    const LoadedModel model = loadModel(whole.string(), whole.parent_path());
    for (const Diagnostic& each : model.diagnostics) {
        if (each.severity == Severity::Error) {
            return fail(each);
        }
        diagnostics.push_back(each);
    }
    return levelFromMesh(*model.asset, path.string(), scale, diagnostics, progress).map([&](Level level) {
        diagnostics.push_back({Severity::Info,
                               "faces are named after the mesh's materials; its pictures, colours, smoothing, lights "
                               "and animation are not imported",
                               {path.string()}});
        return level;
    });
}

} // namespace trichord
