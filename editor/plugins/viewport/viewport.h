#pragma once

#include "editor/api/scene_view.h"
#include "editor/plugins/viewport/navigation.h"
#include "editor/render/wire_buffer.h"

namespace trichord {

/// One pane. It draws the level and the overlays, and hands its input to the active mode and then to its camera.
class Viewport : public SceneView {
public:
    Viewport(EditorContext& context, Pane& pane, WireBuffer& wires);

    /// The view's `counts`.
    Signal<> countsChanged;

protected:
    bool event(QEvent* event) override;
    void compose(Frame& frame, Scene& scene) override;
    void paintOver(QPainter& painter) override;

private:
    bool takeInput(QEvent& event);
    bool takeDrop(QDropEvent& event);
    void followPointer(const QEvent& event);
    void showMenu(const QMouseEvent& click);
    void composeLevel(Frame& frame);
    void dropHidden(const Build& build, FaceSet& faces);
    /// Chooses the frame's faces.
    FaceCounts cull(const Build& build, Frame& frame);
    const FaceSet& pvsFrom(const Build& build, const Vec3& eye);

    EditorContext& m_context;
    Pane& m_pane;
    WireBuffer& m_wires;
    Navigation m_navigation;
    const Mode* m_mode = nullptr;
    QPointer<QWidget> m_menu;
    std::vector<Registration> m_connections;

    /// The faces of hidden objects, and the mesh that they are of.
    std::vector<std::uint32_t> m_hiddenFaces;
    std::shared_ptr<const LevelMesh> m_hiddenOf;

    /// The PVS last worked out, and what for.
    FaceSet m_pvs;
    std::pair<std::shared_ptr<const Visibility>, std::int32_t> m_pvsSource;
};

} // namespace trichord
