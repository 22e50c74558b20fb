#pragma once

#include "core/authoring/builders.h"
#include "editor/api/brush_tool.h"

#include <map>

namespace trichord {

struct DrawSettings {
    std::string builder = "box";
    /// By builder.
    std::map<std::string, ValueRecord> parameters;
    CsgOperation operation = CsgOperation::Add;
    int upAxis = 2;
    int quarterTurns = 0;
};

/// Drags out a box and fills it with a builder's shape.
class DrawTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    [[nodiscard]] const DrawSettings& settings() const { return m_settings; }
    /// Rebuilds the shape just drawn, while it is selected and is the last edit.
    void setSettings(DrawSettings settings);
    void startLevel();
    Signal<> settingsChanged;

private:
    struct Sketch {
        Box box;
        /// Quarter turns from +x to the way that the drag mostly went.
        int heading = 0;
        bool opposite = false;

        bool operator==(const Sketch&) const = default;
    };
    /// Where a drag begins. The base lies across `axis`, from `point` to `point[axis] + height`.
    struct Footing {
        Vec3 point{0};
        int axis = 2;
        double height = 0;
    };

    void hover(const ToolPointer& pointer) override;
    void press(const ToolPointer& pointer) override;
    void drag(const ToolPointer& pointer) override;
    void release(const ToolPointer& pointer, bool dragged) override;
    bool cancel() override;
    void draw(Scene& scene) const override;
    void paint(ToolPainter& painter) const override;

    [[nodiscard]] Footing footingAt(const ToolPointer& pointer) const;
    [[nodiscard]] Sketch sketchAt(const ToolPointer& pointer) const;
    [[nodiscard]] CsgOperation operationOf(bool opposite) const;
    [[nodiscard]] std::string labelOf(const Sketch& sketch) const;
    [[nodiscard]] Result<Selection> add(Level& level, const Sketch& sketch) const;

    DrawSettings m_settings;
    std::optional<Vec3> m_cursor;
    Footing m_footing;
    FreeDrag m_hand;
    bool m_opposite = false;
    std::string m_texture;
    std::optional<Sketch> m_sketch;
    /// The latest sketch of this drag that could be built.
    std::optional<Sketch> m_built;
    Selection m_made;

    double m_height = 128;
    Sketch m_last{{Vec3(0), Vec3(128)}};
    std::weak_ptr<const Project> m_afterLast;
};

} // namespace trichord
