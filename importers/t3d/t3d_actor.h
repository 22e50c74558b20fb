#pragma once

#include "core/geometry/affine.h"
#include "importers/mesh/surface.h"
#include "importers/t3d/t3d_blocks.h"

#include <set>

namespace trichord {

constexpr std::size_t kMostT3dMessages = 1000;

/// What holds for a whole file.
struct T3dReading {
    std::string file;
    Diagnostics& diagnostics;
    /// Unreal 4 or 5.
    bool modern = false;
    /// Unreal's units in one of ours.
    double scale = 1;
};

struct T3dPolygon {
    /// In level space. The texture is empty if the file names none.
    SurfacePolygon surface;
    /// With the actor's.
    std::uint32_t flags = 0;
    /// The texture as the file names it, with its package.
    std::string packagedName;
};

/// An actor, or a brush or list of polygons that stands alone, in any dialect. A damaged value gets a warning and
/// counts as absent.
class T3dActor {
public:
    T3dActor(const T3dBlock& block, const T3dReading& reading);

    /// Without its package.
    [[nodiscard]] const std::string& className() const { return m_class; }
    /// Its label, if it has one.
    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] int line() const { return m_block.line; }
    [[nodiscard]] bool hasPolygons() const { return !m_polygons.empty(); }

    /// From the actor, its root component or its brush. Empty if absent.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key, double usual) const;
    [[nodiscard]] Vec3 triple(std::string_view key, const Vec3& usual,
                              const std::array<std::string_view, 3>& names = {"X", "Y", "Z"}) const;
    /// Those of the form `key=value`.
    [[nodiscard]] Entity tags() const;
    [[nodiscard]] std::uint32_t polyFlags() const;
    /// "add", "subtract", another operation's name, or nothing for a builder brush.
    [[nodiscard]] std::string operation() const;

    /// In level space.
    [[nodiscard]] Vec3 position() const;
    /// Pitch, yaw and roll, as the `angles` key has them.
    [[nodiscard]] Vec3 angles() const;
    [[nodiscard]] std::vector<T3dPolygon> polygons() const;

    /// The properties that nothing has asked for, less those that only Unreal's editor uses.
    [[nodiscard]] std::set<std::string> unreadProperties() const;

    void report(Severity severity, std::string_view message, int line = 0, int column = 0) const;

private:
    [[nodiscard]] const T3dLine* find(std::string_view key) const;
    [[nodiscard]] std::optional<Vec3> read(const T3dLine& line, std::string_view text, const Vec3& usual,
                                           const std::array<std::string_view, 3>& names = {"X", "Y", "Z"}) const;
    [[nodiscard]] Vec3 scaleOf(std::string_view key) const;
    /// From the brush's own space to the level's.
    [[nodiscard]] Affine transform() const;
    [[nodiscard]] std::optional<TextureMapping> mappingOf(const T3dBlock& polygon, const Affine& toLevel) const;

    const T3dBlock& m_block;
    const T3dReading& m_reading;
    std::string m_class;
    std::string m_name;
    /// Where properties are looked for, in order.
    std::vector<const T3dBlock*> m_holders;
    std::vector<const T3dBlock*> m_polygons;
    /// In lower case.
    mutable std::set<std::string> m_askedFor;
};

} // namespace trichord
