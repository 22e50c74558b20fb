#pragma once

#include "core/authoring/objects.h"

// Textures on faces. `selectedFaces` gives the faces of a selection.
namespace trichord {

using FaceRefs = std::set<FaceRef>;
/// A texture's width and height in texels; zero if it is missing.
using TextureSizes = FunctionRef<Vec2(std::string_view name)>;

[[nodiscard]] Result<> applyTexture(Level& level, const FaceRefs& faces, std::string_view texture);
/// Ignores case. With no faces it covers the whole level. Returns how many faces changed.
[[nodiscard]] Result<std::size_t> replaceTexture(Level& level, std::string_view from, std::string_view to,
                                                 const FaceRefs& within = {});
/// Faces counted by lower-case texture name.
[[nodiscard]] std::map<std::string, std::size_t> texturesInUse(const Level& level);

enum class SurfacePaste : std::uint8_t {
    /// The same offset, scale and rotation.
    Numbers,
    /// The same projection through space.
    Projected,
    /// Continuing round the line where the two planes meet.
    Wrapped,
};

/// Picking a surface up is copying its `BrushFace`. This pastes its texture, flags and alignment.
[[nodiscard]] Result<> pasteSurface(Level& level, const FaceRefs& faces, const BrushFace& source, SurfacePaste how);

/// Typed numbers; what is absent stays as it is on each face.
struct SurfaceNumbers {
    std::array<std::optional<double>, 2> offset;
    std::array<std::optional<double>, 2> scale;
    std::optional<double> rotation;
};

[[nodiscard]] Result<> setSurfaceNumbers(Level& level, const FaceRefs& faces, const SurfaceNumbers& numbers);

/// Adds to the offsets.
[[nodiscard]] Result<> shiftSurfaces(Level& level, const FaceRefs& faces, const Vec2& texels);
/// Drags the textures through space, by whole multiples of `texelGrid`.
[[nodiscard]] Result<> slideSurfaces(Level& level, const FaceRefs& faces, const Vec3& offset, double texelGrid = 1);
/// These three leave the middle of each face where it is in the texture. Axis 0 is U and 1 is V.
[[nodiscard]] Result<> scaleSurfaces(Level& level, const FaceRefs& faces, const Vec2& factors);
[[nodiscard]] Result<> rotateSurfaces(Level& level, const FaceRefs& faces, double degrees);
[[nodiscard]] Result<> flipSurfaces(Level& level, const FaceRefs& faces, int axis);

/// Makes the texture repeat that many times across each face. A repeat of 0 leaves its axis alone.
[[nodiscard]] Result<> fitSurfaces(Level& level, const FaceRefs& faces, TextureSizes sizes,
                                   const Vec2& repeats = {1, 1});

enum class SurfaceEdge : std::uint8_t { Left, Right, Top, Bottom, Centre };

[[nodiscard]] Result<> alignSurfaces(Level& level, const FaceRefs& faces, TextureSizes sizes, SurfaceEdge edge);
/// No offset or rotation, a scale of 1, and the world's axes; or with `alongFace`, no stretching on slopes.
[[nodiscard]] Result<> resetSurfaces(Level& level, const FaceRefs& faces, bool alongFace = false);

/// Rewrites every face as Valve 220, which looks the same and can lock textures through any transform.
void convertToValve(Level& level);

} // namespace trichord
