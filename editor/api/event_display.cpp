#include "editor/api/event_display.h"

#include "core/sim/world.h"

#include <QStringList>

namespace trichord {

EventTopic topicOf(EventKind kind) {
    if (kind >= EventKind::Noticed && kind <= EventKind::NoRoute) {
        return EventTopic::Robots;
    }
    if (kind >= EventKind::TookOff && kind <= EventKind::Stalled) {
        return EventTopic::Level;
    }
    return kind >= EventKind::Nudged && kind <= EventKind::Respawned ? EventTopic::Level : EventTopic::Weapons;
}

bool isNotable(EventKind kind) {
    constexpr std::array kNotable{EventKind::Locked,    EventKind::LockLost, EventKind::Hit,      EventKind::Splashed,
                                  EventKind::Destroyed, EventKind::Missed,   EventKind::InFlight, EventKind::Problem,
                                  EventKind::Exited,    EventKind::Fled,     EventKind::PickedUp, EventKind::OutOfAmmo,
                                  EventKind::Alarm,     EventKind::Blocked,  EventKind::TookOff,  EventKind::Landed,
                                  EventKind::Crashed,   EventKind::Stalled};
    return std::ranges::find(kNotable, kind) != kNotable.end();
}

QColor colourOf(EventKind kind) {
    switch (kind) {
    case EventKind::Hit:
    case EventKind::Splashed:
    case EventKind::Destroyed:
    case EventKind::Landed:
        return {0x8be070};
    case EventKind::Missed:
    case EventKind::InFlight:
    case EventKind::LockLost:
    case EventKind::Stalled:
        return {0xffb454};
    case EventKind::Locked:
        return {0x6cc8ff};
    case EventKind::Problem:
    case EventKind::OutOfAmmo:
    case EventKind::Crashed:
        return {0xef5f56};
    case EventKind::Fled:
        return {0xff8ad8};
    default:
        constexpr std::array<QRgb, 3> kOfTopic{0xc9ced6, 0xb79cff, 0x5fd4c0};
        return {kOfTopic[static_cast<std::size_t>(topicOf(kind))]};
    }
}

QString describeNumbers(const Event& event) {
    QStringList parts;
    for (const auto& [name, value] : event.numbers) {
        parts << QString::fromStdString(name).replace('_', ' ') + ' ' + QString::number(value, 'g', 4);
    }
    return parts.join("  ·  ");
}

std::optional<CellAddress> cellToTune(const Event& event, const Tables& tables) {
    // A shot is named by its row and a number.
    const std::string row = event.actorName.substr(0, event.actorName.rfind(' '));
    if (event.fieldToTune.empty() || !tables.findRow(ProjectileRow::kTable, row)) {
        return std::nullopt;
    }
    return CellAddress{std::string(ProjectileRow::kTable), row, std::string(event.fieldToTune)};
}

Camera cameraOnPlace(const CollisionLevel& level, Camera camera, const Vec3& point) {
    const Vec3 toPoint = point - camera.position;
    if (glm::length(toPoint) > 1) {
        camera.forward = glm::normalize(toPoint);
    }
    for (const double distance : {320.0, 200.0, 110.0, 50.0}) {
        for (const double pitch : {-20.0, 0.0, 25.0}) {
            for (const double turn : {0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0}) {
                Camera tried = Camera::at(point, camera.yaw() + turn, pitch);
                tried.position -= tried.forward * distance;
                // Many events happen on a wall.
                if (level.lineIsClear(point - tried.forward * 2.0, tried.position - tried.forward * 8.0)) {
                    return tried;
                }
            }
        }
    }
    return Camera::at(point - camera.forward * 200.0, camera.yaw(), camera.pitch());
}

} // namespace trichord
