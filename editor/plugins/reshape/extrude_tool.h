#pragma once

#include "editor/api/brush_tool.h"

namespace trichord {

/// Drags a face along its normal, or grows a new brush from it.
class ExtrudeTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    /// Offers the select mode TrenchBroom's Shift+drag, and shows which faces it would take.
    [[nodiscard]] std::vector<Registration> lendToSelectMode();

private:
    struct Pull {
        ToolPointer start;
        Vec3 point{0};
        Plane plane;
        bool grows = false;
        double tried = 0;
        /// The last distance that left valid brushes.
        double reached = 0;
        Selection grown;
    };

    void hover(const ToolPointer& pointer) override;
    void press(const ToolPointer& pointer) override;
    void drag(const ToolPointer& pointer) override;
    void release(const ToolPointer& pointer, bool dragged) override;
    bool cancel() override;
    void refresh() override;
    void draw(Scene& scene) const override;
    void paint(ToolPainter& painter) const override;

    /// Sets `m_faces` to those that a drag from here would move.
    std::optional<ObjectHit> aim(const ToolPointer& pointer);
    /// The same for the select mode. True if Shift is down and they are the selection's.
    bool aimWhileSelecting(const std::optional<PanePointer>& pointer);

    std::set<FaceRef> m_faces;
    std::optional<Pull> m_pull;
};

} // namespace trichord
