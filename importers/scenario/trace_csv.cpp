#include "importers/scenario/trace_csv.h"

#include "core/base/text.h"
#include "importers/scenario/escaping.h"

namespace trichord {

std::string formatTrace(const Recording& recording) {
    std::string text = "time,actor,x,y,z,vx,vy,vz\n";
    for (const auto& [time, track, position, velocity] : recording.samples()) {
        text += formatNumber(toSeconds(time)) + ',' + escapedForCsv(recording.tracks()[track].name);
        for (const double number : {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z}) {
            // Rounded to a billionth, since rounding noise would print as a long run of zeros.
            text += ',' + formatNumber(std::round(number * 1e9) / 1e9 + 0.0);
        }
        text += '\n';
    }
    return text;
}

} // namespace trichord
