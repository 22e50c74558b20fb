#include "editor/plugins/play/launcher_choice.h"

namespace trichord {

void chooseLauncher(Controls& controls, const Actor& ship, int index) {
    if (index < std::ssize(ship.arms.launchers) && index != controls.weapon) {
        controls.weapon = index;
        controls.mode = 0;
    }
}

void cycleLauncher(Controls& controls, const Actor& ship, int by) {
    if (const auto count = static_cast<int>(ship.arms.launchers.size()); count > 0) {
        chooseLauncher(controls, ship, ((static_cast<int>(controls.weapon) + by) % count + count) % count);
    }
}

void cycleMode(Controls& controls, const Actor& ship, const Tables& tables) {
    if (const auto index = static_cast<int>(controls.weapon); index >= 0 && index < std::ssize(ship.arms.launchers)) {
        const auto row = tables.find<LauncherRow>(ship.arms.launchers[index].name);
        const int next = static_cast<int>(controls.mode) + 1;
        controls.mode = row && next < std::ssize(row->modes) ? next : 0;
    }
}

} // namespace trichord
