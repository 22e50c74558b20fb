#include "core/sim/replay/history.h"

#include "core/base/text.h"
#include "core/sim/expect/measures.h"

namespace trichord {

std::optional<Vec3> ActorTrack::positionAt(Nanoseconds time) const {
    const auto after = std::ranges::lower_bound(samples, time, {}, &TrackSample::time);
    if (after == samples.end() || time < samples.front().time) {
        return std::nullopt;
    }
    if (after->time == time) {
        return after->position;
    }
    const TrackSample& before = *std::prev(after);
    return glm::mix(before.position, after->position,
                    static_cast<double>(time - before.time) / static_cast<double>(after->time - before.time));
}

void History::add(const World& world, std::vector<Event> events) {
    const double stepSeconds = toSeconds(world.time() - std::exchange(m_lastTime, world.time()));
    const bool due = m_calls++ % m_stride == 0;
    for (const std::vector<ActorId>* ids : {&world.bodies(), &world.shots()}) {
        for (const ActorId id : *ids) {
            if (const Actor* actor = world.find(id)) {
                addSample(*actor, world.time(), stepSeconds, due);
            }
        }
    }
    for (Event& event : events) {
        closeTrack(world, event);
        m_events.push_back(std::move(event));
    }
    if (m_sampleCount > m_sampleLimit) {
        thin();
    }
}

void History::addSample(const Actor& actor, Nanoseconds time, double stepSeconds, bool due) {
    const auto [entry, isNew] = m_trackIndex.try_emplace({actor.id.slot, actor.id.generation}, m_tracks.size());
    if (isNew) {
        m_tracks.push_back(
            {actor.id, actor.name, actor.kind, actor.team, actor.radius, actor.shot.shooter, {}, actor.row->name});
    }
    ActorTrack& track = m_tracks[entry->second];
    track.quarry = actor.shot.pursuit.quarry;
    if (due || isNew) {
        track.samples.push_back({time, actor.position, static_cast<float>(glm::length(actor.velocity)),
                                 static_cast<float>(turnRateOf(actor, stepSeconds)),
                                 static_cast<float>(actor.shields())});
        ++m_sampleCount;
    }
}

/// An actor is gone by the end of its last step, so only its last event says where that step took it.
void History::closeTrack(const World& world, const Event& event) {
    const auto entry = m_trackIndex.find({event.actor.slot, event.actor.generation});
    if (entry == m_trackIndex.end() || world.find(event.actor) != nullptr) {
        return;
    }
    std::vector<TrackSample>& samples = m_tracks[entry->second].samples;
    // A burn or a child's doing may name a shot long after its end.
    const Nanoseconds sinceLast = event.time - samples.back().time;
    if (samples.back().time < world.time() &&
        sinceLast <= static_cast<Nanoseconds>(m_stride) * (world.nextStepTime() - world.time())) {
        samples.push_back({world.time(), event.position, samples.back().speed, samples.back().turnRate, 0});
        ++m_sampleCount;
    }
}

void History::thin() {
    m_stride *= 2;
    m_sampleCount = 0;
    for (ActorTrack& track : m_tracks) {
        std::vector<TrackSample> kept;
        for (std::size_t index = 0; index < track.samples.size(); ++index) {
            if (index % 2 == 0 || index + 1 == track.samples.size()) {
                kept.push_back(track.samples[index]);
            }
        }
        m_sampleCount += kept.size();
        track.samples = std::move(kept);
    }
    // Every track keeps its ends, so very many short ones cannot be thinned.
    m_sampleLimit = std::max(kMostSamples, m_sampleCount * 3 / 2);
}

void History::truncate(Nanoseconds time, std::size_t eventCount) {
    m_events.resize(std::min(eventCount, m_events.size()));
    std::erase_if(m_tracks, [&](const ActorTrack& track) { return track.samples.front().time > time; });
    std::erase_if(m_trackIndex, [&](const auto& entry) { return entry.second >= m_tracks.size(); });
    for (ActorTrack& track : m_tracks) {
        m_sampleCount -= std::erase_if(track.samples, [&](const TrackSample& sample) { return sample.time > time; });
    }
    m_lastTime = time;
}

std::vector<std::size_t> History::eventsOf(ActorId actor) const {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < m_events.size(); ++index) {
        if (m_events[index].actor == actor || m_events[index].other == actor) {
            indices.push_back(index);
        }
    }
    return indices;
}

const ActorTrack* History::trackOf(ActorId actor) const {
    const auto entry = m_trackIndex.find({actor.slot, actor.generation});
    return entry != m_trackIndex.end() ? &m_tracks[entry->second] : nullptr;
}

const ActorTrack* History::trackNamed(std::string_view name) const {
    const auto found =
        std::ranges::find_if(m_tracks, [&](const ActorTrack& track) { return equalsIgnoringCase(track.name, name); });
    return found != m_tracks.end() ? &*found : nullptr;
}

const ActorTrack* History::opponentOf(const ActorTrack& track) const {
    if (track.kind == ActorKind::Shot) {
        return trackOf(track.quarry);
    }
    const auto distanceTo = [&](const ActorTrack& other) {
        return glm::distance(track.samples.front().position, other.samples.front().position);
    };
    const ActorTrack* nearest = nullptr;
    for (const ActorTrack& other : m_tracks) {
        const bool isEnemy =
            (other.kind == ActorKind::Ship || other.kind == ActorKind::Robot) && other.team != track.team;
        if (isEnemy && (nearest == nullptr || distanceTo(other) < distanceTo(*nearest))) {
            nearest = &other;
        }
    }
    return nearest;
}

std::vector<SeriesPoint> History::series(const ActorTrack& track, Quantity quantity, const ActorTrack* other) const {
    if (quantity == Quantity::Distance && other == nullptr) {
        other = opponentOf(track);
    }
    std::vector<SeriesPoint> points;
    for (const TrackSample& sample : track.samples) {
        const double seconds = toSeconds(sample.time);
        if (quantity == Quantity::Speed) {
            points.push_back({seconds, sample.speed});
        } else if (quantity == Quantity::TurnRate) {
            points.push_back({seconds, sample.turnRate});
        } else if (quantity == Quantity::Shields) {
            points.push_back({seconds, sample.shields});
        } else if (const auto there = other != nullptr ? other->positionAt(sample.time) : std::nullopt) {
            points.push_back({seconds, glm::distance(sample.position, *there)});
        }
    }
    return points;
}

} // namespace trichord
