#include "editor/plugins/textures/surface_tools.h"

namespace trichord {

std::optional<FaceRef> faceToTexture(const EditorContext& context, const PanePointer& pointer) {
    const std::optional<ObjectHit> hit = context.editing.surfaceAt(pointer);
    return hit ? std::optional(FaceRef{hit->object.brush, hit->face}) : std::nullopt;
}

FaceRefs facesToTexture(const Level& level, const FaceRef& face, Qt::KeyboardModifiers modifiers) {
    return modifiers == Qt::ShiftModifier ? selectedFaces(level, {.brushes = {face.brush}}) : FaceRefs{face};
}

void drawFaceUnderPointer(const Level& level, const FaceRef& face, Scene& scene) {
    if (const std::vector<Vec3> polygon = polygonOfFace(level, face); !polygon.empty()) {
        scene.outline(polygon, {{120, 200, 255}, 2, true});
    }
}

void PaintTool::hover(const ToolPointer& pointer) {
    if (const std::optional<FaceRef> under = faceToTexture(context(), pointer.inPane());
        std::exchange(m_under, under) != under) {
        redraw();
    }
}

void PaintTool::press(const ToolPointer& pointer) {
    hover(pointer);
    const bool wraps = pointer.modifiers == (Qt::ControlModifier | Qt::ShiftModifier);
    if (pointer.modifiers == Qt::ControlModifier) {
        if (m_under) {
            m_picked = trichord::faceAt(level(), *m_under);
            context().game.setCurrentTexture(m_picked->texture);
        }
    } else if (wraps ? !m_picked : chosenTexture().empty()) {
        say(wraps ? "Ctrl+click a face first" : "Choose a texture in the browser, or Ctrl+click a face");
    } else {
        m_stroke = pointer.modifiers;
        drag(pointer);
    }
}

void PaintTool::drag(const ToolPointer& pointer) {
    hover(pointer);
    if (!m_stroke || !m_under || m_painted.contains(*m_under)) {
        return;
    }
    m_painted.merge(facesToTexture(level(), *m_under, *m_stroke));
    const bool wraps = m_stroke->testFlag(Qt::ControlModifier);
    step("Paint", [&](Level& draft) {
        return wraps && m_picked ? pasteSurface(draft, m_painted, *m_picked, SurfacePaste::Wrapped)
                                 : applyTexture(draft, m_painted, chosenTexture());
    });
}

void PaintTool::release(const ToolPointer& pointer, bool /*dragged*/) {
    commit();
    cancel();
    hover(pointer);
}

bool PaintTool::cancel() {
    m_stroke.reset();
    m_painted.clear();
    m_under.reset();
    return false;
}

void PaintTool::draw(Scene& scene) const {
    if (m_under) {
        drawFaceUnderPointer(level(), *m_under, scene);
    }
}

} // namespace trichord
