#include "importers/doom/row_patch.h"

#include "core/base/text.h"
#include "core/sim/guidance/doom/doom_math.h"
#include "importers/doom/missiles.h"
#include "importers/doom/stock.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace trichord::doom {
namespace {

/// Doom's missiles are 8 high, and so is a new one.
constexpr int kMissileHeight = 8 * kUnit;

int fixedOf(double mapUnits) {
    return static_cast<int>(std::lround(mapUnits * kUnit));
}

bool onlyRemoves(const DoomFrame& frame) {
    return frame.stop && frame.duration == 0 && frame.action == DoomAction::None && frame.state == 0 &&
           frame.sprite.empty();
}

class RowPatcher {
public:
    RowPatcher(Patch& patch, const ProjectileRow& row, std::span<const PatchMissile> missiles)
        : m_patch(patch), m_row(row), m_frames(row.doom.frames), m_missiles(missiles) {
        if (m_frames.empty()) {
            m_frames.emplace_back().action = DoomAction::None;
        }
    }

    Result<PatchedThing> apply(const Tables& tables) {
        if (const Result<> sound = checkLinks(); !sound) {
            return fail(sound.error());
        }
        const int number = chooseThing();
        const auto known = std::ranges::find(m_missiles, number, &PatchMissile::number);
        PatchThing& thing = m_patch.editThing(number);
        if (known != m_missiles.end()) {
            m_was = *known;
        } else {
            const PatchThing revenant = stockThing(kRevenantMissile);
            thing.height = kMissileHeight;
            thing.bits = revenant.bits;
            thing.labels["death"] = revenant.frameAt("death");
            m_lost.emplace_back("what fires it, and its sounds");
        }
        if (known == m_missiles.end() || (m_was.name() != m_row.name && !m_was.patched)) {
            thing.name = m_row.name;
        }
        for (const PatchMissile& other : m_missiles) {
            if (other.number != number) {
                m_shared.insert(other.flight.begin(), other.flight.end());
                m_shared.insert(other.death.begin(), other.death.end());
            }
        }
        chooseFrames();
        writeFrames();
        thing.labels["spawn"] = m_numbers.front();
        thing.speed = fixedOf(m_row.doom.speed);
        // A row cannot have a radius of 0, and stands for it with its least.
        thing.radius = m_row.size <= 0.01 && thing.radius == 0 ? 0 : fixedOf(m_row.size);
        writeDamage(thing, tables);
        listLostFields();
        return PatchedThing{number, m_numbers};
    }

    /// What the patch does not hold, and then anything else worth a warning.
    [[nodiscard]] const std::vector<std::string>& lost() const { return m_lost; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return m_warnings; }

private:
    [[nodiscard]] bool isNumbered() const { return m_patch.syntax == PatchSyntax::Dehacked; }

    [[nodiscard]] Result<> checkLinks() const {
        for (std::size_t index = 0; index < m_frames.size(); ++index) {
            const DoomFrame& frame = m_frames[index];
            const std::int64_t furthest =
                std::max(frame.stop ? 0 : frame.next, frame.action == DoomAction::JumpIfTracerInSight ? frame.jump : 0);
            if (furthest >= std::ssize(m_frames)) {
                return fail(fmt::format("frame {} goes to frame {}, but there are only {}, counted from 0", index,
                                        furthest, m_frames.size()));
            }
            if (frame.sprite.size() > 9 ||
                (frame.sprite.size() != 4 && !frame.sprite.empty() &&
                 frame.sprite.find_first_not_of("-0123456789") != std::string::npos) ||
                std::ranges::any_of(frame.sprite, [](char each) { return each <= ' ' || each == '"'; })) {
                return fail(
                    fmt::format("frame {}: a sprite has four letters or a number, not \"{}\"", index, frame.sprite));
            }
        }
        return {};
    }

    int chooseThing() {
        const int wanted = static_cast<int>(m_row.doom.thing);
        for (const PatchMissile& missile : m_missiles) {
            // An import adds the number to a name that is taken.
            const std::string numbered = fmt::format("{} {}", missile.name(), std::abs(missile.number));
            const bool named =
                equalsIgnoringCase(missile.name(), m_row.name) || equalsIgnoringCase(numbered, m_row.name);
            if (wanted > 0 ? missile.number == wanted : named) {
                if (!named && !missile.thing.name.empty()) {
                    m_warnings.push_back(fmt::format("it replaces thing {}, \"{}\"", wanted, missile.name()));
                }
                return missile.number;
            }
        }
        const int lowest = m_patch.things.empty() ? 0 : std::min(0, m_patch.things.begin()->first);
        // DECOHack may have given a spare number to one of its auto things.
        if (wanted > 0 && !m_patch.things.contains(wanted) && (lowest == 0 || wanted < kFirstSpareThing)) {
            return wanted;
        }
        if (wanted > 0) {
            m_warnings.push_back(fmt::format("thing {} may be something else here, so it gets a new number", wanted));
        }
        return isNumbered()
                   ? std::max(kFirstSpareThing, m_patch.things.empty() ? 0 : m_patch.things.rbegin()->first + 1)
                   : lowest - 1;
    }

    int newFrameNumber() {
        if (m_fresh == 0 && isNumbered()) {
            m_fresh = kFirstSpareFrame - 1;
            for (const auto& [number, frame] : m_patch.frames) {
                m_fresh = std::max({m_fresh, number, frame.next});
            }
            for (const auto& [number, thing] : m_patch.things) {
                m_fresh = std::max({m_fresh, thing.frameAt("spawn"), thing.frameAt("death")});
            }
            for (const DoomFrame& frame : m_frames) {
                m_fresh = std::max(m_fresh, static_cast<int>(frame.state));
            }
        } else if (m_fresh == 0 && !m_patch.frames.empty()) {
            m_fresh = std::min(0, m_patch.frames.begin()->first);
        }
        return m_fresh += isNumbered() ? 1 : -1;
    }

    /// Each frame starts from the one that it names, or else from one that the thing has and the row does not name.
    void chooseSources() {
        std::set<int> taken;
        for (const DoomFrame& frame : m_frames) {
            m_sources.push_back(static_cast<int>(frame.state));
            taken.insert(m_sources.back());
        }
        std::vector<int> spare;
        std::ranges::copy_if(m_was.flight, std::back_inserter(spare),
                             [&](int number) { return number != 0 && !taken.contains(number); });
        for (std::size_t index = 0; index < m_frames.size(); ++index) {
            const auto match = std::ranges::find_if(spare, [&](int number) {
                return rowFrameOf(m_patch, number).otherAction == m_frames[index].otherAction;
            });
            if (m_sources[index] == 0 && !onlyRemoves(m_frames[index]) && match != spare.end()) {
                m_sources[index] = *match;
                spare.erase(match);
            }
        }
    }

    [[nodiscard]] bool mayChange(int number) const {
        const bool own = std::ranges::count(m_was.flight, number) > 0;
        const bool unused = isNumbered() && number >= kFirstSpareFrame && !m_patch.frames.contains(number);
        return (own || unused) && !m_shared.contains(number);
    }

    void chooseFrames() {
        chooseSources();
        std::set<int> taken;
        for (std::size_t index = 0; index < m_frames.size(); ++index) {
            const int source = m_sources[index];
            const bool removes = index > 0 && onlyRemoves(m_frames[index]);
            m_numbers.push_back(removes ? 0 : source != 0 && taken.insert(source).second ? source : newFrameNumber());
        }
        // A frame that moves changes those that lead to it, which may then have to move too.
        for (bool moved = true; std::exchange(moved, false);) {
            for (std::size_t index = 0; index < m_frames.size(); ++index) {
                int& number = m_numbers[index];
                if (number != 0 && number == m_sources[index] && !mayChange(number) &&
                    !frameFor(index).sameAs(m_patch.frame(number))) {
                    number = newFrameNumber();
                    moved = true;
                }
            }
        }
    }

    /// Leaves alone every value that would be imported as the row has it.
    PatchFrame frameFor(std::size_t index) {
        const DoomFrame& wanted = m_frames[index];
        const int source = m_sources[index];
        const bool isBlank = source == 0 || (source >= kFirstSpareFrame && !m_patch.frames.contains(source));
        PatchFrame frame = m_patch.frame(isBlank ? stockThing(kRevenantMissile).frameAt("spawn") : source);
        const DoomFrame had = rowFrameOf(m_patch, source);
        if (isBlank) {
            frame = {.sprite = frame.sprite, .subnumber = kFullbright + static_cast<int>(index % 2)};
        }
        if (!wanted.sprite.empty() && (isBlank || wanted.sprite != had.sprite || wanted.subnumber != had.subnumber)) {
            frame.sprite = m_patch.spriteNumber(wanted.sprite);
            frame.subnumber = static_cast<int>(wanted.subnumber);
        }
        if (isBlank || wanted.duration != had.duration) {
            frame.duration = static_cast<int>(wanted.duration);
        }
        const std::size_t next = wanted.next == DoomFrame::kFollowing ? (index + 1) % m_frames.size() : wanted.next;
        if (wanted.duration != DoomFrame::kForever || index == 0 || m_numbers[index] != source || isBlank) {
            frame.next = wanted.stop ? 0 : m_numbers[next];
        }
        const bool sameAction = !isBlank && wanted.action == had.action &&
                                (wanted.action != DoomAction::None || wanted.otherAction == had.otherAction);
        if (!sameAction) {
            frame.action = patchNameOf(wanted.action);
            frame.call.clear();
            // The engine refuses a patch that gives an action more arguments than it takes.
            for (std::optional<int>& arg : frame.args) {
                arg = arg ? std::optional(0) : std::nullopt;
            }
        }
        const auto setArgument = [&](std::size_t at, std::int64_t value, std::int64_t before) {
            frame.args[at] = sameAction && value == before ? frame.args[at] : static_cast<int>(value);
        };
        if (wanted.action == DoomAction::SeekTracer) {
            setArgument(0, wanted.threshold, had.threshold);
            setArgument(1, wanted.maxTurn, had.maxTurn);
        } else if (wanted.action == DoomAction::FindTracer) {
            setArgument(0, wanted.fov, had.fov);
            setArgument(1, wanted.blocks, had.blocks);
        } else if (wanted.action == DoomAction::JumpIfTracerInSight) {
            setArgument(0, m_numbers[wanted.jump], frame.args[0].value_or(0));
            setArgument(1, wanted.fov, had.fov);
        }
        return frame;
    }

    void writeFrames() {
        std::map<int, PatchFrame> written;
        std::set<std::string> dropped;
        for (std::size_t index = 0; index < m_frames.size(); ++index) {
            const PatchFrame frame = frameFor(index);
            if (m_numbers[index] != 0 && !frame.sameAs(m_patch.frame(m_numbers[index]))) {
                written[m_numbers[index]] = frame;
            }
            if (!m_frames[index].otherAction.empty() && frame.action.empty()) {
                dropped.insert(m_frames[index].otherAction);
            }
        }
        for (auto& [number, frame] : written) {
            m_patch.frames[number] = std::move(frame);
        }
        m_lost.insert(m_lost.end(), dropped.begin(), dropped.end());
    }

    void writeDamage(PatchThing& thing, const Tables& tables) {
        const auto hit = tables.find<DamageRow>(m_row.impactDamage.name);
        const auto splash = tables.find<DamageRow>(m_row.splashDamage.name);
        if (hit || m_row.impactDamage.name.empty()) {
            const double value = hit ? hit->value : 0;
            const int damage = static_cast<int>(std::lround(value / kMeanDamageRoll));
            thing.damage = damage == 0 ? std::min(thing.damage, 0) : damage;
            if (damage * kMeanDamageRoll != value) {
                m_warnings.push_back(fmt::format("its damage of {:g} became a roll that averages {:g}", value,
                                                 damage * kMeanDamageRoll));
            }
        } else {
            m_lost.push_back(fmt::format("impact_damage, since there is no row \"{}\"", m_row.impactDamage.name));
        }
        if (splash) {
            writeBlast(thing,
                       {static_cast<int>(std::lround(splash->value)), static_cast<int>(std::lround(splash->radius))});
        } else if (!m_row.splashDamage.name.empty()) {
            m_lost.push_back(fmt::format("splash_damage, since there is no row \"{}\"", m_row.splashDamage.name));
        } else if (m_was.blast) {
            m_warnings.emplace_back("it has no splash_damage, but the thing's death frames still explode");
        }
    }

    void writeBlast(PatchThing& thing, const Blast& blast) {
        if (m_was.blast == blast) {
            return;
        }
        const int death = thing.frameAt("death");
        if (!m_was.blast && death >= 0) {
            const int number = thing.labels["death"] = newFrameNumber();
            PatchFrame& frame = m_patch.editFrame(number);
            frame.duration = 0;
            frame.next = death;
            frame.action = "RadiusDamage";
            frame.args = {blast.damage, blast.radius};
            return;
        }
        for (const int number : m_was.death) {
            const PatchFrame frame = m_patch.frame(number);
            const bool editable = number > 0 || (m_patch.spans.contains({EntryKind::Frame, number, kArgKeys[0]}) &&
                                                 m_patch.spans.contains({EntryKind::Frame, number, kArgKeys[1]}));
            if (blastOf(frame) == m_was.blast && m_was.blast && editable && !m_shared.contains(number)) {
                PatchFrame& edited = m_patch.editFrame(number);
                edited.action = frame.calls("Explode") ? "RadiusDamage" : frame.action;
                edited.args[0] = blast.damage;
                edited.args[1] = blast.radius;
                edited.call.clear();
                return;
            }
        }
        m_lost.emplace_back("splash_damage, which takes a change to the thing's death frames");
    }

    void listLostFields() {
        const ProjectileRow plain;
        const ValueRecord usual = toRecord(ProjectileRow::schema(), &plain);
        const ValueRecord own = toRecord(ProjectileRow::schema(), &m_row);
        for (const char* field : {"category",   "range",  "cost",    "energy_cost", "pellets",
                                  "dirtype",    "spread", "loft",    "head_start",  "explodes_on_touch",
                                  "death_proj", "health", "transit", "spam",        "remote",
                                  "guided",     "chaff",  "bounce",  "victims",     "inherits_velocity"}) {
            if (*findMember(own, field) != *findMember(usual, field)) {
                m_lost.emplace_back(field);
            }
        }
        // An import sets both speeds, and then only doom.speed matters.
        const int speed = fixedOf(m_row.speed / kTicRate);
        if (speed != fixedOf(m_row.doom.speed) && speed != m_was.thing.speed) {
            m_lost.emplace_back("speed, since a patch takes doom.speed");
        }
        if (m_row.units != GameUnits::Doom) {
            m_warnings.emplace_back("its units are not doom, but its size was written as map units");
        }
    }

    Patch& m_patch;
    const ProjectileRow& m_row;
    std::vector<DoomFrame> m_frames;
    std::span<const PatchMissile> m_missiles;
    /// Blank if the thing was no missile.
    PatchMissile m_was;
    /// The frames of every other missile.
    std::set<int> m_shared;
    /// For each of the row's frames, the patch's frame that it starts from, or 0, and the one that it becomes.
    std::vector<int> m_sources;
    std::vector<int> m_numbers;
    int m_fresh = 0;
    std::vector<std::string> m_lost;
    std::vector<std::string> m_warnings;
};

} // namespace

Result<PatchedThing> applyRow(Patch& patch, const ProjectileRow& row, const Tables& tables, const std::string& file,
                              Diagnostics& diagnostics) {
    return missilesOf(patch, file).and_then([&](const std::vector<PatchMissile>& missiles) -> Result<PatchedThing> {
        RowPatcher patcher(patch, row, missiles);
        Result<PatchedThing> done = patcher.apply(tables);
        if (!done) {
            return fail(fmt::format("projectiles, row \"{}\": {}", row.name, done.error().message), {file});
        }
        for (const std::string& warning : patcher.warnings()) {
            diagnostics.push_back({Severity::Warning, fmt::format("{}: {}", row.name, warning), {file}});
        }
        if (!patcher.lost().empty()) {
            diagnostics.push_back({Severity::Warning,
                                   fmt::format("{}: not written: {}", row.name, fmt::join(patcher.lost(), "; ")),
                                   {file}});
        }
        return done;
    });
}

} // namespace trichord::doom
