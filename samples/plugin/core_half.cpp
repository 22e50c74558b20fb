// The half without Qt, which the command line loads too.
#include "core/authoring/builders.h"
#include "core/check/finding.h"
#include "core/document/level_edits.h"
#include "core/model/brush_geometry.h"
#include "core/schema/describe.h"
#include "editor/api/headless/core_context.h"
#include "editor/api/headless/plugin.h"
#include "importers/exchange/exchange_format.h"
#include "intercept_law.h"

#include <fmt/format.h>

namespace surveyor {
namespace {

using namespace trichord;

/// The hull of each cloud of points becomes a brush.
Result<std::vector<PointCloud>> buildZiggurat(const Vec3& size, const ValueRecord& parameters) {
    const auto tiers = static_cast<double>(findMember(parameters, "tiers")->as<std::int64_t>());
    std::vector<PointCloud> clouds;
    for (int tier = 0; tier < tiers; ++tier) {
        const Vec3 inset = size * (tier / tiers / 2);
        PointCloud& corners = clouds.emplace_back();
        for (const double x : {inset.x, size.x - inset.x}) {
            for (const double y : {inset.y, size.y - inset.y}) {
                corners.emplace_back(x, y, size.z * tier / tiers);
                corners.emplace_back(x, y, size.z * (tier + 1) / tiers);
            }
        }
    }
    return clouds;
}

Findings checkTitle(const CheckInput& input) {
    const Level& level = input.project.level;
    const Entity* world = level.entities.find(level.worldspawn());
    if (world == nullptr || !world->get("message").empty()) {
        return {};
    }
    const auto nameAfterFile = [](Project& draft) {
        const std::string name = std::filesystem::path(draft.level.file).stem().string();
        return setProperty(draft.level, draft.level.worldspawn(), "message", name.empty() ? "Untitled" : name);
    };
    return {{.diagnostic = {Severity::Warning, "the level has no title; give worldspawn a message", {level.file}},
             .fix = Fix{"Add Title", nameAfterFile}}};
}

/// It returns the bytes, and Trichord writes them safely.
Result<PendingFiles> exportPlan(const LevelExport& source, const std::filesystem::path& path,
                                Diagnostics& diagnostics) {
    Box bounds;
    std::string shapes;
    source.project.level.brushes.forEach([&](BrushId, const Brush& brush) {
        for (const std::vector<Vec3>& polygon : brushPolygons(brush)) {
            shapes += "<polygon points=\"";
            for (const Vec3& corner : polygon) {
                bounds.add(corner);
                // SVG's Y runs down the page.
                shapes += fmt::format("{:g},{:g} ", corner.x, -corner.y);
            }
            shapes += "\"/>\n";
        }
    });
    if (shapes.empty()) {
        return fail("the level has no brushes to draw", {source.project.level.file});
    }
    diagnostics.push_back(
        {Severity::Info, "a floor plan leaves out heights, textures, entities and terrain", {path.string()}});
    const Vec3 size = bounds.max - bounds.min;
    return PendingFiles{{path, fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{:g} {:g} {:g} {:g}\" "
                                           "fill=\"none\" stroke=\"black\" stroke-width=\"2\">\n{}</svg>\n",
                                           bounds.min.x, -bounds.max.y, size.x, size.y, shapes)}};
}

class SurveyorCore : public CorePlugin {
public:
    Result<> startup(CoreContext& context) override {
        const Field tiers = looseField<std::int64_t>("tiers", {.range = {2, 32}, .help = "How many steps it has."}, 4);
        keep(context.addBrushBuilder({{"ziggurat", "A stepped pyramid.", {tiers}}, buildZiggurat}));
        keep(context.addValidator({"title", checkTitle}));
        keep(context.addExchangeFormat({.name = "Floor plan", .extensions = {".svg"}, .exportLevel = exportPlan}));
        keep(context.addGuidanceLaw("intercept", interceptLaw()));
        return {};
    }
};

} // namespace
} // namespace surveyor

TRICHORD_CORE_PLUGIN(surveyor::SurveyorCore)
