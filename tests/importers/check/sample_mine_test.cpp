#include "core/compile/compile.h"
#include "core/compile/zones/zones.h"
#include "importers/check/map_check.h"
#include "importers/project/project_io.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

TEST(SampleMine, HasZonesLoopsAShaftDoorsAndRobotsAndNoFindings) {
    Diagnostics diagnostics;
    const Project project = must(openProject(sourceDir() / "samples/mine", FormatRegistry(), diagnostics));
    const auto level = std::make_shared<const CompiledLevel>(compileLevel(project.level, {.clipHulls = false}).value());
    EXPECT_EQ(level->verdict, Verdict::Sealed);
    for (const Finding& finding : checkMap(project, level).value_or(Findings(1))) {
        ADD_FAILURE() << describe(finding.diagnostic);
    }

    const Zones zones = findZones(*level);
    std::set<std::string> names;
    for (const Zone& zone : zones.all) {
        EXPECT_TRUE(!zone.name.empty() && names.insert(zone.name).second) << zone.name;
    }
    EXPECT_GE(names.size(), 8U);
    std::set<std::pair<int, int>> passages;
    for (const ZonePortal& portal : zones.portals) {
        passages.insert(std::minmax(portal.zones[0], portal.zones[1]));
    }
    std::set<int> reached{0};
    for (std::size_t round = 0; round < zones.all.size(); ++round) {
        for (const auto& [first, second] : passages) {
            if (reached.contains(first) || reached.contains(second)) {
                reached.insert({first, second});
            }
        }
    }
    EXPECT_EQ(reached.size(), zones.all.size());
    // Without a loop, there would be one passage fewer than zones.
    EXPECT_GE(passages.size(), zones.all.size());

    // The shaft is open for more than twice its width.
    const Vec3 foot{1792, 1728, -120};
    for (double height = 0; height <= 1200; height += 40) {
        EXPECT_EQ(zones.all.at(zones.at(*level, foot + Vec3(0, 0, height))).name, "shaft");
    }
    EXPECT_EQ(zones.at(*level, foot + Vec3(0, 300, 520)), -1);

    std::set<std::string, std::less<>> robots;
    int doors = 0;
    project.level.entities.forEach([&](EntityId, const Entity& entity) {
        doors += entity.classname() == "func_door" ? 1 : 0;
        if (entity.classname() == "robot") {
            robots.emplace(entity.get("robot"));
        }
    });
    EXPECT_GE(doors, 2);
    EXPECT_GE(robots.size(), 5U);
}

} // namespace
} // namespace trichord::test
