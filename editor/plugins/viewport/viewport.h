#pragma once

#include "editor/api/scene_view.h"

namespace trichord {

/// Draws the current build and the overlays, and hands its input to the active mode.
class Viewport : public SceneView {
public:
    explicit Viewport(EditorContext& context);

    /// The view's `counts`.
    Signal<> countsChanged;

protected:
    bool event(QEvent* event) override;
    void compose(Frame& frame, Scene& scene) override;
    void paintOver(QPainter& painter) override;

private:
    /// Chooses the frame's faces.
    FaceCounts cull(const Build& build, Frame& frame);
    const FaceSet& pvsFrom(const Build& build, const Vec3& eye);

    EditorContext& m_context;
    Registration m_redraw;

    /// The PVS last worked out, and what for.
    FaceSet m_pvs;
    std::pair<std::shared_ptr<const Visibility>, std::int32_t> m_pvsSource;
};

} // namespace trichord
