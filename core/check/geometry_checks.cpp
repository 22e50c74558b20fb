#include "core/authoring/brush_shape.h"
#include "core/authoring/objects.h"
#include "core/check/leak_exit.h"
#include "core/check/validators.h"
#include "core/compile/level_export.h"

#include <fmt/core.h>

#include <cmath>

namespace trichord {
namespace {

/// In level units. Below the first, every tool rounds alike. The second is ten times a float's error at the edge of
/// a Quake level, and below the finest fraction that designers use, 1/64.
constexpr double kLeastGridNoise = 1e-6;
constexpr double kMostGridNoise = 0.005;
constexpr double kHoleViewDistance = 128;

double offWhole(double value) {
    return std::abs(value - std::round(value));
}

/// Rounds all the numbers if all are nearly whole, and then notes one that was noise.
void roundIfNoisy(std::span<double* const> numbers, std::optional<double>& noise) {
    const double worst = **std::ranges::max_element(numbers, {}, [](const double* each) { return offWhole(*each); });
    if (offWhole(worst) > kLeastGridNoise && offWhole(worst) <= kMostGridNoise) {
        noise = noise.value_or(worst);
        for (double* number : numbers) {
            *number = std::round(*number) + 0.0;
        }
    }
}

/// Either all of a face's points are nearly whole, or it is nearly an axial plane at a whole number.
std::optional<double> removeGridNoise(std::vector<BrushFace>& faces) {
    std::optional<double> noise;
    for (BrushFace& face : faces) {
        auto& [a, b, c] = face.points;
        roundIfNoisy(std::array{&a.x, &a.y, &a.z, &b.x, &b.y, &b.z, &c.x, &c.y, &c.z}, noise);
        for (int axis = 0; axis < 3; ++axis) {
            if (std::round(a[axis]) == std::round(b[axis]) && std::round(a[axis]) == std::round(c[axis])) {
                roundIfNoisy(std::array{&a[axis], &b[axis], &c[axis]}, noise);
            }
        }
    }
    return noise;
}

Fix brushFix(std::string label, BrushId id, Result<Brush> (*mend)(Brush)) {
    return {std::move(label), [id, mend](Project& draft) -> Result<> {
                const Brush* brush = draft.level.brushes.find(id);
                if (brush == nullptr) {
                    return fail(kObjectGone);
                }
                return mend(*brush).map([&](Brush mended) { replaceFaces(draft.level, id, std::move(mended.faces)); });
            }};
}

Result<Brush> withoutGridNoise(Brush brush) {
    removeGridNoise(brush.faces);
    return tidyBrush(std::move(brush));
}

Fix deleteShapelessBrush(BrushId id) {
    return {"Delete", [id](Project& draft) -> Result<> {
                const Brush* brush = draft.level.brushes.find(id);
                if (brush == nullptr || !shapeOf(*brush).empty()) {
                    return fail("that brush has changed since it was checked");
                }
                eraseObjects(draft.level, {.brushes = {id}});
                return {};
            }};
}

Finding leakExitFinding(const Level& level, const CompiledLevel& compiled, double distance) {
    const Vec3 exit = pointAlongTrail(compiled.leakTrail, distance);
    return {.diagnostic = {Severity::Warning,
                           fmt::format("the leak leaves the level near ({})", formatVector(glm::round(exit) + 0.0)),
                           {level.file}},
            .point = exit,
            .viewpoint = pointAlongTrail(compiled.leakTrail, distance - kHoleViewDistance)};
}

void forEachExportedBrush(const CheckInput& input, FunctionRef<void(BrushId, const Brush&)> visit) {
    const Level& level = input.project.level;
    const Hierarchy hierarchy(level);
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        input.progress.throwIfCancelled();
        if (!hierarchy.inherits(brush.owner, kLayerOmitted)) {
            visit(id, brush);
        }
    });
}

} // namespace

Findings checkCompilerReport(const CheckInput& input) {
    const Level& level = input.project.level;
    Findings findings;
    for (const Diagnostic& diagnostic : input.compiled->diagnostics) {
        Finding& finding = findings.emplace_back(Finding{diagnostic});
        const Brush* brush = level.brushes.find(BrushId{diagnostic.brush});
        if (brush != nullptr && shapeOf(*brush).empty()) {
            finding.fix = deleteShapelessBrush(BrushId{diagnostic.brush});
        } else if (diagnostic.message.ends_with("move it into open space")) {
            finding.fix = fixOutOfWall(input, EntityId{diagnostic.entity});
        }
    }
    if (const double distance = leakExitDistance(*input.compiled).value_or(0); distance > 0) {
        findings.push_back(leakExitFinding(level, *input.compiled, distance));
    }
    return findings;
}

Findings checkBrushShapes(const CheckInput& input) {
    std::set<std::uint32_t> skipped;
    for (const Diagnostic& diagnostic : input.compiled->diagnostics) {
        if (diagnostic.message.starts_with("degenerate")) {
            skipped.insert(diagnostic.brush);
        }
    }
    Findings findings;
    forEachExportedBrush(input, [&](BrushId id, const Brush& brush) {
        const Result<> valid = skipped.contains(id.value) ? Result<>() : checkBrush(brush);
        if (valid) {
            return;
        }
        const bool mendable = tidyBrush(brush).has_value();
        Finding finding{aboutBrush(input.project.level, id, Severity::Warning,
                                   mendable ? "a face of this brush does not touch it; remove the face"
                                            : "this brush is a sliver or is not closed; reshape or delete it")};
        if (mendable) {
            finding.fix = brushFix("Remove Face", id, tidyBrush);
        }
        findings.push_back(std::move(finding));
    });
    return foldExcess(std::move(findings), "brushes are not valid");
}

Findings checkGridNoise(const CheckInput& input) {
    Findings findings;
    forEachExportedBrush(input, [&](BrushId id, const Brush& brush) {
        Brush snapped = brush;
        const std::optional<double> noise = removeGridNoise(snapped.faces);
        if (!noise) {
            return;
        }
        Finding finding{
            aboutBrush(input.project.level, id, Severity::Warning,
                       fmt::format("this brush is off the grid by a rounding error, as in {:.10g}; snap it", *noise))};
        if (tidyBrush(std::move(snapped))) {
            finding.fix = brushFix("Snap", id, withoutGridNoise);
        }
        findings.push_back(std::move(finding));
    });
    return foldExcess(std::move(findings), "brushes are off the grid by rounding errors");
}

} // namespace trichord
