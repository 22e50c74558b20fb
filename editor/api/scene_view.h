#pragma once

#include "editor/api/editor_context.h"

#include <QOpenGLWidget>

namespace trichord {

class Renderer;

/// A 3D view with a renderer of its own. Any number may exist; a hidden one draws nothing.
class SceneView : public QOpenGLWidget {
public:
    explicit SceneView(EditorContext& context);
    ~SceneView() override;

    /// In device-independent pixels.
    [[nodiscard]] Vec2 viewSize() const { return glm::max(Vec2(width(), height()), 1.0); }

protected:
    /// For the level and the brush edges, in the last frame.
    [[nodiscard]] std::size_t drawCalls() const;

    /// The frame comes with its size and the project's models, and needs at least a camera.
    virtual void compose(Frame& frame, Scene& scene) = 0;
    /// Over the finished picture.
    virtual void paintOver(QPainter& /*painter*/) {}

    void initializeGL() final;
    void paintGL() final;

private:
    void releaseRenderer();

    ModelLibrary& m_models;
    Registration m_modelsChanged;
    QMetaObject::Connection m_contextLost;
    std::unique_ptr<Renderer> m_renderer;
};

/// A view that looks at one thing. A drag turns about it, a middle drag pans, the wheel zooms, and a double click
/// puts the camera back.
class OrbitView : public SceneView {
public:
    /// The angles are the camera's at first, in degrees.
    OrbitView(EditorContext& context, double yaw, double pitch);

    /// The camera keeps all of it in view, before any zoom.
    void setSubject(const Box& subject);
    [[nodiscard]] Camera camera() const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Orbit {
        double yaw = 0;
        double pitch = 0;
        double zoom = 1;
        Vec3 pan{0};
    };

    Orbit m_home;
    Orbit m_orbit;
    Box m_subject{Vec3(-1), Vec3(1)};
    QPointF m_lastMouse;
};

} // namespace trichord
