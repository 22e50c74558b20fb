#include "editor/api/scene_view.h"

#include "core/base/math.h"
#include "editor/render/renderer.h"

#include <QMouseEvent>
#include <QOpenGLContext>
#include <QPainter>
#include <QWheelEvent>

namespace trichord {

SceneView::SceneView(EditorContext& context)
    : m_models(context.models), m_modelsChanged(context.models.changed.connect([this] { update(); })) {
    setContextMenuPolicy(Qt::PreventContextMenu);
}

SceneView::~SceneView() {
    disconnect(m_contextLost);
    releaseRenderer();
}

void SceneView::initializeGL() {
    m_renderer = std::make_unique<Renderer>();
    m_contextLost = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] { releaseRenderer(); });
}

void SceneView::paintGL() {
    Frame frame{.size = viewSize(), .pixelRatio = devicePixelRatioF(), .findModel = [this](const std::string& name) {
                    return m_models.asset(name);
                }};
    Scene scene;
    compose(frame, scene);
    m_renderer->draw(frame, scene);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOver(painter);
}

std::size_t SceneView::drawCalls() const {
    return m_renderer ? m_renderer->drawCalls() : 0;
}

void SceneView::releaseRenderer() {
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

OrbitView::OrbitView(EditorContext& context, double yaw, double pitch)
    : SceneView(context), m_home{yaw, pitch}, m_orbit(m_home) {}

void OrbitView::setSubject(const Box& subject) {
    m_subject = subject;
    update();
}

Camera OrbitView::camera() const {
    Camera camera = Camera::at(Vec3(0), m_orbit.yaw, m_orbit.pitch);
    camera.fieldOfView = 30;
    const double upward = std::tan(math::radians(camera.fieldOfView / 2));
    const double across = upward * viewSize().x / viewSize().y;
    // The nearest place from which every corner is in view.
    double distance = 8;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 at = m_subject.size() * (Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5);
        const double needed =
            std::max(std::abs(glm::dot(at, camera.right())) / across, std::abs(glm::dot(at, camera.up)) / upward);
        distance = std::max(distance, needed - glm::dot(at, camera.forward));
    }
    camera.position = m_subject.centre() + m_orbit.pan - camera.forward * (distance / m_orbit.zoom);
    return camera;
}

void OrbitView::mousePressEvent(QMouseEvent* event) {
    m_lastMouse = event->position();
}

void OrbitView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double kDegreesPerPixel = 0.4;
    const QPointF moved = event->position() - std::exchange(m_lastMouse, event->position());
    if (event->buttons().testFlag(Qt::MiddleButton)) {
        const Camera now = camera();
        const double depth = glm::distance(now.position, m_subject.centre() + m_orbit.pan);
        const double pixel = 2 * depth * std::tan(math::radians(now.fieldOfView / 2)) / viewSize().y;
        m_orbit.pan += (now.up * moved.y() - now.right() * moved.x()) * pixel;
        update();
    } else if (event->buttons() != Qt::NoButton) {
        m_orbit.yaw -= moved.x() * kDegreesPerPixel;
        m_orbit.pitch = std::clamp(m_orbit.pitch - moved.y() * kDegreesPerPixel, -89.0, 89.0);
        update();
    }
}

void OrbitView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    m_orbit = m_home;
    update();
}

void OrbitView::wheelEvent(QWheelEvent* event) {
    m_orbit.zoom = std::clamp(m_orbit.zoom * std::pow(1.2, event->angleDelta().y() / 120.0), 0.1, 40.0);
    update();
}

} // namespace trichord
