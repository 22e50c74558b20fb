#pragma once

#include "editor/api/brush_tool.h"
#include "editor/plugins/textures/surface_commands.h"

// The two modes that texture faces in a pane.
namespace trichord {

[[nodiscard]] std::optional<FaceRef> faceToTexture(const EditorContext& context, const PanePointer& pointer);
/// The face, or with Shift alone every face of its brush.
[[nodiscard]] FaceRefs facesToTexture(const Level& level, const FaceRef& face, Qt::KeyboardModifiers modifiers);
void drawFaceUnderPointer(const Level& level, const FaceRef& face, Scene& scene);

/// Paints the current texture, and picks it from faces.
class PaintTool : public BrushTool {
public:
    using BrushTool::BrushTool;

private:
    void hover(const ToolPointer& pointer) override;
    void press(const ToolPointer& pointer) override;
    void drag(const ToolPointer& pointer) override;
    void release(const ToolPointer& pointer, bool dragged) override;
    bool cancel() override;
    void draw(Scene& scene) const override;
    void paint(ToolPainter& /*painter*/) const override {}

    std::optional<FaceRef> m_under;
    std::optional<BrushFace> m_picked;
    /// During a stroke, the modifiers that it began with.
    std::optional<Qt::KeyboardModifiers> m_stroke;
    FaceRefs m_painted;
};

/// Selects faces, and slides, scales and turns their textures by dragging.
class SurfaceTool : public BrushTool {
public:
    using BrushTool::BrushTool;

private:
    enum class Grip : std::uint8_t { ScaleU, ScaleV, ScaleBoth, Turn, Slide };

    /// On the face that was clicked last, as one pane shows it.
    struct Handles {
        Plane plane;
        Vec3 middle{0};
        /// On screen: the middle, unless it is out of sight or edge on, and from there the squares that scale.
        std::optional<Vec2> centre;
        std::array<Vec2, 3> arms{};
    };

    struct Drag {
        Grip grip = Grip::Slide;
        Handles handles;
        Vec2 pressedAt{0};
        Vec3 from{0};
        FaceRefs faces;
        QString amount;
    };

    void hover(const ToolPointer& pointer) override;
    void press(const ToolPointer& pointer) override;
    void drag(const ToolPointer& pointer) override;
    void release(const ToolPointer& pointer, bool dragged) override;
    bool cancel() override;
    void draw(Scene& /*scene*/) const override {}
    void paint(ToolPainter& painter) const override;

    [[nodiscard]] std::optional<Handles> handlesIn(const Pane& pane) const;
    [[nodiscard]] Grip gripAt(const ToolPointer& pointer) const;
    [[nodiscard]] static Result<> change(Level& level, Drag& drag, const Vec3& to, const ToolPointer& pointer);

    FaceRef m_anchor;
    Grip m_hovered = Grip::Slide;
    std::optional<Drag> m_drag;
};

} // namespace trichord
