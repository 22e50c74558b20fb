#pragma once

#include "core/authoring/handles.h"
#include "editor/api/brush_tool.h"

namespace trichord {

/// Chooses and moves the selected brushes' vertices, edges or faces.
class HandleTool : public BrushTool {
public:
    HandleTool(EditorContext& context, HandleKind kind)
        : BrushTool(context), m_kind(kind),
          m_following(context.editing.hoverChanged.connect([this] { followShift(); })) {}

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
    /// A new vertex, which a drag pulls out of a selected brush.
    struct Sprout {
        ToolPointer start;
        BrushId brush;
        Vec3 root{0};
        Vec3 normal{0};
        /// The last place that left a valid brush.
        Vec3 tip{0};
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
    [[nodiscard]] std::optional<Sprout> sproutAt(const ToolPointer& pointer) const;
    void grow(Sprout& sprout, const ToolPointer& pointer);
    void choose(const Handles& handles);
    void chooseWithin(const Marquee& marquee);
    void followShift();
    void nudge(const Vec3& offset);
    [[nodiscard]] std::string label(const char* verb) const;

    HandleKind m_kind;
    Registration m_following;
    /// Where Shift and a drag would add a vertex.
    std::optional<Vec3> m_bud;
    Handles m_handles;
    Handles m_chosen;
    Handles m_hovered;
    std::optional<Grip> m_grip;
    std::optional<Sprout> m_sprout;
    std::optional<Marquee> m_marquee;
};

} // namespace trichord
