#include "importers/mesh/mesh_import.h"

#include "core/authoring/csg_order.h"
#include "core/compile/material.h"
#include "core/geometry/tolerance.h"
#include "importers/mesh/convex_pieces.h"
#include "importers/models/model_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

struct Shell {
    SurfacePolygons surface;
    double volume = 0;
};

/// One for each part. Whatever may surprise about them is listed.
std::vector<std::string> texturesOf(const ModelAsset& asset, double texels, const std::string& file,
                                    Diagnostics& diagnostics) {
    AssetNames names;
    std::set<std::string> special;
    std::set<std::string> unsized;
    std::vector<std::string> textures;
    for (const ModelPart& part : asset.parts) {
        const bool named = !part.material.empty() && part.material != "DefaultMaterial";
        const std::string& texture =
            textures.emplace_back(named ? textureNameOfAsset(names.of(part.material)) : "default");
        if (roleOfTexture(texture) != TextureRole::Plain) {
            special.insert(texture);
        }
        const auto isMapped = [](const ModelVertex& vertex) { return vertex.uv != glm::vec2(0); };
        if (!part.texture && std::ranges::any_of(part.vertices, isMapped)) {
            unsized.insert(texture);
        }
    }
    names.reportChanges(file, diagnostics);
    if (!special.empty()) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("by their names, these materials are sky, liquid, cut-out or unseen here, "
                                           "so rename any that is a plain wall: {}",
                                           fmt::join(special, ", ")),
                               {file}});
    }
    if (!unsized.empty()) {
        diagnostics.push_back({Severity::Info,
                               fmt::format("these materials have no picture, so they are aligned for one of {0:g} by "
                                           "{0:g} texels, which the option texels changes: {1}",
                                           texels, fmt::join(unsized, ", ")),
                               {file}});
    }
    return textures;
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

SurfacePolygons surfaceOf(const ModelAsset& asset, const glm::dmat3& toLevel, std::span<const std::string> textures,
                          double usualSide) {
    SurfacePolygons surface;
    for (std::size_t index = 0; index < asset.parts.size(); ++index) {
        const ModelPart& part = asset.parts[index];
        const Vec2 size = part.texture ? Vec2(part.texture->width, part.texture->height) : Vec2(usualSide);
        for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
            SurfacePolygon& triangle = surface.emplace_back(SurfacePolygon{.texture = textures[index]});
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

/// " in NAME" for the part with a vertex nearest to the point, if it has a name.
std::string inPartAt(const ModelAsset& asset, const Vec3& point) {
    std::string name;
    double nearest = std::numeric_limits<double>::infinity();
    for (const ModelPart& part : asset.parts) {
        for (const ModelVertex& vertex : part.vertices) {
            if (const double distance = glm::distance(Vec3(vertex.position), point); distance < nearest) {
                nearest = distance;
                name = part.name;
            }
        }
    }
    return name.empty() || name == "defaultobject" ? "" : fmt::format(" in \"{}\"", name.substr(0, 80));
}

Result<> checkClosed(const SurfacePolygons& surface, const glm::dmat3& toLevel, const ModelAsset& asset) {
    const std::vector<std::vector<Vec3>> holes = holesOf(surface);
    if (holes.empty()) {
        return {};
    }
    const auto inFile = [&](const Vec3& point) {
        const Vec3 held = glm::round(glm::inverse(toLevel) * point * 1e6) / 1e6;
        return placeText(asset.axes.heldYUp ? Vec3(held.x, -held.z, held.y) : held);
    };
    const std::vector<Vec3>& rim = holes.front();
    return fail(
        fmt::format("the mesh is open, so it has no inside: it has {} {}, the first{} with an edge from ({}) to "
                    "({}) in the file's coordinates; fill each, or turn the faces that point the wrong way",
                    holes.size(), holes.size() == 1 ? "hole" : "holes", inPartAt(asset, glm::inverse(toLevel) * rim[0]),
                    inFile(rim[0]), inFile(rim[1])));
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

Result<Level> levelFromMesh(const ModelAsset& asset, const std::string& file, const MeshImportOptions& options,
                            Diagnostics& diagnostics, const Progress& progress) {
    if (asset.triangleCount() == 0 || asset.triangleCount() > kMostImportedTriangles) {
        return fail(fmt::format("the mesh has {} triangles, and from 1 to {} can become brushes", asset.triangleCount(),
                                kMostImportedTriangles),
                    {file});
    }
    const double scale = options.scale.value_or(1 / (kUnitsPerMetre * asset.axes.metresPerUnit));
    const bool yUp = asset.axes.heldYUp || asset.axes.up == UpAxis::Y;
    const glm::dmat3 toLevel = (yUp ? glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : glm::dmat3(1)) / scale;
    SurfacePolygons surface =
        surfaceOf(asset, toLevel, texturesOf(asset, options.texels, file, diagnostics), options.texels);
    const Box world = Box{Vec3(0), Vec3(0)}.grown(tolerance::kWorldLimit - 2);
    for (const SurfacePolygon& triangle : surface) {
        if (!std::ranges::all_of(triangle.corners, [&](const Vec3& corner) { return world.contains(corner); })) {
            return fail(fmt::format("the mesh reaches more than {} units from the origin; give a larger scale",
                                    tolerance::kWorldLimit),
                        {file});
        }
    }
    snapNoisyCorners(surface);
    return checkClosed(surface, toLevel, asset)
        .and_then([&] { return levelOfShells(closedShellsOf(std::move(surface)), file, diagnostics, progress); })
        .map_error([&](Diagnostic error) {
            error.place.file = file;
            return error;
        });
}

} // namespace

Result<Level> readMeshAsLevel(const std::filesystem::path& path, const MeshImportOptions& options,
                              Diagnostics& diagnostics, const Progress& progress) {
    const std::filesystem::path whole = std::filesystem::absolute(path);
    const LoadedModel model = loadModel(whole.string(), whole.parent_path());
    for (const Diagnostic& each : model.diagnostics) {
        if (each.severity == Severity::Error) {
            return fail(each);
        }
        diagnostics.push_back(each);
    }
    return levelFromMesh(*model.asset, path.string(), options, diagnostics, progress).map([&](Level level) {
        diagnostics.push_back({Severity::Info,
                               "faces are named after the mesh's materials; its pictures, colours, smoothing, lights "
                               "and animation are not imported",
                               {path.string()}});
        return level;
    });
}

} // namespace trichord
