#include "core/compile/light/key_reader.h"

#include "core/base/math.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace trichord {
namespace {

std::string_view bare(std::string_view key) {
    return key.substr(key.starts_with('_') ? 1 : 0);
}

bool isUnsupported(std::string_view key) {
    static constexpr auto kKeys = std::to_array<std::string_view>({
        "_addmin",
        "_autominlight",
        "_autominlight_target",
        "_bleed",
        "_bouncelightsubdivision",
        "_choplight",
        "_cone",
        "_dirt_off_radius",
        "_dirt_on_radius",
        "_dirtmode",
        "_light_alpha",
        "_light_twosided",
        "_lightmap_scale",
        "_litwater",
        "_lmscale",
        "_minlightMottle",
        "_minlight_mottle",
        "_project_fov",
        "_project_mangle",
        "_project_texture",
        "_sky_surface",
        "_splitturb",
        "_sun_surface",
        "_surflight_atten",
        "_surflight_color",
        "_surflight_rescale",
        "_surflight_style",
        "_surflight_targetname",
        "_surflightskyscale",
        "_surflightsubdivision",
        "_switchableshadow",
        "_switchableshadow_target",
        "_world_units_per_luxel",
    });
    return key.starts_with('_') && std::ranges::find(kKeys, key) != kKeys.end();
}

} // namespace

const Property* KeyReader::find(Names names) const {
    const Property* found = nullptr;
    for (const Property& property : m_entity.properties) {
        for (const std::string_view name : names) {
            if (bare(property.key) == bare(name) && !trimmed(property.value).empty()) {
                found = &property;
            }
        }
    }
    return found;
}

std::string_view KeyReader::text(Names names) const {
    const Property* property = find(names);
    return property != nullptr ? trimmed(property->value) : std::string_view();
}

std::vector<double> KeyReader::numbers(Names names, std::size_t least, std::size_t most) const {
    const Property* property = find(names);
    if (property == nullptr) {
        return {};
    }
    std::vector<double> values;
    std::string_view rest = trimmed(property->value);
    while (!rest.empty()) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        const std::optional<double> value = parseNumber(word);
        if (!value) {
            break;
        }
        // Keeps sums of light finite in single precision.
        values.push_back(std::clamp(*value, -1e9, 1e9));
        rest = trimmed(rest.substr(word.size()));
    }
    if (!rest.empty() || values.size() < least || values.size() > most) {
        warn(fmt::format("{} is \"{}\", which is not {}; lighting ignores it", property->key, property->value,
                         least == 1 ? "a number" : "three numbers"));
        return {};
    }
    return values;
}

float KeyReader::number(Names names, float absent, float low, float high) const {
    const std::vector<double> values = numbers(names, 1, 1);
    return values.empty() ? absent : std::clamp(static_cast<float>(values.front()), low, high);
}

int KeyReader::whole(Names names, int absent) const {
    const std::vector<double> values = numbers(names, 1, 1);
    return values.empty() ? absent : static_cast<int>(values.front());
}

bool KeyReader::overrides(Names names, bool otherwise) const {
    const int value = whole(names);
    return value == 0 ? otherwise : value > 0;
}

std::optional<Colour> KeyReader::colour(Names names) const {
    // Some editors add an alpha.
    const std::vector<double> values = numbers(names, 3, 4);
    if (!values.empty()) {
        if (const double most = std::max({values[0], values[1], values[2]}); most > 1 && most < 4) {
            warn(fmt::format("the colour \"{}\" passes 1, so it is read as 0 to 255 and is nearly black", text(names)));
        }
    }
    return values.empty() ? std::nullopt : std::optional(tintOf(values));
}

std::optional<Vec3> KeyReader::direction(Names names) const {
    const std::vector<double> angles = numbers(names, 2, 3);
    if (angles.empty()) {
        return std::nullopt;
    }
    const math::SinCos yaw = math::sinCosDegrees(angles[0]);
    const math::SinCos pitch = math::sinCosDegrees(angles[1]);
    return Vec3(yaw.cos * pitch.cos, yaw.sin * pitch.cos, pitch.sin);
}

void KeyReader::warn(std::string message) const {
    m_diagnostics.push_back({Severity::Warning, std::move(message), {.line = m_entity.source.line}, m_id.value});
}

Colour tintOf(std::span<const double> numbers) {
    const Colour colour = glm::max(Colour(numbers[0], numbers[1], numbers[2]), 0.0F);
    return brightest(colour) > 1 ? colour / 255.0F : colour;
}

void mergeRepeats(Diagnostics& diagnostics) {
    std::map<std::string, int> counts;
    Diagnostics firsts;
    for (Diagnostic& diagnostic : diagnostics) {
        if (counts[diagnostic.message]++ == 0) {
            firsts.push_back(std::move(diagnostic));
        }
    }
    for (Diagnostic& diagnostic : firsts) {
        if (const int count = counts[diagnostic.message]; count > 1) {
            diagnostic.message += fmt::format(" (and on {} more)", count - 1);
        }
    }
    diagnostics = std::move(firsts);
}

void reportUnsupportedKeys(const CompiledLevel& level, Diagnostics& diagnostics) {
    std::set<std::string_view> reported;
    const auto check = [&](EntityId id, const Entity& entity) {
        for (const Property& property : entity.properties) {
            if (isUnsupported(property.key) && reported.insert(property.key).second) {
                KeyReader(entity, id, diagnostics)
                    .warn(fmt::format("the lighting key {} is not implemented and has no effect", property.key));
            }
        }
    };
    for (const auto& [id, entity] : level.entities) {
        check(id, entity);
    }
    for (const Entity& keys : level.brushKeys) {
        check({}, keys);
    }
}

} // namespace trichord
