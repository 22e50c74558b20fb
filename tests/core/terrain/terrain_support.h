#pragma once

#include "core/terrain/generate.h"
#include "core/terrain/terrain.h"

namespace trichord::test {

inline Landscape shapedLandscape(const LandscapeShape& shape, FunctionRef<double(int column, int row)> height) {
    Landscape landscape(shape);
    std::vector<float> heights;
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            heights.push_back(static_cast<float>(height(column, row)));
        }
    }
    landscape.setHeights(landscape.points(), heights);
    return landscape;
}

inline std::vector<float> allHeights(const Landscape& landscape) {
    return landscape.heights(landscape.points());
}

} // namespace trichord::test
