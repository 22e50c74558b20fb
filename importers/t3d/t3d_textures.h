#pragma once

#include "importers/exchange/export_parts.h"
#include "importers/t3d/t3d_actor.h"

namespace trichord {

/// Chooses the texture of each polygon that is read, and counts what the choice loses.
class T3dTextures {
public:
    /// `filling` is the texture that makes the brush what it is, if there is one. A texture that already means
    /// something to the compiler is one of ours, and is kept.
    [[nodiscard]] std::string of(const T3dPolygon& polygon, const std::string& filling, bool portal);
    void report(const std::string& file, Diagnostics& diagnostics) const;

private:
    /// For each texture, how many polygons give each of its full names. All are in lower case.
    std::map<std::string, std::map<std::string, std::size_t>> m_packagedNames;
    Tally m_skyByName;
    Tally m_lostFlags;
};

} // namespace trichord
