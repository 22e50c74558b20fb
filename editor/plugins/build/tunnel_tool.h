#pragma once

#include "core/authoring/tunnel.h"
#include "editor/api/brush_tool.h"

namespace trichord {

/// Joins the two faces that are clicked.
class TunnelTool : public BrushTool {
public:
    using BrushTool::BrushTool;

    [[nodiscard]] static const Schema& parameterSchema();
    [[nodiscard]] const ValueRecord& parameters() const { return m_parameters; }
    /// All of the schema's, in its order.
    void setParameters(const ValueRecord& parameters);

private:
    void hover(const ToolPointer& pointer) override;
    void release(const ToolPointer& pointer, bool dragged) override;
    bool cancel() override;
    void refresh() override;
    void draw(Scene& scene) const override;
    void paint(ToolPainter& painter) const override;

    [[nodiscard]] std::optional<TunnelEnd> endAt(const ToolPointer& pointer) const;
    [[nodiscard]] Result<Selection> dig(Level& level, const TunnelEnd& to) const;

    ValueRecord m_parameters;
    TunnelShape m_shape;
    std::optional<TunnelEnd> m_from;
    /// As it was when clicked, since an edit may renumber its faces.
    std::vector<BrushFace> m_fromFaces;
    std::optional<TunnelEnd> m_hovered;
    Scene m_preview;
};

} // namespace trichord
