#include "core/model/robot_row.h"

#include "core/model/loadout_fields.h"

namespace trichord {

const Schema& RobotRow::schema() {
    static const Schema kSchema = describeArmedRow<RobotRow>(
        kTable, "Targets that stand in a level.",
        {
            nameField(),
            field<&RobotRow::hitPoints>("hit_points",
                                        {.unit = "shields", .range = kAmount, .help = "Damage that destroys it."}),
            field<&RobotRow::size>("size", {.unit = "units", .range = kRadius, .help = "Radius."}),
            field<&RobotRow::color>("color", colorInfo("Colour of the body.")),
        });
    return kSchema;
}

} // namespace trichord
