#pragma once

#include "editor/api/headless/registration.h"
#include "importers/registry/formats.h"

namespace trichord {

class GuidanceLaw;
class GuidanceRegistry;

/// Everything that the half of a plugin without Qt may extend. The editor and the command line each have one.
class CoreContext {
public:
    Registration addFormat(Format format);
    /// Projectiles choose it by naming it in their `guidance` field.
    Registration addGuidanceLaw(std::string name, std::shared_ptr<const GuidanceLaw> law);

    [[nodiscard]] const FormatRegistry& formats() const { return m_formats; }
    /// The built-in laws, and those registered at this moment.
    [[nodiscard]] std::shared_ptr<const GuidanceRegistry> guidance() const;

private:
    FormatRegistry m_formats;
    Registry<std::pair<std::string, std::shared_ptr<const GuidanceLaw>>> m_laws;
};

} // namespace trichord
