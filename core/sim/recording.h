#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Where every actor was at each step.
class Recording {
public:
    struct Track {
        std::string name;
        ActorKind kind = ActorKind::Ship;
        double radius = 0;
    };
    struct Sample {
        Nanoseconds time = 0;
        /// Index into `tracks()`.
        std::size_t track = 0;
        Vec3 position{0};
        Vec3 velocity{0};
    };

    void add(const World& world);

    [[nodiscard]] const std::vector<Track>& tracks() const { return m_tracks; }
    /// In order of time.
    [[nodiscard]] const std::vector<Sample>& samples() const { return m_samples; }

private:
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> m_trackOfActor;
    std::vector<Track> m_tracks;
    std::vector<Sample> m_samples;
};

} // namespace trichord
