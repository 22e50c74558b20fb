#include "core/authoring/selecting.h"
#include "editor/api/pointing.h"
#include "editor/plugins/textures/surface_tools.h"

#include <QMouseEvent>

namespace trichord {

std::optional<FaceRef> faceAlong(const EditorContext& context, const PointerRay& ray) {
    const std::optional<ObjectHit> hit =
        context.inGameView() ? std::nullopt : pickNearest(pickIndexOf(context), context.editing.scope(), ray);
    return hit && hit->object.brush ? std::optional(FaceRef{hit->object.brush, hit->face}) : std::nullopt;
}

bool isEscapePress(const QEvent& event) {
    // Esc is a shortcut too, and a drag comes first.
    return (event.type() == QEvent::ShortcutOverride || event.type() == QEvent::KeyPress) &&
           static_cast<const QKeyEvent&>(event).key() == Qt::Key_Escape;
}

void drawFaceUnderPointer(const Level& level, const FaceRef& face, Scene& scene) {
    if (const std::vector<Vec3> polygon = polygonOfFace(level, face); !polygon.empty()) {
        scene.outline(polygon, {{120, 200, 255}, 2, true});
    }
}

bool PaintTool::handle(QEvent& event) {
    if (m_stroke && isEscapePress(event)) {
        cancel();
        return true;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(&event);
    if (mouse == nullptr) {
        return false;
    }
    const std::optional<FaceRef> under = faceAlong(m_context, rayInView(m_context, mouse->position()));
    if (std::exchange(m_under, under) != under) {
        m_context.view.redraw();
    }
    if (event.type() == QEvent::MouseMove && m_stroke) {
        paint();
        return true;
    }
    if (mouse->button() != Qt::LeftButton || (mouse->modifiers().testFlag(Qt::AltModifier) && !m_stroke)) {
        return false;
    }
    if (event.type() != QEvent::MouseButtonRelease) {
        begin(*mouse);
        return true;
    }
    if (m_stroke) {
        std::exchange(m_stroke, nullptr)->commit();
    }
    // The camera may have had the press.
    return false;
}

void PaintTool::begin(const QMouseEvent& press) {
    m_stroke.reset();
    m_painted.clear();
    m_how = press.modifiers();
    const bool wraps = m_how == (Qt::ControlModifier | Qt::ShiftModifier);
    if (m_how == Qt::ControlModifier) {
        if (m_under) {
            m_picked = faceAt(m_context.workspace.level(), *m_under);
            m_context.game.setCurrentTexture(m_picked->texture);
        }
    } else if (wraps ? !m_picked : m_context.game.currentTexture().empty()) {
        reportEdit(m_context,
                   fail(wraps ? "Ctrl+click a face first" : "choose a texture in the browser, or Ctrl+click a face"));
    } else {
        m_stroke = std::make_unique<Transaction>(m_context.workspace.document(), "Paint");
        paint();
    }
}

void PaintTool::paint() {
    if (!m_under || !m_painted.insert(*m_under).second) {
        return;
    }
    if (m_how == Qt::ShiftModifier) {
        m_painted.merge(selectedFaces(m_context.workspace.level(), {.brushes = {m_under->brush}}));
    }
    reportEdit(m_context, m_stroke->update([&](Project& draft) {
        return m_picked && m_how.testFlag(Qt::ControlModifier)
                   ? pasteSurface(draft.level, m_painted, *m_picked, SurfacePaste::Wrapped)
                   : applyTexture(draft.level, m_painted, m_context.game.currentTexture());
    }));
}

void PaintTool::draw(Scene& scene) const {
    if (m_under) {
        drawFaceUnderPointer(m_context.workspace.level(), *m_under, scene);
    }
}

void PaintTool::cancel() {
    m_stroke.reset();
    m_under.reset();
}

} // namespace trichord
