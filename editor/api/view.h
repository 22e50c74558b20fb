#pragma once

#include "editor/api/headless/registration.h"
#include "editor/render/camera.h"

#include <QPointer>
#include <QWidget>

namespace trichord {

/// The 3D view, apart from whichever plugin shows it.
class View {
public:
    [[nodiscard]] const Camera& camera() const { return m_camera; }
    void setCamera(const Camera& camera) {
        m_camera = camera;
        redraw();
    }

    /// In device-independent pixels.
    [[nodiscard]] Vec2 size() const {
        return widget ? glm::max(Vec2(widget->width(), widget->height()), 1.0) : Vec2(1);
    }

    /// Call it when an overlay would look different.
    Signal<> redraw;
    /// Null while no plugin shows the view.
    QPointer<QWidget> widget;

private:
    Camera m_camera;
};

} // namespace trichord
