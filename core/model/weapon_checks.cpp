#include "core/model/weapon_checks.h"

#include "core/model/table_extras.h"
#include "core/model/weapon_figures.h"

#include <fmt/format.h>

#include <cmath>

namespace trichord {
namespace {

class SpawnChainCounter {
public:
    SpawnChainCounter(const Tables& tables, std::int64_t cap)
        : m_tables(tables), m_table(*tables.table(ProjectileRow::kTable)), m_cap(cap), m_counts(m_table.size()) {}

    std::vector<TableProblem> problems() && {
        for (std::size_t row = 0; row < m_table.size(); ++row) {
            descendantsOf(row);
        }
        return std::move(m_problems);
    }

private:
    /// Keeps the stack shallow. A longer chain is counted in pieces.
    static constexpr std::size_t kDeepest = 2000;
    static constexpr double kReported = std::numeric_limits<double>::infinity();

    [[nodiscard]] const ProjectileRow& rowAt(std::size_t index) const {
        return static_cast<const ProjectileRow&>(*m_table.rows()[index]);
    }

    void warn(const ProjectileRow& row, const std::string& field, const std::string& text) {
        m_problems.push_back({m_table.name(), row.name, field,
                              fmt::format("{}, row \"{}\": {}: {}", m_table.name(), row.name, field, text),
                              Severity::Warning});
    }

    /// The shots that come of following one reference once.
    double shotsFrom(const ProjectileRow& parent, const std::string& field, const Ref<ProjectileRow>& reference) {
        const auto index = reference.name.empty() ? std::nullopt : m_table.indexOf(reference.name);
        if (!index) {
            return 0;
        }
        if (auto step = std::ranges::find(m_path, *index); step != m_path.end()) {
            std::string chain = parent.name;
            for (; step != m_path.end(); ++step) {
                chain += " → " + rowAt(*step).name;
            }
            warn(parent, field, fmt::format("it spawns itself ({}), and only the rule spawn_cap stops it", chain));
            return kReported;
        }
        const ProjectileRow& child = rowAt(*index);
        return (1 + descendantsOf(*index)) * static_cast<double>(child.isInstant() ? 1 : child.pellets);
    }

    double shotsFromSpam(const ProjectileRow& row) {
        const auto spam = row.isInstant() || row.spam.name.empty() ? nullptr : m_tables.find<SpamRow>(row.spam.name);
        const double after = spam ? row.secondsToLive() * 1000 - static_cast<double>(spam->period + spam->delay) : 0;
        if (after <= 0) {
            return 0;
        }
        const double times = std::ceil(after / static_cast<double>(spam->reload > 0 ? spam->reload : spam->period));
        return shotsFrom(row, "spam", spam->projectile) *
               (spam->shots > 0 ? std::min(times, static_cast<double>(spam->shots)) : times);
    }

    double descendantsOf(std::size_t index) {
        if (m_counts[index] || m_path.size() >= kDeepest) {
            return m_counts[index].value_or(0);
        }
        const ProjectileRow& row = rowAt(index);
        m_path.push_back(index);
        // Each pellet of one that arrives at once ends by itself.
        const auto ends = static_cast<double>(row.isInstant() ? row.pellets : 1);
        const double death = shotsFrom(row, "death_proj", row.deathProj) * ends;
        const double transit = shotsFrom(row, "transit", row.transit) * ends;
        const double spam = shotsFromSpam(row);
        m_path.pop_back();
        double count = std::max(death, transit) + spam;
        if (count > static_cast<double>(m_cap) && count < kReported) {
            const char* ending = death >= transit ? "death_proj" : "transit";
            warn(row, spam > count / 2 ? "spam" : ending,
                 fmt::format("one shot can lead to {:.0f} others, and the rule spawn_cap stops it at {} by default",
                             count, m_cap));
            count = kReported;
        }
        m_counts[index] = count;
        return count;
    }

    const Tables& m_tables;
    const Table& m_table;
    std::int64_t m_cap;
    std::vector<std::optional<double>> m_counts;
    std::vector<std::size_t> m_path;
    std::vector<TableProblem> m_problems;
};

std::int64_t doomFrameAfter(const std::vector<DoomFrame>& frames, std::int64_t index) {
    return frames[index].next == DoomFrame::kFollowing ? (index + 1) % std::ssize(frames) : frames[index].next;
}

/// Whether the frame leads back to itself at once, with no jump or stop that could end that.
bool loopsWithoutTime(const std::vector<DoomFrame>& frames, std::int64_t start) {
    std::int64_t at = start;
    for (std::size_t passed = 0; passed < frames.size() && at < std::ssize(frames); ++passed) {
        const DoomFrame& frame = frames[at];
        if (frame.duration != 0 || frame.stop || frame.action == DoomAction::JumpIfTracerInSight) {
            return false;
        }
        at = doomFrameAfter(frames, at);
        if (at == start) {
            return true;
        }
    }
    return false;
}

/// The first fault that would end a Doom missile in flight, or nothing.
std::string doomFrameFault(const std::vector<DoomFrame>& frames) {
    const std::int64_t count = std::ssize(frames);
    for (std::int64_t index = 0; index < count; ++index) {
        const DoomFrame& frame = frames[index];
        const std::int64_t next = frame.stop || frame.duration == DoomFrame::kForever ? 0 : frame.next;
        const std::int64_t jump = frame.action == DoomAction::JumpIfTracerInSight ? frame.jump : 0;
        if (std::max(next, jump) >= count) {
            return fmt::format("frame {} goes to frame {}, but there are only {}, counted from 0", index,
                               std::max(next, jump), count);
        }
        if (loopsWithoutTime(frames, index)) {
            return fmt::format("frame {} is in a loop that takes no time; give it a duration", index);
        }
    }
    return "";
}

std::vector<TableProblem> doomFrameProblems(const Tables& tables) {
    const Table& table = *tables.table(ProjectileRow::kTable);
    std::vector<TableProblem> problems;
    for (const Table::RowPointer& each : table.rows()) {
        const auto& row = static_cast<const ProjectileRow&>(*each);
        if (const std::string fault = row.guidance == "doom" ? doomFrameFault(row.doom.frames) : ""; !fault.empty()) {
            problems.push_back({table.name(), row.name, "doom",
                                fmt::format("{}, row \"{}\": doom.frames: {}", table.name(), row.name, fault),
                                Severity::Warning});
        }
    }
    return problems;
}

template <typename RowType>
UnitSystem unitSystemOfRow(const Row& row) {
    constexpr std::array kSystems{UnitSystem::Descent, UnitSystem::Quake3, UnitSystem::Doom};
    return kSystems[static_cast<std::size_t>(static_cast<const RowType&>(row).units)];
}

using ProjectileFigure = double (*)(const ProjectileRow&, const Tables&, const Rules&);
using ModeFigure = double (*)(const FiringMode&, const Tables&);

/// Empty where the figure is 0 or infinite, and so does not apply.
ComputedColumn projectileColumn(const char* name, const char* unit, const char* help, ProjectileFigure figure) {
    return {name, {.unit = unit, .help = help}, [figure](const Row& row, const Tables& tables, const Rules& rules) {
                const double value = figure(static_cast<const ProjectileRow&>(row), tables, rules);
                return value > 0 && std::isfinite(value) ? Value(value) : Value();
            }};
}

ComputedColumn modeColumn(const char* name, const char* unit, const char* help, std::size_t mode, ModeFigure figure) {
    return {name, {.unit = unit, .help = help}, [=](const Row& row, const Tables& tables, const Rules&) {
                const std::vector<FiringMode>& modes = static_cast<const LauncherRow&>(row).modes;
                return mode < modes.size() ? Value(figure(modes[mode], tables)) : Value();
            }};
}

} // namespace

std::vector<TableProblem> spawnChainProblems(const Tables& tables, std::int64_t cap) {
    return SpawnChainCounter(tables, cap).problems();
}

const TableExtras& DamageRow::extras() {
    static const TableExtras kExtras{.unitsOf = unitSystemOfRow<DamageRow>};
    return kExtras;
}

const TableExtras& SpamRow::extras() {
    static const TableExtras kExtras{.unitsOf = unitSystemOfRow<SpamRow>};
    return kExtras;
}

const TableExtras& ProjectileRow::extras() {
    using P = const ProjectileRow&;
    static const TableExtras kExtras{
        {
            projectileColumn("damage_per_shot", "shields", "With every pellet a direct hit, fire included.",
                             [](P row, const Tables& tables, const Rules&) { return damagePerShotOf(row, tables); }),
            projectileColumn("cruise_speed", "level units/s", "Once thrust and drag have settled.",
                             [](P row, const Tables&, const Rules& rules) { return cruiseSpeedOf(row, rules); }),
            projectileColumn("reach", "level units", "How far it gets in open space.",
                             [](P row, const Tables&, const Rules& rules) { return reachOf(row, rules); }),
            projectileColumn("turn_rate", "degrees/s", "Its fastest sustained turn.",
                             [](P row, const Tables& tables, const Rules&) { return turnRateOf(row, tables); }),
            projectileColumn("turn_radius", "level units", "Its tightest circle at cruise speed.",
                             [](P row, const Tables& tables, const Rules& rules) {
                                 return turnRadiusOf(row, tables, rules).value_or(0);
                             }),
        },
        {[](const Tables& tables) { return spawnChainProblems(tables, Rules().spawnCap); }, doomFrameProblems},
        unitSystemOfRow<ProjectileRow>};
    return kExtras;
}

const TableExtras& LauncherRow::extras() {
    static const TableExtras kExtras{{
        modeColumn("damage_per_second", "shields/s", "Of the primary mode, if every shot hits.", 0, damagePerSecondOf),
        modeColumn("secondary_damage_per_second", "shields/s", "The same, of the secondary mode.", 1,
                   damagePerSecondOf),
        modeColumn("shots_per_second", "", "Of the primary mode.", 0,
                   [](const FiringMode& mode, const Tables&) { return shotsPerSecondOf(mode); }),
        modeColumn("time_to_fire", "ms", "From pressing the trigger to a fully charged primary shot.", 0,
                   [](const FiringMode& mode, const Tables&) { return static_cast<double>(timeToFireOf(mode)); }),
    }};
    return kExtras;
}

} // namespace trichord
