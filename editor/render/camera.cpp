#include "editor/render/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <array>
#include <cmath>

namespace trichord {
namespace {

constexpr double kSteepestPitch = 89;
constexpr double kSmallestFramedRadius = 48;

/// Half the view's width and height at a distance of 1.
Vec2 halfExtent(const Camera& camera, const Vec2& size) {
    return Vec2(size.x / size.y, 1) * std::tan(glm::radians(camera.fieldOfView / 2));
}

} // namespace

Camera Camera::at(const Vec3& position, double yaw, double pitch) {
    const double rise = glm::radians(std::clamp(pitch, -kSteepestPitch, kSteepestPitch));
    const Vec3 level(std::cos(glm::radians(yaw)), std::sin(glm::radians(yaw)), 0);
    const Vec3 vertical(0, 0, 1);
    return {position, level * std::cos(rise) + vertical * std::sin(rise),
            vertical * std::cos(rise) - level * std::sin(rise)};
}

double Camera::yaw() const {
    return glm::degrees(std::atan2(forward.y, forward.x));
}

double Camera::pitch() const {
    return glm::degrees(std::asin(std::clamp(forward.z, -1.0, 1.0)));
}

glm::dmat4 Camera::viewProjection(const Vec2& size) const {
    if (orthoHeight > 0) {
        // The line shader takes a small w for a point too near the eye.
        constexpr double kW = 4;
        const Vec2 half = Vec2(size.x / size.y, 1) * (orthoHeight / 2);
        return glm::ortho(-half.x, half.x, -half.y, half.y, -kOrthoDepth, kOrthoDepth) *
               glm::lookAt(position, position + forward, up) * kW;
    }
    return glm::perspective(glm::radians(fieldOfView), size.x / size.y, nearDistance, farDistance) *
           glm::lookAt(position, position + forward, up);
}

Vec3 Camera::directionAt(const Vec2& screen, const Vec2& size) const {
    if (orthoHeight > 0) {
        return forward;
    }
    const Vec2 offset = (screen / size * 2.0 - 1.0) * halfExtent(*this, size);
    return glm::normalize(forward + right() * offset.x - up * offset.y);
}

std::optional<Vec2> Camera::project(const Vec3& point, const Vec2& size) const {
    const Vec3 relative = point - position;
    const double depth = glm::dot(relative, forward);
    if (depth < nearDistance && orthoHeight <= 0) {
        return std::nullopt;
    }
    const Vec2 offset(glm::dot(relative, right()), -glm::dot(relative, up));
    if (orthoHeight > 0) {
        return size * 0.5 + offset * (size.y / orthoHeight);
    }
    return (offset / (halfExtent(*this, size) * depth) + 1.0) * 0.5 * size;
}

Frustum Camera::frustum(const Vec2& size) const {
    const Vec2 half = halfExtent(*this, size);
    const Vec3 side = right();
    if (orthoHeight > 0) {
        const Vec2 reach = Vec2(size.x / size.y, 1) * (orthoHeight / 2);
        return {position, {forward, side, -side, up, -up}, {kOrthoDepth, reach.x, reach.x, reach.y, reach.y}};
    }
    return {position,
            {forward, forward * half.x + side, forward * half.x - side, forward * half.y + up, forward * half.y - up}};
}

bool Frustum::touches(const Box& box) const {
    const Vec3 low = box.min - apex;
    const Vec3 high = box.max - apex;
    std::size_t side = 0;
    return std::ranges::all_of(inwardNormals, [&](const Vec3& normal) {
        return normal.x * (normal.x > 0 ? high.x : low.x) + normal.y * (normal.y > 0 ? high.y : low.y) +
                   normal.z * (normal.z > 0 ? high.z : low.z) >=
               -margins[side++];
    });
}

void Camera::turn(double left, double upward) {
    const Camera turned = at(position, yaw() + left, pitch() + upward);
    forward = turned.forward;
    up = turned.up;
}

void Camera::orbit(const Vec3& pivot, double left, double upward) {
    const Vec3 relative = pivot - position;
    const Vec3 local(glm::dot(relative, forward), glm::dot(relative, right()), glm::dot(relative, up));
    turn(left, upward);
    position = pivot - (forward * local.x + right() * local.y + up * local.z);
}

void Camera::roll(double clockwise) {
    up = glm::normalize(up * std::cos(glm::radians(clockwise)) + right() * std::sin(glm::radians(clockwise)));
}

void Camera::frame(const Box& box) {
    if (box.empty()) {
        return;
    }
    const double radius = std::max(glm::length(box.size()) / 2, kSmallestFramedRadius);
    if (orthoHeight > 0) {
        position = box.centre();
        orthoHeight = 2.2 * radius;
        return;
    }
    position = box.centre() - forward * (radius / std::sin(glm::radians(fieldOfView / 2)));
}

} // namespace trichord
