#include "core/model/model_use.h"

#include "core/model/row_fields.h"

namespace trichord {

const Schema& PartColor::schema() {
    static const Schema kSchema =
        describeStruct<PartColor>("part colours", "Paints one part of a model.",
                                  {
                                      field<&PartColor::part>("part", {.help = "The name of a mesh or of a material."}),
                                      field<&PartColor::color>("color", colorInfo("Replaces the material's colour.")),
                                  });
    return kSchema;
}

const Schema& ModelUse::schema() {
    static const Schema kSchema = describeStruct<ModelUse>(
        "models", "A model file, and how to show it.",
        {
            field<&ModelUse::file>(
                "file",
                {.help =
                     "A file, relative to the project, or a name such as builtin:drone. Empty means the usual shape.",
                 .hint = FieldHint::Model}),
            field<&ModelUse::scale>(
                "scale",
                {.range = kAmount, .help = "Level units for each of the model's. 0 fits it to the row's size."}),
            field<&ModelUse::upAxis>("up_axis", {.help = "The file's axis that points up. auto goes by its format.",
                                                 .choices = {"auto", "x", "y", "z"}}),
            field<&ModelUse::yaw>(
                "yaw", {.unit = "degrees", .range = {-360, 360}, .help = "Turns it left until its nose is ahead."}),
            field<&ModelUse::parts>("parts", {.help = "Colours for single parts."}),
        });
    return kSchema;
}

} // namespace trichord
