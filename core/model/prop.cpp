#include "core/model/prop.h"

#include "core/base/text.h"
#include "core/model/row_fields.h"

namespace trichord {
namespace {

/// From "body=1 0 0; glow=0 1 0". What is no colour is left out.
std::vector<PartColor> partColorsIn(std::string_view text) {
    std::vector<PartColor> parts;
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find(';'));
        text.remove_prefix(std::min(text.size(), item.size() + 1));
        const std::size_t equals = item.rfind('=');
        if (const auto color = parseField(*PartColor::schema().find("color"), item.substr(equals + 1));
            color && equals != std::string_view::npos) {
            parts.push_back({std::string(trimmed(item.substr(0, equals))), color->as<Vec3>()});
        }
    }
    return parts;
}

} // namespace

EntityClass propClass(const Field& origin, const Field& angle) {
    const Schema& use = ModelUse::schema();
    const Prop plain;
    return {
        {std::string(Prop::kClassname),
         "A model that is drawn, and stops nothing.",
         {
             origin,
             angle,
             looseField<std::string>("model", *use.find("file")),
             looseField<double>("size",
                                {.unit = "level units",
                                 .range = {0.01, 1e5},
                                 .help = "The radius that a model with no scale is fitted to."},
                                plain.size),
             looseField<double>("scale", *use.find("scale")),
             looseField<UpAxis>("up_axis", *use.find("up_axis")),
             looseField<Vec3>("color", colorInfo("For a built-in model."), plain.color),
             looseField<std::string>("parts", {.help = "Colours for single parts, such as: body=1 0 0; glow=0 1 0"}),
         }},
        {Vec3(-16), Vec3(16)},
        plain.color};
}

std::optional<Prop> propOf(const Entity& entity) {
    if (!equalsIgnoringCase(entity.classname(), Prop::kClassname)) {
        return std::nullopt;
    }
    const auto value = [&](std::string_view key) {
        const Field& field = *findEntityClass(Prop::kClassname)->find(key);
        return entityValue(entity, field).value_or(field.defaultValue);
    };
    Prop prop{.model = {.file = std::string(entity.get("model")),
                        .scale = value("scale").as<double>(),
                        .parts = partColorsIn(entity.get("parts"))},
              .size = value("size").as<double>(),
              .color = value("color").as<Vec3>()};
    static_cast<void>(setField(ModelUse::schema(), &prop.model, "up_axis", value("up_axis")));
    return prop;
}

} // namespace trichord
