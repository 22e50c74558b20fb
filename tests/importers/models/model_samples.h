#pragma once

#include "core/base/files.h"
#include "importers/models/model_file.h"
#include "tests/support/files.h"

#include <sstream>

namespace trichord::test {

/// A TGA of one pixel.
inline std::string tgaPixel(int red, int green, int blue) {
    std::string bytes(18, '\0');
    bytes[2] = 2;
    bytes[12] = bytes[14] = 1;
    bytes[16] = 24;
    return bytes + static_cast<char>(blue) + static_cast<char>(green) + static_cast<char>(red);
}

/// Two squares that face along x: "Hull", of the material "Painted", above "Keel", of "Bare". Y is up.
inline std::string twoSquaresObj(const std::string& materials) {
    return "mtllib " + materials +
           "\nv 0 0 -1\nv 0 0 1\nv 0 1 1\nv 0 1 -1\nv 0 -1 1\nv 0 -1 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
           "o Hull\nusemtl Painted\nf 1/1 2/2 3/3 4/4\no Keel\nusemtl Bare\nf 1/1 2/2 5/3 6/4\n";
}

inline std::string twoSquaresMtl(const std::string& texture) {
    return "newmtl Painted\nKd 0.5 0.5 0.5\nmap_Kd " + texture + "\nnewmtl Bare\nKd 0 0 1\n";
}

struct ListedModel {
    std::filesystem::path file;
    std::size_t faces = 0;
    Box bounds;
};

/// The models in the shared folder, with what Assimp's own tool reported of them.
inline std::vector<ListedModel> listedModels() {
    const std::filesystem::path folder = sharedDir() / "data/models";
    std::istringstream lines(readFile(folder / "SOURCES.tsv").value());
    std::vector<ListedModel> models;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line);
        ListedModel model;
        std::string cell;
        for (int column = 0; column < 7 && std::getline(cells, cell, '\t'); ++column) {
            model.file = column == 0 ? folder / cell : model.file;
        }
        Box& box = model.bounds;
        if (cells >> model.faces >> box.min.x >> box.min.y >> box.min.z >> box.max.x >> box.max.y >> box.max.z) {
            models.push_back(model);
        }
    }
    return models;
}

} // namespace trichord::test
