#pragma once

#include "core/schema/schema.h"

namespace trichord {

enum class DoomAction : std::uint8_t { None, SeekTracer, Tracer, FindTracer, ClearTracer, JumpIfTracerInSight };
enum class DoomEngine : std::uint8_t { Mbf21, Vanilla };

/// One state of a Doom missile. Angles are degrees times 65536, as in DeHackEd.
struct DoomFrame {
    static constexpr std::int64_t kForever = -1;
    static constexpr std::int64_t kFollowing = -1;
    static const Schema& schema();

    /// In tics.
    std::int64_t duration = 2;
    DoomAction action = DoomAction::SeekTracer;
    std::int64_t threshold = 0;
    std::int64_t maxTurn = 552960;
    std::int64_t fov = 0;
    std::int64_t blocks = 10;
    /// Indices into the list of frames.
    std::int64_t jump = 0;
    std::int64_t next = kFollowing;
    bool stop = false;
    /// These four are for patches, and have no effect on the flight.
    std::int64_t state = 0;
    std::string sprite;
    std::int64_t subnumber = 0;
    std::string otherAction;
    ValueRecord unknown;
};

/// What the `doom` guidance law reads from a projectile's row.
struct DoomSeekerFields {
    static const Schema& schema();

    /// Map units a tic.
    double speed = 10;
    std::vector<DoomFrame> frames{DoomFrame()};
    bool startsLocked = true;
    DoomEngine engine = DoomEngine::Mbf21;
    std::int64_t gameticOffset = 0;
    std::int64_t thing = 0;
    ValueRecord unknown;
};

} // namespace trichord
