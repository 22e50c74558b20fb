#include "core/model/doom_seeker_fields.h"

#include "core/schema/describe.h"

namespace trichord {
namespace {

constexpr double kLargestDoomAngle = 360 * 65536 - 1;

FieldInfo doomAngleInfo(std::string help, std::string source) {
    return {.unit = "degrees × 65536",
            .range = {-kLargestDoomAngle, kLargestDoomAngle},
            .help = std::move(help),
            .source = std::move(source),
            .hint = FieldHint::FixedDegrees};
}

} // namespace

const Schema& DoomFrame::schema() {
    using F = DoomFrame;
    static const Schema kSchema = describeStruct<F>(
        "doom frames", "One state of a Doom missile. Its action runs when the missile enters it.",
        {
            field<&F::duration>("duration",
                                {.unit = "tics",
                                 .range = {-1, 1e6},
                                 .help = "35 to a second. At 0 the next frame follows at once; -1 is for ever.",
                                 .source = "Doom's revenant missile"}),
            field<&F::action>("action", {.help = "The code pointer. tracer acts on every fourth gametic only.",
                                         .choices = {"none", "seek_tracer", "tracer", "find_tracer", "clear_tracer",
                                                     "jump_if_tracer_in_sight"}}),
            field<&F::threshold>("threshold", doomAngleInfo("seek_tracer's Args1. An error up to and including this "
                                                            "vanishes at once, even if it is beyond max_turn.",
                                                            "MBF21")),
            field<&F::maxTurn>("max_turn",
                               doomAngleInfo("seek_tracer's Args2. Above the threshold the engine halves the turn "
                                             "before capping it at this, so the missile closes only half its error.",
                                             "Half of A_Tracer's 16.875°")),
            field<&F::fov>("fov", doomAngleInfo("The whole width of the wedge in which find_tracer and "
                                                "jump_if_tracer_in_sight look. 0 is everywhere.",
                                                "MBF21")),
            field<&F::blocks>("blocks", {.unit = "cells",
                                         .range = {0, 512},
                                         .help = "How many rings of 128-unit cells find_tracer searches.",
                                         .source = "MBF21"}),
            field<&F::jump>(
                "jump", {.range = {0, 1e6}, .help = "The frame that jump_if_tracer_in_sight goes to, counted from 0."}),
            field<&F::next>("next", {.range = {-1, 1e6},
                                     .help = "The frame that follows, counted from 0. -1 is the next in the list, or "
                                             "the first after the last."}),
            field<&F::stop>("stop", {.help = "The missile vanishes when this frame ends, as at Doom's frame 0."}),
            field<&F::state>("state",
                             {.range = {0, 1e9}, .help = "Its Frame number in a patch. At 0 an export chooses one."}),
            field<&F::sprite>("sprite",
                              {.help = "For patches: a sprite's name or number. Empty keeps the patch's own."}),
            field<&F::subnumber>(
                "subnumber",
                {.range = {0, 65535}, .help = "With sprite: its letter, A being 0, plus 32768 if it is fullbright."}),
            field<&F::otherAction>("other_action",
                                   {.help = "A code pointer that the patch calls here, and that is not simulated."}),
        });
    return kSchema;
}

const Schema& DoomSeekerFields::schema() {
    using D = DoomSeekerFields;
    static const Schema kSchema = describeStruct<D>(
        "doom seeker", "How a projectile flies when its guidance is doom.",
        {
            field<&D::speed>("speed", {.unit = "map units/tic",
                                       .range = {0.001, 1000},
                                       .help = "Horizontal speed. The engine holds each axis to 30.",
                                       .source = "Doom's revenant missile",
                                       .hint = FieldHint::SpeedPerStep,
                                       .units = UnitSystem::Doom}),
            field<&D::frames>("frames", {.help = "Its states. It begins in the first, without running its action."}),
            field<&D::startsLocked>("starts_locked",
                                    {.help = "It is launched knowing its target, the enemy most nearly ahead. "
                                             "Otherwise it needs a find_tracer frame.",
                                     .source = "Doom's revenant"}),
            field<&D::engine>("engine", {.help = "mbf21 moves in two halves above 15 units a tic either way; vanilla "
                                                 "only in positive directions. The rounding differs.",
                                         .choices = {"mbf21", "vanilla"}}),
            field<&D::gameticOffset>("gametic_offset",
                                     {.unit = "tics",
                                      .range = {0, 1e9},
                                      .help = "The gametic at time 0. It shifts the tics on which tracer acts."}),
            field<&D::thing>("thing", {.range = {0, 1e9},
                                       .help = "The Thing that it replaces in a patch; 7 is the revenant's missile. At "
                                               "0 an export goes by its name, or adds one."}),
        });
    return kSchema;
}

} // namespace trichord
