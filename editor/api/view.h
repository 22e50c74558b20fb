#pragma once

#include "editor/api/headless/registration.h"
#include "editor/render/camera.h"

#include <QPointer>
#include <QWidget>

namespace trichord {

struct ViewOptions {
    /// A `ViewMode`'s id. An unknown one gives the default.
    QString mode;
    /// Liquids, sky and light styles move while editing, as they do in play.
    bool realtime = false;
    /// Lifts the shadows of a lit level, as an engine's brightness setting does.
    bool brighten = false;
    /// Leaves out what the frustum and the PVS hide.
    bool culling = true;
    /// The PVS is taken from here instead of from the camera.
    std::optional<Vec3> frozenEye;
};

/// The level's faces in the last frame.
struct FaceCounts {
    std::size_t drawn = 0;
    /// Nothing where no PVS applies.
    std::optional<std::size_t> inPvs;
    std::size_t total = 0;

    bool operator==(const FaceCounts&) const = default;
};

/// The 3D view, apart from whichever plugin shows it.
class View {
public:
    [[nodiscard]] const Camera& camera() const { return m_camera; }
    void setCamera(const Camera& camera) {
        m_camera = camera;
        redraw();
    }

    [[nodiscard]] const ViewOptions& options() const { return m_options; }
    void setOptions(ViewOptions options) {
        m_options = std::move(options);
        optionsChanged();
    }

    /// In device-independent pixels.
    [[nodiscard]] Vec2 size() const {
        return widget ? glm::max(Vec2(widget->width(), widget->height()), 1.0) : Vec2(1);
    }

    /// Call it when an overlay would look different.
    Signal<> redraw;
    Signal<> optionsChanged;
    /// The time that liquids, sky and light styles show while they move. Play advances it, as does `realtime`.
    double seconds = 0;
    FaceCounts counts;
    /// Null while no plugin shows the view.
    QPointer<QWidget> widget;

private:
    Camera m_camera;
    ViewOptions m_options;
};

} // namespace trichord
