#pragma once

#include "importers/exchange/export_parts.h"
#include "importers/t3d/t3d_writer.h"

namespace trichord {

/// An actor in Unreal's terms, but still in our axes and units.
struct T3dActorText {
    std::string className;
    std::string name;
    Vec3 position{0};
    EntityAngles angles;
    /// Whole lines, such as "CsgOper=CSG_Add".
    std::vector<std::string> properties;
    /// The rest is for Unreal 5 alone. The root component's class and name, and its lines.
    std::string componentClass;
    std::string componentName;
    std::vector<std::string> componentProperties;
    std::string folder;
    std::vector<Property> tags;
    /// What Unreal's outliner shows, if that is not the name.
    std::string label;
};

/// Spells actors in one dialect.
class T3dText {
public:
    T3dText(const T3dOptions& options, const TextureSet& textures, AssetNames names);

    void addActor(const T3dActorText& actor);
    /// The actor stands in the brush's middle. False, with nothing added, if the brush encloses no space.
    bool addBrush(T3dActorText actor, const Brush& brush);
    /// Unreal takes a level's first brush for its builder brush.
    void addBuilderBrush();
    [[nodiscard]] std::string finish(const std::string& file, Diagnostics& diagnostics) &&;

private:
    void line(std::string_view text);
    void begin(std::string_view text);
    void end(std::string_view kind);
    void beginActor(const T3dActorText& actor);
    void endActor(const T3dActorText& actor);
    void addPolygon(const BrushFace& face, std::span<const Vec3> corners, const Vec3& pivot);
    [[nodiscard]] Vec3 toUnreal(const Vec3& point) const;

    T3dOptions m_options;
    bool m_modern;
    const TextureSet& m_textures;
    AssetNames m_names;
    std::string m_text;
    std::size_t m_depth = 0;
};

/// In Unreal's quotes.
[[nodiscard]] std::string t3dQuoted(std::string_view text);

} // namespace trichord
