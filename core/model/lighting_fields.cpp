#include "core/model/lighting_fields.h"

#include "core/schema/describe.h"

namespace trichord {
namespace {

constexpr const char* kManual = "ericw-tools";

Field number(const char* name, const char* help, double value = 0, const char* unit = "") {
    return looseField<double>(name, {.unit = unit, .help = help, .source = kManual}, value);
}

Field whole(const char* name, const char* help, std::int64_t value = 0) {
    return looseField<std::int64_t>(name, {.help = help, .source = kManual}, value);
}

Field text(const char* name, const char* help) {
    return looseField<std::string>(name, {.help = help, .source = kManual});
}

Field colour(const char* name, const char* help) {
    return looseField<Vec3>(name, {.range = {0, 255}, .help = help, .source = kManual, .hint = FieldHint::Color},
                            Vec3(1));
}

} // namespace

std::vector<Field> lightFields() {
    return {
        looseField<double>("light", {.help = "Brightness.", .source = "Quake"}, 300),
        colour("_color", "Colour, from 0 to 1 or 0 to 255."),
        number("wait", "Above 1 it fades sooner, and below 1 it reaches further.", 1),
        looseField<std::int64_t>("delay", {.help = "How it fades.",
                                           .source = kManual,
                                           .choices = {"0: Linear", "1: Inverse", "2: Inverse square", "3: None",
                                                       "4: Local minimum", "5: Soft inverse square"}}),
        number("_falloff", "Where a linear light ends, whatever its brightness.", 0, "level units"),
        whole("style", "The game's flicker pattern; 0 is steady."),
        text("targetname", "A name lets the game switch it."),
        text("target", "Makes a spotlight that points at the entity of this name."),
        text("mangle", "Makes a spotlight with this yaw, pitch and roll. 0 -90 0 points down."),
        number("angle", "The width of a spotlight's cone.", 40, "degrees"),
        number("_softangle", "The width of the cone's fully lit middle; 0 for a hard edge.", 0, "degrees"),
        number("_anglescale", "How much slanting light is dimmed, from 0 to 1.", 0.5),
        number("_deviance", "The light's radius, which softens its shadows.", 0, "level units"),
        whole("_samples", "How many lights fill that radius.", 16),
        text("_surface", "Copies this light over every face with this texture."),
        number("_surface_offset", "How far the copies stand off their faces.", 2, "level units"),
        whole("_surface_spotlight", "1 makes each copy a spotlight that points away from its face."),
        whole("_sun", "1 makes this a sun, aimed like a spotlight."),
        whole("_dirt", "1 dims it in corners and -1 does not; 0 follows the level."),
        number("_bouncescale", "Scales the part of its light that bounces.", 1),
    };
}

std::vector<Field> worldLightingFields() {
    return {
        number("_sunlight", "Brightness of the sun, which shines in through sky faces."),
        colour("_sunlight_color", "The sun's colour."),
        looseField<Vec3>("_sunlight_mangle",
                         {.unit = "degrees", .help = "Yaw, pitch and roll of the sun's rays.", .source = kManual},
                         Vec3(0, -90, 0)),
        number("_sunlight_penumbra", "Softens the sun's shadows.", 0, "degrees"),
        number("_sunlight2", "Brightness of the sky above the horizon."),
        colour("_sunlight2_color", "Its colour."),
        number("_sunlight3", "Brightness of the sky below the horizon."),
        colour("_sunlight3_color", "Its colour."),
        number("_minlight", "No face is darker than this."),
        colour("_minlight_color", "Its colour."),
        whole("_dirt", "1 darkens corners."),
        number("_dirtdepth", "How far from a wall dirt reaches.", 128, "level units"),
        number("_dirtscale", "How dark dirt is.", 1),
        number("_dirtgain", "Below 1 spreads dirt out, and above 1 tightens it.", 1),
        whole("_bounce", "How many times light bounces at full quality."),
        looseField<std::int64_t>("_final_bounce", {.help = "How many times it bounces at final quality."}, 1),
        number("_bouncescale", "Scales bounced light.", 1),
        number("_bouncecolorscale", "From 0 to 1: how much textures colour bounced light."),
        number("_range", "Scales the brightness of every light.", 0.5),
        number("_dist", "Scales how fast every light fades.", 1),
        number("_gamma", "Above 1 lifts the dark parts of lightmaps.", 1),
    };
}

std::vector<Field> brushLightingFields() {
    return {
        whole("_phong", "1 shades neighbouring faces as one curve."),
        number("_phong_angle", "Does the same for faces that differ by no more than this.", 0, "degrees"),
        whole("_shadow", "1 makes a model cast shadows; -1 stops a group or detail from casting them."),
        number("_minlight", "None of its faces is darker than this."),
    };
}

} // namespace trichord
