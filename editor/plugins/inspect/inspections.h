#pragma once

#include "editor/api/builds.h"

#include <QString>

namespace trichord {

/// A picture of one of the compiler's structures. Making one needs no window, so a worker can do it.
struct Inspection {
    struct Key {
        Rgba colour;
        QString meaning;
    };

    Scene scene;
    QString title;
    std::vector<Key> legend;
};

[[nodiscard]] Inspection inspectLeafs(const Build& build);
[[nodiscard]] Inspection inspectPortals(const Build& build);
[[nodiscard]] Inspection inspectZones(const Build& build);
[[nodiscard]] Inspection inspectHull(const Build& build, int hull);

/// Fills the portals of the cluster that holds the point.
void drawPortalsAround(const CompiledLevel& level, const Vec3& eye, Scene& scene);

/// Such as "leaf 12, cluster 7, zone hangar".
[[nodiscard]] QString describePlace(const Build& build, const Vec3& eye);

void drawLightReach(const LightReach& reach, Scene& scene);

} // namespace trichord
