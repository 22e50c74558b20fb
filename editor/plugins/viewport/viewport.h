#pragma once

#include "editor/api/editor_context.h"
#include "editor/render/renderer.h"

#include <QOpenGLWidget>

namespace trichord {

/// Draws the current build and the overlays, and hands its input to the active mode.
class Viewport : public QOpenGLWidget {
public:
    explicit Viewport(EditorContext& context);
    ~Viewport() override;

    /// The view's `counts`.
    Signal<> countsChanged;

protected:
    bool event(QEvent* event) override;
    void initializeGL() override;
    void paintGL() override;

private:
    void releaseRenderer();
    /// Chooses the frame's faces.
    FaceCounts cull(const Build& build, Frame& frame);
    const FaceSet& pvsFrom(const Build& build, const Vec3& eye);

    EditorContext& m_context;
    Registration m_redraw;
    QMetaObject::Connection m_contextLost;
    std::unique_ptr<Renderer> m_renderer;

    /// The PVS last worked out, and what for.
    FaceSet m_pvs;
    std::pair<std::shared_ptr<const Visibility>, std::int32_t> m_pvsSource;
};

} // namespace trichord
