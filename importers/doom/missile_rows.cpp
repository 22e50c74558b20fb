#include "importers/doom/missile_rows.h"

#include "core/base/text.h"
#include "core/model/row_fields.h"
#include "core/model/weapon_rows.h"
#include "core/sim/guidance/doom/doom_math.h"
#include "importers/doom/missiles.h"
#include "importers/doom/stock.h"
#include "importers/exchange/imported_rows.h"

#include <fmt/format.h>

#include <set>

namespace trichord::doom {
namespace {

/// In seconds. Doom's missiles never expire, and ours must.
constexpr int kImportedLifetime = 30;
constexpr double kSlowestSpeed = 0.001;
constexpr std::size_t kMostListedFrames = 50;

double mapUnits(int fixed) {
    return static_cast<double>(fixed) / kUnit;
}

class MissileImport {
public:
    MissileImport(const Patch& patch, const Tables& current, const std::string& file, Diagnostics& diagnostics)
        : m_patch(patch), m_current(current), m_file(file), m_diagnostics(diagnostics), m_rows(current) {
        for (const auto& [number, frame] : patch.frames) {
            if (frame.calls("MonsterProjectile") || frame.calls("WeaponProjectile")) {
                m_aimed.insert(frame.args[0].value_or(0));
            }
        }
    }

    Result<std::vector<Table>> run(std::span<const PatchMissile> missiles) && {
        std::vector<std::string> still;
        std::vector<const PatchMissile*> chosen;
        for (const PatchMissile& missile : missiles) {
            if (missile.patched && mapUnits(missile.thing.speed) < kSlowestSpeed) {
                still.push_back(missile.name());
                if (missile.thing.speed > 0) {
                    note(Severity::Warning,
                         fmt::format(
                             "{} stands still: a missile's Speed counts in 65536ths, so {} units a tic is written {}",
                             missile.name(), missile.thing.speed, missile.thing.speed * kUnit),
                         placeOf(missile));
                }
            } else if (missile.patched) {
                chosen.push_back(&missile);
            }
        }
        if (chosen.empty()) {
            note(Severity::Info,
                 "it changes no missile that flies, so it only adds those of the game's own that are missing");
            for (const PatchMissile& missile : missiles) {
                if (!missile.patched && !stockMissileName(missile.number).empty()) {
                    chosen.push_back(&missile);
                }
            }
        }
        for (const PatchMissile* missile : chosen) {
            if (const Result<> added = add(*missile); !added) {
                return fail(added.error().message, placeOf(*missile));
            }
        }
        listLeftOut(still);
        return m_rows.tables();
    }

private:
    void note(Severity severity, std::string message, const Place& place = {}) {
        m_diagnostics.push_back({severity, std::move(message), place.file.empty() ? Place{m_file} : place});
    }

    [[nodiscard]] Place placeOf(const PatchMissile& missile) const {
        Place place = missile.thing.place;
        for (const int number : missile.flight) {
            place = place.line > 0 ? place : m_patch.frame(number).place;
        }
        return place.line > 0 ? place : Place{m_file};
    }

    /// It never takes the name of a projectile that is not Doom's.
    [[nodiscard]] std::string freeName(const PatchMissile& missile) const {
        const auto isTaken = [&](const std::string& name) {
            const auto known = m_current.find<ProjectileRow>(name);
            return m_rows.has(ProjectileRow::kTable, name) || (known && known->guidance != "doom");
        };
        const std::string plain = trimmed(missile.name()).empty() ? "Thing" : missile.name();
        std::string name = plain;
        for (int copy = std::abs(missile.number); isTaken(name); ++copy) {
            name = fmt::format("{} {}", plain, copy);
        }
        return name;
    }

    /// Of the game's own attacks, only the revenant's tells its missile the target.
    [[nodiscard]] bool startsLocked(int number) const {
        return number == kRevenantMissile || stockMissileName(number).empty() || m_aimed.contains(number);
    }

    /// As it is, so that an import that removes the rows it lacks leaves it too.
    Result<> keep(const ProjectileRow& row) {
        Result<> done = m_rows.set(ProjectileRow::kTable, row.name, {}, {}, m_diagnostics);
        for (const std::string& damage : {row.impactDamage.name, row.splashDamage.name}) {
            if (done && m_current.find<DamageRow>(damage)) {
                done = m_rows.set(DamageRow::kTable, damage, {}, {}, m_diagnostics);
            }
        }
        return done;
    }

    Result<> add(const PatchMissile& missile) {
        const std::string name = freeName(missile);
        const PatchThing& thing = missile.thing;
        const auto known = m_current.find<ProjectileRow>(name);
        if (known && !missile.patched) {
            return keep(*known);
        }
        DoomSeekerFields fields = known ? known->doom : DoomSeekerFields();
        fields.frames = missile.frames;
        fields.startsLocked = startsLocked(missile.number);
        fields.thing = std::max(missile.number, 0);
        std::vector<ImportedCell> cells{{"guidance", "doom"},
                                        {"units", "doom"},
                                        {"trajectory", "linear"},
                                        {"doom", toRecord(DoomSeekerFields::schema(), &fields)},
                                        {"doom.speed", mapUnits(thing.speed)},
                                        {"speed", mapUnits(thing.speed) * kTicRate},
                                        {"size", std::max(mapUnits(thing.radius), kRadius.min)},
                                        {"impact_damage", name + " Hit"},
                                        {"splash_damage", missile.blast ? name + " Blast" : ""}};
        if (!known) {
            cells.insert(cells.end(), {{"lifetime", kImportedLifetime}, {"model.file", "builtin:ball"}});
        }
        const Place place = placeOf(missile);
        m_flown.insert(missile.flight.begin(), missile.flight.end());
        m_imported.insert(missile.number);
        listDifferences(missile, name, place);
        Result<> done = m_rows.set(ProjectileRow::kTable, name, cells, place, m_diagnostics).and_then([&] {
            return m_rows.set(DamageRow::kTable, name + " Hit",
                              {{"units", "doom"}, {"value", thing.damage * kMeanDamageRoll}}, place, m_diagnostics);
        });
        if (!done || !missile.blast) {
            return done;
        }
        return m_rows.set(
            DamageRow::kTable, name + " Blast",
            {{"units", "doom"}, {"value", missile.blast->damage}, {"radius", missile.blast->radius}, {"self_share", 1}},
            place, m_diagnostics);
    }

    /// What the engine would make of the frame and the row does not.
    static void listFrameDifferences(const PatchFrame& frame, const DoomFrame& row, std::set<std::string>& changed) {
        const std::size_t count = argumentCountOf(row.action);
        for (std::size_t index = 0; row.action != DoomAction::None && index < frame.args.size(); ++index) {
            const std::int64_t value = frame.args[index].value_or(0);
            if (index >= count && value != 0) {
                changed.insert(
                    fmt::format("A_{} has no {}, so the engine refuses the patch", frame.action, kArgKeys[index]));
            } else if (isAngleArgument(row.action, index) && std::abs(value) >= std::int64_t{360} * kUnit) {
                changed.insert(
                    fmt::format("an angle of {:g}° was brought within a turn", mapUnits(*frame.args[index])));
            }
        }
        if (row.duration >= 0 && row.duration != frame.duration) {
            changed.insert(fmt::format("a duration of {} became {}", frame.duration, row.duration));
        }
        if (row.action == DoomAction::FindTracer && frame.args[1] && *frame.args[1] != row.blocks) {
            changed.insert(fmt::format("a search of {} blocks became {}", *frame.args[1], row.blocks));
        }
    }

    void listDifferences(const PatchMissile& missile, const std::string& name, const Place& place) {
        const PatchThing& thing = missile.thing;
        std::set<std::string> changed;
        std::set<std::string> actions;
        for (std::size_t index = 0; index < missile.frames.size(); ++index) {
            const DoomFrame& row = missile.frames[index];
            if (missile.flight[index] != 0) {
                listFrameDifferences(m_patch.frame(missile.flight[index]), row, changed);
            }
            if (lowercase(row.otherAction).find("jump") != std::string::npos) {
                changed.insert(row.otherAction + " never jumps here");
            } else if (!row.otherAction.empty()) {
                actions.insert(row.otherAction);
            }
        }
        const bool steers = missile.calls(DoomAction::SeekTracer) || missile.calls(DoomAction::Tracer);
        const bool unaimed = steers && !startsLocked(missile.number) && !missile.calls(DoomAction::FindTracer);
        for (const auto& [applies, what] :
             {std::pair((thing.bits & kNoGravityBit) == 0, "it falls in the engine, and flies level here"),
              {(thing.bits & kBouncesBit) != 0, "BOUNCES is not simulated"},
              {(thing.mbf21Bits & kRipBit) != 0, "RIP is not simulated"},
              {!thing.isMissile(), "it lacks MISSILE, but flies as one here"},
              {unaimed, "its stock attack gives it no target, so it flies straight, here and in the engine"}}) {
            if (applies) {
                changed.insert(what);
            }
        }
        if (!changed.empty()) {
            note(Severity::Warning, fmt::format("{}: {}", name, fmt::join(changed, "; ")), place);
        }
        if (!actions.empty()) {
            note(Severity::Info, fmt::format("{}: not simulated: {}", name, fmt::join(actions, ", ")), place);
        }
    }

    void listLeftOut(std::span<const std::string> still) {
        if (!still.empty()) {
            note(Severity::Info, fmt::format("not imported, since they have no speed: {}", fmt::join(still, ", ")));
        }
        std::size_t strays = 0;
        for (const auto& [number, frame] : m_patch.frames) {
            if (frame.calls("SeekTracer") && !m_flown.contains(number) && ++strays <= kMostListedFrames) {
                note(Severity::Warning,
                     fmt::format("{} calls A_SeekTracer with Args1 = {} and Args2 = {}, but no imported missile flies "
                                 "through it",
                                 number > 0 ? fmt::format("frame {}", number) : "this frame", frame.args[0].value_or(0),
                                 frame.args[1].value_or(0)),
                     frame.place);
            }
        }
        const auto others = std::ranges::count_if(m_patch.things, [&](const auto& each) {
            return !m_imported.contains(each.first) && !each.second.isMissile();
        });
        note(Severity::Info,
             fmt::format("not carried: {}missiles' heights, fast speeds, sounds, other flags and death animations",
                         others > 0 ? fmt::format("things that are no missiles ({}); ", others) : ""));
    }

    const Patch& m_patch;
    const Tables& m_current;
    const std::string& m_file;
    Diagnostics& m_diagnostics;
    ImportedRows m_rows;
    std::set<int> m_aimed;
    std::set<int> m_flown;
    std::set<int> m_imported;
};

} // namespace

Result<std::vector<Table>> missileRowsOf(const Patch& patch, const Tables& current, const std::string& file,
                                         Diagnostics& diagnostics) {
    return missilesOf(patch, file).and_then([&](const std::vector<PatchMissile>& missiles) {
        return MissileImport(patch, current, file, diagnostics).run(missiles);
    });
}

} // namespace trichord::doom
