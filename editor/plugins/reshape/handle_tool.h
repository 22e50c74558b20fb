#pragma once

#include "core/authoring/handles.h"
#include "editor/api/brush_tool.h"

namespace trichord {

/// Chooses and moves the selected brushes' vertices, edges or faces.
class HandleTool : public BrushTool {
public:
    HandleTool(EditorContext& context, HandleKind kind) : BrushTool(context), m_kind(kind) {}

private:
    using Handles = std::vector<ShapeHandle>;
    struct Grip {
        Vec3 position{0};
        FreeDrag hand;
        Handles handles;
        Vec3 tried{0};
        /// The last offset that left valid brushes.
        Vec3 reached{0};
    };
    struct Marquee {
        ToolPointer from;
        ToolPointer to;
    };

    void hover(const ToolPointer& pointer) override;
    void press(const ToolPointer& pointer) override;
    void drag(const ToolPointer& pointer) override;
    void release(const ToolPointer& pointer, bool dragged) override;
    bool cancel() override;
    void abandonDrag() override;
    void refresh() override;
    [[nodiscard]] std::function<void()> answerTo(const ToolKey& key) override;
    void draw(Scene& scene) const override;
    void paint(ToolPainter& painter) const override;

    /// The nearest one first. A 2D view gives all that are in line with it.
    [[nodiscard]] Handles handlesAt(const ToolPointer& pointer) const;
    [[nodiscard]] bool isChosen(const ShapeHandle& handle) const;
    void choose(const Handles& handles);
    void chooseWithin(const Marquee& marquee);
    void nudge(const Vec3& offset);
    [[nodiscard]] std::string label(const char* verb) const;

    HandleKind m_kind;
    Handles m_handles;
    Handles m_chosen;
    Handles m_hovered;
    std::optional<Grip> m_grip;
    std::optional<Marquee> m_marquee;
};

} // namespace trichord
