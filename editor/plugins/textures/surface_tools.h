#pragma once

#include "core/authoring/snapping.h"
#include "editor/plugins/textures/surface_commands.h"

class QMouseEvent;

// The two modes that texture faces in a view.
namespace trichord {

/// Nothing if an entity is in the way.
[[nodiscard]] std::optional<FaceRef> faceAlong(const EditorContext& context, const PointerRay& ray);
[[nodiscard]] bool isEscapePress(const QEvent& event);
void drawFaceUnderPointer(const Level& level, const FaceRef& face, Scene& scene);

/// Paints the current texture, and picks it from faces.
class PaintTool {
public:
    explicit PaintTool(EditorContext& context) : m_context(context) {}

    bool handle(QEvent& event);
    void draw(Scene& scene) const;
    void cancel();

private:
    void begin(const QMouseEvent& press);
    void paint();

    EditorContext& m_context;
    std::optional<FaceRef> m_under;
    std::optional<BrushFace> m_picked;
    /// The modifiers that the stroke began with.
    Qt::KeyboardModifiers m_how;
    FaceRefs m_painted;
    std::unique_ptr<Transaction> m_stroke;
};

/// Selects faces, and slides, scales and turns their textures by dragging.
class SurfaceTool {
public:
    explicit SurfaceTool(EditorContext& context) : m_context(context) {}

    bool handle(QEvent& event);
    void paint(QPainter& painter) const;
    void cancel();

private:
    enum class Grip : std::uint8_t { ScaleU, ScaleV, ScaleBoth, Turn, Slide };

    /// On the face that was clicked last.
    struct Handles {
        Plane plane;
        Vec3 middle{0};
        /// On screen: the middle, unless it is out of sight, and from there the squares that scale.
        std::optional<Vec2> centre;
        std::array<Vec2, 3> arms{};
    };

    struct Drag {
        Grip grip = Grip::Slide;
        Handles handles;
        Vec2 pressedAt{0};
        Vec3 from{0};
        FaceRefs faces;
        /// Null until the pointer has moved.
        std::unique_ptr<Transaction> transaction;
        QString amount;
    };

    [[nodiscard]] std::optional<Handles> handles() const;
    [[nodiscard]] Grip gripAt(const Vec2& at) const;
    void begin(const QMouseEvent& press);
    void follow(Drag& drag, const QMouseEvent& move);
    [[nodiscard]] static Result<> change(Level& level, Drag& drag, const Vec3& to, const Vec2& moved, bool shift);

    EditorContext& m_context;
    FaceRef m_anchor;
    Grip m_hovered = Grip::Slide;
    std::optional<Drag> m_drag;
};

} // namespace trichord
