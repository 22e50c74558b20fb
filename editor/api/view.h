#pragma once

#include "core/sky/fog_mode.h"
#include "editor/api/headless/registration.h"
#include "editor/api/pane.h"

#include <QPointer>
#include <QWidget>

namespace trichord {

/// Switches for the sky and the ground. Where one has no value, the level's key decides.
struct OutdoorOptions {
    bool textures = true;
    bool backFaceCulling = true;
    bool flare = true;
    bool life = false;
    bool boundingSquare = false;
    std::optional<FogMode> fogMode;
    std::optional<double> fogDensity;
    std::optional<double> hour;
    std::optional<bool> dayRuns;

    bool operator==(const OutdoorOptions&) const = default;
};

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
    /// In perspective; the 2D panes always show both. A drag shows the grid too.
    bool surfaceGrid = false;
    bool brushEdges = false;
    OutdoorOptions outdoors;
};

/// The level's faces in the last frame.
struct FaceCounts {
    std::size_t drawn = 0;
    /// Nothing where no PVS applies.
    std::optional<std::size_t> inPvs;
    std::size_t total = 0;

    bool operator==(const FaceCounts&) const = default;
};

/// The panes, apart from whichever plugin shows them. `camera`, `size` and `widget` are the perspective pane's.
class View {
public:
    [[nodiscard]] const Camera& camera() const { return panes[0].camera; }
    void setCamera(const Camera& camera) {
        panes[0].camera = camera;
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

    /// The pane being drawn, or else the one that the mouse was last in.
    [[nodiscard]] const Pane& pane() const { return panes[static_cast<std::size_t>(current)]; }
    /// The mouse at a position on the screen, if a pane is there.
    [[nodiscard]] std::optional<PanePointer> pointerAt(QPoint global) const;
    /// For an overlay's `draw`: writes beside a point in the pane being drawn.
    void label(const Vec3& point, QString text) { labels.emplace_back(point, std::move(text)); }

    /// In the order of `PaneKind`.
    std::array<Pane, 4> panes = defaultPanes();
    PaneKind current = PaneKind::Perspective;
    std::vector<std::pair<Vec3, QString>> labels;
    /// Those of the level and the brush edges in the last frame of any pane.
    std::size_t drawCalls = 0;

    /// Call it when an overlay would look different.
    Signal<> redraw;
    Signal<> optionsChanged;
    /// The time that liquids, sky and light styles show while they move. Play advances it, as does `realtime`.
    double seconds = 0;
    /// Added to the time of day. It grows while the day runs.
    double hoursPassed = 0;
    FaceCounts counts;
    /// Those of the terrain in the last frame of the perspective pane.
    std::size_t terrainTriangles = 0;
    /// How many times a chunk of terrain has been sent to OpenGL, by any pane.
    std::size_t terrainUploads = 0;
    /// Null while no plugin shows the view.
    QPointer<QWidget> widget;

private:
    ViewOptions m_options;
};

} // namespace trichord
