#include "core/sim/guidance/guidance.h"

#include "core/base/text.h"
#include "core/sim/guidance/doom/doom_law.h"

#include <fmt/format.h>

namespace trichord {

std::shared_ptr<const GuidanceRegistry> GuidanceRegistry::builtIn() {
    static const auto kRegistry = [] {
        auto registry = std::make_shared<GuidanceRegistry>();
        registry->add("descent3", descent3Homing());
        registry->add("doom", doomSeeking());
        return registry;
    }();
    return kRegistry;
}

void GuidanceRegistry::add(std::string_view name, std::shared_ptr<const GuidanceLaw> law) {
    m_laws[lowercase(name)] = std::move(law);
}

const GuidanceLaw* GuidanceRegistry::find(std::string_view name) const {
    const auto found = m_laws.find(lowercase(name));
    return found != m_laws.end() ? found->second.get() : nullptr;
}

Result<> GuidanceRegistry::check(const ProjectileRow& row) const {
    if (row.guidance.empty() || equalsIgnoringCase(row.guidance, "none") || find(row.guidance) != nullptr) {
        return {};
    }
    std::string names = "none";
    for (const auto& entry : m_laws) {
        names += ", " + entry.first;
    }
    return fail(
        fmt::format(R"(projectiles, row "{}": guidance: no law "{}"; there are {})", row.name, row.guidance, names));
}

} // namespace trichord
