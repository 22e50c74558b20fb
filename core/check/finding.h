#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/document/selection.h"
#include "core/model/project.h"

#include <functional>

namespace trichord {

struct CompiledLevel;
class EntityDefinitions;

/// A remedy that needs no decision from the user.
struct Fix {
    /// A verb or two, for a button and the undo history.
    std::string label;
    /// Run it in `Document::edit`. The draft may be newer than the project that was checked.
    std::function<Result<>(Project& draft)> apply;
};

struct Finding {
    Diagnostic diagnostic;
    /// Any that are concerned besides the diagnostic's own brush or entity.
    Selection objects;
    /// Where it is, if no object says.
    std::optional<Vec3> point;
    /// A clear place to look at `point` from.
    std::optional<Vec3> viewpoint;
    std::optional<Fix> fix;
    /// The validator's name, which `checkMap` fills in.
    std::string check;
};

using Findings = std::vector<Finding>;

struct CheckInput {
    const Project& project;
    /// Never null. It may have no clip hulls.
    std::shared_ptr<const CompiledLevel> compiled;
    const EntityDefinitions& definitions;
    const Progress& progress;
};

/// One kind of check. It runs off the main thread, so it must use only its input.
struct Validator {
    std::string name;
    std::function<Findings(const CheckInput&)> run;
};

/// What the finding is about, of that which the level still has.
[[nodiscard]] Selection subjectsOf(const Finding& finding, const Level& level);

/// Applies each in turn, and fails only if all of them do.
[[nodiscard]] Fix combinedFix(std::string label, std::vector<Fix> fixes);

/// Keeps the first twenty, and folds the rest into one finding with all their objects and fixes. `plural` follows
/// their count, as in "brushes are off the grid".
[[nodiscard]] Findings foldExcess(Findings findings, std::string_view plural);

} // namespace trichord
