#include "editor/plugins/viewport/viewport.h"

#include "core/sim/world.h"

#include <QEvent>
#include <QPainter>

namespace trichord {
namespace {

bool isForMode(const QEvent& event) {
    return event.isInputEvent() || event.type() == QEvent::FocusOut;
}

std::size_t countOf(const FaceSet& faces) {
    return std::ranges::count(faces, 1);
}

/// Draws doors and lifts where play has moved them, and leaves out the walls that it has removed.
void followMachines(const CollisionLevel& played, const CompiledLevel& shown, Frame& frame) {
    // Just after an edit the two may differ.
    if (played.compiled().models.size() != shown.models.size()) {
        return;
    }
    for (std::uint32_t model = 1; model < shown.models.size(); ++model) {
        const Run faces = shown.models[model].faces;
        if (played.offsetOf(model) != Vec3(0) || !played.isPresent(model)) {
            std::fill_n(frame.drawn.begin() + faces.first, faces.count, 0);
            if (played.isPresent(model)) {
                frame.moved.push_back({faces, played.offsetOf(model)});
            }
        }
    }
}

} // namespace

Viewport::Viewport(EditorContext& context)
    : SceneView(context), m_context(context), m_redraw(context.view.redraw.connect([this] { update(); })) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    context.view.widget = this;
}

bool Viewport::event(QEvent* event) {
    const Mode* mode = m_context.mode();
    if (isForMode(*event) && mode != nullptr && mode->handle && mode->handle(*event)) {
        event->accept();
        return true;
    }
    return SceneView::event(event);
}

void Viewport::compose(Frame& frame, Scene& scene) {
    View& view = m_context.view;
    const ViewMode* mode = m_context.viewMode();
    const bool moving = view.options().realtime || m_context.inGameView();
    frame.camera = view.camera();
    frame.textures = m_context.workspace.textures();
    frame.shading = mode != nullptr ? mode->shading : Shading::Lit;
    frame.seconds = moving ? std::optional(view.seconds) : std::nullopt;
    frame.brighten = view.options().brighten;
    frame.showTriggers = !m_context.inGameView();
    FaceCounts counts;
    if (const auto& build = m_context.builds.current()) {
        frame.level = build->mesh;
        frame.lightmaps = build->lightmaps;
        counts = cull(*build, frame);
        if (m_context.world != nullptr && !frame.drawn.empty()) {
            followMachines(m_context.world->level(), *build->geometry, frame);
        }
    }
    if (counts != std::exchange(view.counts, counts)) {
        countsChanged();
    }

    for (const auto& overlay : m_context.overlays.items()) {
        if (overlay->draw) {
            overlay->draw(scene);
        }
    }
}

void Viewport::paintOver(QPainter& painter) {
    for (const auto& overlay : m_context.overlays.items()) {
        if (overlay->paint) {
            painter.save();
            overlay->paint(painter);
            painter.restore();
        }
    }
}

FaceCounts Viewport::cull(const Build& build, Frame& frame) {
    const ViewOptions& options = m_context.view.options();
    FaceCounts counts{.total = build.mesh->faces.size()};
    if (frame.shading == Shading::Hidden) {
        return counts;
    }
    frame.drawn.assign(counts.total, 1);
    // A wireframe is for seeing through walls.
    const bool usesPvs = options.frozenEye || (options.culling && frame.shading != Shading::Wireframe);
    const Vec3 eye = options.frozenEye.value_or(frame.camera.position);
    if (usesPvs && build.visibility && !build.visibility->empty() && build.geometry->leafAt(eye).cluster >= 0) {
        frame.drawn = pvsFrom(build, eye);
        counts.inPvs = countOf(frame.drawn);
        if (options.frozenEye) {
            std::ranges::transform(frame.drawn, std::back_inserter(frame.ghosts), std::logical_not());
        }
    }
    if (options.culling) {
        const Frustum frustum = frame.camera.frustum(frame.size);
        for (FaceSet* faces : {&frame.drawn, &frame.ghosts}) {
            *faces = facesInFrustum(*build.mesh, std::move(*faces), frustum);
        }
    }
    counts.drawn = countOf(frame.drawn);
    return counts;
}

const FaceSet& Viewport::pvsFrom(const Build& build, const Vec3& eye) {
    if (const std::pair source(build.visibility, build.geometry->leafAt(eye).cluster); source != m_pvsSource) {
        m_pvsSource = source;
        m_pvs = facesInPvs(*build.geometry, *build.visibility, eye);
    }
    return m_pvs;
}

} // namespace trichord
