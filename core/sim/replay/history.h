#pragma once

#include "core/sim/world.h"

#include <span>

namespace trichord {

struct TrackSample {
    Nanoseconds time = 0;
    Vec3 position{0};
    float speed = 0;
    /// Degrees a second.
    float turnRate = 0;
    float shields = 0;
};

/// One actor's life. Its samples are its path, for ghosts.
struct ActorTrack {
    ActorId id;
    std::string name;
    ActorKind kind = ActorKind::Ship;
    std::int64_t team = 0;
    double radius = 0;
    /// For a shot: who fired it, and whom it was last after.
    ActorId shooter;
    ActorId quarry;
    std::string row;
    /// Never empty, and in order of time. The last is where it ended.
    std::vector<TrackSample> samples;

    /// Between the samples around that time. Nothing outside its life.
    [[nodiscard]] std::optional<Vec3> positionAt(Nanoseconds time) const;
};

enum class Quantity : std::uint8_t { Speed, TurnRate, Distance, Shields };

struct SeriesPoint {
    double seconds = 0;
    double value = 0;
};

/// What happened in a run: its events, and every actor's track.
class History {
public:
    /// Past this many samples, every other one is dropped, and they are taken half as often.
    static constexpr std::size_t kMostSamples = 2'000'000;

    /// Call it before the first step and after each, with the events since the last call.
    void add(const World& world, std::vector<Event> events);
    /// Forgets what came after that time, and all but the first `eventCount` events.
    void truncate(Nanoseconds time, std::size_t eventCount);

    [[nodiscard]] const std::vector<Event>& events() const { return m_events; }
    /// Indices of the events in which it is the actor or the other.
    [[nodiscard]] std::vector<std::size_t> eventsOf(ActorId actor) const;

    /// In order of birth. A shot that ends in the step that fires it has events but no track.
    [[nodiscard]] const std::vector<ActorTrack>& tracks() const { return m_tracks; }
    /// Null if there is none.
    [[nodiscard]] const ActorTrack* trackOf(ActorId actor) const;
    [[nodiscard]] const ActorTrack* trackNamed(std::string_view name) const;
    /// A shot's quarry, or the enemy that began nearest to a body. Null if there is none.
    [[nodiscard]] const ActorTrack* opponentOf(const ActorTrack& track) const;

    /// In level units, degrees and seconds. Distance is between centres, to `other` or else to the opponent.
    [[nodiscard]] std::vector<SeriesPoint> series(const ActorTrack& track, Quantity quantity,
                                                  const ActorTrack* other = nullptr) const;

private:
    using Key = std::pair<std::uint32_t, std::uint32_t>;

    void addSample(const Actor& actor, Nanoseconds time, double stepSeconds, bool due);
    void closeTrack(const World& world, const Event& event);
    void thin();

    std::vector<Event> m_events;
    std::vector<ActorTrack> m_tracks;
    std::map<Key, std::size_t> m_trackIndex;
    Nanoseconds m_lastTime = 0;
    std::size_t m_calls = 0;
    std::size_t m_stride = 1;
    std::size_t m_sampleCount = 0;
    std::size_t m_sampleLimit = kMostSamples;
};

} // namespace trichord
