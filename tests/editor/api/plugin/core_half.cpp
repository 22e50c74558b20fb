#include "core/sim/guidance/guidance.h"
#include "editor/api/headless/core_context.h"
#include "editor/api/headless/plugin.h"

using namespace trichord;

namespace {

/// Reads any `.stub` file as a level that has only a worldspawn, and gives Descent's homing a second name.
class SampleCore : public CorePlugin {
public:
    Result<> startup(CoreContext& context) override {
        keep(context.addFormat({.name = "Stub level",
                                .extensions = {".stub"},
                                .readLevel = [](const std::filesystem::path& path, Diagnostics&) -> Result<Level> {
                                    Level level{.file = path.string()};
                                    level.add(Entity{{{"classname", "worldspawn"}}});
                                    return level;
                                }}));
        keep(context.addGuidanceLaw("sample", descent3Homing()));
        return {};
    }
};

} // namespace

TRICHORD_CORE_PLUGIN(SampleCore)
