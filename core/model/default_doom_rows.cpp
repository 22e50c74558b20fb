#include "core/model/default_doom_rows.h"

#include <stdexcept>

namespace trichord {

// The speed, radius and frames are Doom's, and the damage is the mean of its roll of 10 to 80. A_SeekTracer acts twice
// as often as A_Tracer, so its default max_turn is half the step. We chose the rest.
void addDefaultDoomRows(Tables& tables) {
    const auto append = [&](std::string_view table, const ValueRecord& record) {
        if (const Result<> done = tables.table(table)->add(record); !done) {
            throw std::logic_error(done.error().message);
        }
    };
    append("damages", {{"Name", "DMRV"}, {"value", 45}, {"units", "doom"}});
    ValueList modes;
    for (const auto& [name, action, color] : {std::tuple("Revenant Tracer", "tracer", Vec3(1, 0.5, 0.15)),
                                              {"Revenant Seeker", "seek_tracer", Vec3(1, 0.8, 0.3)}}) {
        const ValueRecord frame{{"duration", 2}, {"action", action}};
        append("projectiles", {{"Name", name},
                               {"guidance", "doom"},
                               {"units", "doom"},
                               {"trajectory", "linear"},
                               {"speed", 350},
                               {"size", 11},
                               {"lifetime", 30},
                               {"impact_damage", "DMRV"},
                               {"color", color},
                               {"model", "(file=builtin:ball)"},
                               {"doom", ValueRecord{{"speed", 10}, {"frames", ValueList{frame, frame}}}}});
        modes.emplace_back(ValueRecord{{"projectile", name}, {"reload_time", 1000}});
    }
    append("launchers", {{"Name", "Revenant"}, {"modes", modes}, {"model", "(file=builtin:tube)"}});
    append("ships", {{"Name", "Bone Skiff"}, {"launchers", "Revenant"}, {"color", Vec3(0.85, 0.8, 0.65)}});
}

} // namespace trichord
