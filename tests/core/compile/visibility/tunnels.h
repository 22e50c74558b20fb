#pragma once

#include "tests/support/levels.h"

namespace trichord::test {

/// Two halls side by side, 1,024 long, joined only at their far ends.
inline LevelMaker uBend() {
    LevelMaker maker({{"_background", "solid"}});
    maker.subtract({{0, 0, 0}, {1024, 256, 256}});
    maker.subtract({{0, 320, 0}, {1024, 576, 256}});
    maker.subtract({{1024, 192, 0}, {1152, 256, 128}});
    maker.subtract({{1152, 192, 0}, {1216, 384, 128}});
    maker.subtract({{1024, 320, 0}, {1152, 384, 128}});
    maker.point("info_player_start", {64, 128, 64});
    return maker;
}

inline const Vec3 kFirstHall{64, 128, 64};
inline const Vec3 kBend{1184, 288, 64};
inline const Vec3 kSecondHall{64, 448, 64};

/// Cubic rooms of 256 along x, 32 apart. Each wall between two has a window of 32 by 32 at that y and mid-height.
inline LevelMaker roomsWithWindows(const std::vector<double>& windows) {
    LevelMaker maker({{"_background", "solid"}});
    double x = 0;
    maker.subtract({{0, 0, 0}, {256, 256, 256}});
    for (const double y : windows) {
        x += 288;
        maker.subtract({{x - 32, y, 112}, {x, y + 32, 144}});
        maker.subtract({{x, 0, 0}, {x + 256, 256, 256}});
    }
    maker.point("info_player_start", {64, 64, 64});
    return maker;
}

inline Vec3 middleOfRoom(int room) {
    return {128 + 288 * room, 128, 128};
}

} // namespace trichord::test
