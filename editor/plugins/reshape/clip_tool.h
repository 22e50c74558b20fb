#pragma once

#include "core/authoring/reshape.h"
#include "editor/api/brush_tool.h"

namespace trichord {

/// Cuts the selected brushes with a plane through two or three points.
class ClipTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    [[nodiscard]] bool ready() const { return m_points.size() >= 2; }
    [[nodiscard]] ClipKeep keep() const { return m_keep; }
    void switchSide();
    void apply();
    Signal<> changed;

private:
    struct Point {
        Vec3 position{0};
        /// The axis that a cut through two points runs along: into the surface, or a 2D view's line of sight.
        Vec3 inwards{0};
    };

    void press(const ToolPointer& pointer) override;
    void drag(const ToolPointer& pointer) override;
    bool cancel() override;
    void abandonDrag() override;
    void refresh() override;
    [[nodiscard]] std::function<void()> answerTo(const ToolKey& key) override;
    void draw(Scene& scene) const override { scene.append(m_preview); }
    void paint(ToolPainter& painter) const override;

    [[nodiscard]] std::optional<Point> pointAt(const ToolPointer& pointer) const;
    [[nodiscard]] Result<PlanePoints> plane() const;

    std::vector<Point> m_points;
    std::vector<Point> m_beforePress;
    /// The point that a drag moves. One past the last, for a drag that draws a line.
    std::optional<std::size_t> m_held;
    ClipKeep m_keep = ClipKeep::Front;
    Scene m_preview;
    bool m_cutsAny = false;
};

} // namespace trichord
