#pragma once

#include "core/authoring/objects.h"

namespace trichord {

struct TunnelEnd {
    /// A wall of a subtractive room, or either side of an additive wall.
    FaceRef face;
    /// The middle of the mouth. By default the tunnel runs as straight as the faces allow.
    std::optional<Vec3> at;
};

struct TunnelShape {
    /// Width and height. A mouth shrinks and slides to fit on its face.
    Vec2 size{128};
    /// 4 for a rectangle; more rounds it off.
    int sides = 4;
    /// Of the additive sleeve that seals a tunnel where it crosses empty space.
    double wall = 16;
    /// Empty for that of the first face.
    std::string texture;
};

/// Joins two faces with subtractive brushes, which stay movable.
[[nodiscard]] Result<Selection> buildTunnel(Level& level, const TunnelEnd& from, const TunnelEnd& to,
                                            const TunnelShape& shape = {}, EntityId container = {});

} // namespace trichord
