#include "core/sim/recording.h"

namespace trichord {

void Recording::add(const World& world) {
    for (const std::vector<ActorId>* ids : {&world.bodies(), &world.shots()}) {
        for (const ActorId id : *ids) {
            const Actor& actor = *world.find(id);
            const auto [track, isNew] = m_trackOfActor.try_emplace({id.slot, id.generation}, m_tracks.size());
            if (isNew) {
                m_tracks.push_back({actor.name, actor.kind, actor.radius});
            }
            m_samples.push_back({world.time(), track->second, actor.position, actor.velocity});
        }
    }
}

} // namespace trichord
