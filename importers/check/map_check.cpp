#include "importers/check/map_check.h"

#include "core/base/text.h"
#include "core/check/validators.h"
#include "core/compile/compile.h"
#include "core/compile/material.h"
#include "importers/fgd/fgd_reader.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/wad/texture_loader.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

Findings checkTextureFiles(const CheckInput& input) {
    const Level& level = input.project.level;
    Diagnostics diagnostics;
    const TextureSet textures = loadTextures(level, textureSearchOf(*input.project.settings), diagnostics);
    const auto isMissing = [&](const BrushFace& face) {
        const std::string name = lowercase(face.texture);
        return !textures.byName.contains(name) && isDrawnTexture(name) && name != "trigger";
    };
    Findings findings;
    for (const Diagnostic& diagnostic : diagnostics) {
        Finding& finding = findings.emplace_back(Finding{diagnostic});
        // One message lists all the missing textures.
        if (diagnostic.brush != 0) {
            level.brushes.forEach([&](BrushId id, const Brush& brush) {
                if (std::ranges::any_of(brush.faces, isMissing)) {
                    finding.objects.brushes.insert(id);
                }
            });
        }
    }
    return findings;
}

Findings runValidator(const Validator& validator, const CheckInput& input) {
    try {
        return validator.run(input);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        return {Finding{{Severity::Warning,
                         fmt::format("the check \"{}\" stopped: {}", validator.name, error.what()),
                         {input.project.level.file}}}};
    }
}

} // namespace

std::optional<Findings> checkMap(const Project& project, std::shared_ptr<const CompiledLevel> compiled,
                                 std::span<const Validator> more, const Progress& progress) {
    if (!compiled) {
        std::optional<CompiledLevel> fresh = compileLevel(project.level, {.clipHulls = false}, progress);
        if (!fresh) {
            return std::nullopt;
        }
        compiled = std::make_shared<const CompiledLevel>(std::move(*fresh));
    }
    Diagnostics unreadable;
    const EntityDefinitions definitions = loadEntityDefinitions(project, unreadable);
    const auto checkClasses = [&](const CheckInput& input) {
        Findings findings = checkClassNames(input);
        for (const Diagnostic& diagnostic : unreadable) {
            findings.push_back({diagnostic});
        }
        return findings;
    };
    std::vector<Validator> validators = {{"rows", checkEntityKeys},         {"textures", checkTextureFiles},
                                         {"compiler", checkCompilerReport}, {"brushes", checkBrushShapes},
                                         {"grid", checkGridNoise},          {"walls", checkEntitiesInWalls},
                                         {"targets", checkTargets},         {"classes", checkClasses},
                                         {"flight", checkFlyability},       {"landscapes", checkLandscapes}};
    validators.insert(validators.end(), more.begin(), more.end());

    Findings findings;
    try {
        for (const Validator& validator : validators) {
            for (Finding& finding : runValidator(validator, {project, compiled, definitions, progress})) {
                finding.check = validator.name;
                findings.push_back(std::move(finding));
            }
            progress.throwIfCancelled();
        }
    } catch (const Cancelled&) {
        return std::nullopt;
    }
    std::ranges::stable_partition(findings,
                                  [](const Finding& each) { return each.diagnostic.severity == Severity::Error; });
    return findings;
}

} // namespace trichord
