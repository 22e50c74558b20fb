#include "core/cameras/subjects.h"

#include <ranges>

namespace trichord {
namespace {

/// In level units: shots are watched as if they were this large.
constexpr double kSmallestWatchedRadius = 12;
/// In radii. An aircraft is flat, and is flown by its nose against the horizon.
constexpr double kAircraftChaseHeight = 0.75;

double watchedRadius(ActorKind kind, double radius) {
    return std::max(radius, kind == ActorKind::Ship ? 1 : kSmallestWatchedRadius);
}

} // namespace

std::optional<CameraSubject> cameraSubjectOf(const Replay& replay, ActorId actor, double blend) {
    if (const Actor* living = replay.world().find(actor)) {
        CameraSubject subject{trichord::blend(living->previous, *living, blend),
                              watchedRadius(living->kind, living->radius)};
        subject.chaseHeight = living->isAircraft() ? kAircraftChaseHeight : subject.chaseHeight;
        return subject;
    }
    const ActorTrack* track = replay.history().trackOf(actor);
    if (track == nullptr || track->samples.front().time > replay.time()) {
        return std::nullopt;
    }
    CameraSubject subject{{track->samples.back().position}, watchedRadius(track->kind, track->radius)};
    subject.gone = true;
    // It faces the way that it came, over enough ground that the last jolt does not count.
    for (const auto& sample : track->samples | std::views::reverse) {
        if (const Vec2 way(subject.pose.position - sample.position); glm::length(way) > subject.radius) {
            subject.pose.orientation = Orientation{Vec3(way, 0)}.normalised();
            break;
        }
    }
    return subject;
}

ActorId actorAfter(const World& world, ActorId actor, bool forwards) {
    std::vector<ActorId> actors = world.bodies();
    actors.insert(actors.end(), world.shots().begin(), world.shots().end());
    if (!forwards) {
        std::ranges::reverse(actors);
    }
    const auto found = std::ranges::find(actors, actor);
    return actors.empty() ? ActorId() : actors.end() - found > 1 ? found[1] : actors.front();
}

const Event* fatalEventOf(const Replay& replay, ActorId actor) {
    if (!actor || replay.world().find(actor) != nullptr) {
        return nullptr;
    }
    const std::vector<Event>& events = replay.history().events();
    const Event* fatal = nullptr;
    for (std::size_t count = std::min(replay.eventsSoFar(), events.size()); count > 0; --count) {
        const Event& event = events[count - 1];
        if (fatal != nullptr && event.time + kSecond < fatal->time) {
            break;
        }
        if (event.actor == actor && (event.kind == EventKind::Destroyed || event.kind == EventKind::Crashed)) {
            fatal = &event;
        }
    }
    return fatal;
}

} // namespace trichord
