#include "importers/t3d/t3d_textures.h"

#include "core/base/text.h"
#include "importers/t3d/t3d_conventions.h"

namespace trichord {

std::string T3dTextures::of(const T3dPolygon& polygon, const std::string& filling, bool portal) {
    const std::string& own = polygon.surface.texture;
    const TextureRole role = roleOfTexture(own);
    m_packagedNames[lowercase(own)][lowercase(polygon.packagedName)] += 1;
    if (role != TextureRole::Plain && (filling.empty() || role != TextureRole::Sky)) {
        if (role == TextureRole::Sky && (polygon.flags & t3d::kBackdrop) == 0) {
            m_skyByName.add(own);
        }
        return own;
    }
    if (!filling.empty() || portal) {
        return !portal ? filling : (polygon.flags & t3d::kPortal) != 0 ? "zoneportal" : "hintskip";
    }
    if ((polygon.flags & (t3d::kInvisible | t3d::kBackdrop)) != 0) {
        return (polygon.flags & t3d::kBackdrop) != 0 ? "sky" : "skip";
    }
    for (const auto& [flag, name] : {std::pair(t3d::kMasked, "masked"), std::pair(t3d::kTranslucent, "translucent"),
                                     std::pair(t3d::kTwoSided, "two-sided"), std::pair(t3d::kUnlit, "unlit")}) {
        if ((polygon.flags & flag) != 0) {
            m_lostFlags.add(name);
        }
    }
    return own.empty() ? "default" : own;
}

void T3dTextures::report(const std::string& file, Diagnostics& diagnostics) const {
    m_lostFlags.report(Severity::Warning, "polygons lost these flags", file, diagnostics);
    Tally merged;
    for (const auto& [name, sources] : m_packagedNames) {
        for (const auto& [source, polygons] : sources) {
            if (sources.size() > 1 && !name.empty()) {
                merged.add(source, polygons);
            }
        }
    }
    merged.report(Severity::Warning, "textures are known by the last part of their names, which merges these", file,
                  diagnostics);
    m_skyByName.report(Severity::Info, "these textures make sky here, since their names begin with sky", file,
                       diagnostics);
}

} // namespace trichord
