#pragma once

#include "editor/api/headless/registration.h"
#include "importers/registry/formats.h"

namespace trichord {

struct BrushBuilder;
struct ExchangeFormat;
struct Validator;
class GuidanceLaw;
class GuidanceRegistry;

/// Everything that the half of a plugin without Qt may extend. The editor and the command line each have one.
class CoreContext {
public:
    Registration addFormat(Format format);
    /// For importing, exporting and `trichord convert`. See importers/exchange/exchange_format.h.
    Registration addExchangeFormat(ExchangeFormat format);
    /// Projectiles choose it by naming it in their `guidance` field.
    Registration addGuidanceLaw(std::string name, std::shared_ptr<const GuidanceLaw> law);
    /// A builder with the name of an earlier one takes its place.
    Registration addBrushBuilder(BrushBuilder builder);
    /// Map Check runs it after the built-in ones, in the editor and in `trichord check`.
    Registration addValidator(Validator validator);

    [[nodiscard]] const FormatRegistry& formats() const { return m_formats; }
    /// The built-in ones, and those registered at this moment.
    [[nodiscard]] std::vector<ExchangeFormat> exchangeFormats() const;
    /// The built-in laws, and those registered at this moment.
    [[nodiscard]] std::shared_ptr<const GuidanceRegistry> guidance() const;
    /// The built-in builders, and those registered at this moment.
    [[nodiscard]] std::vector<BrushBuilder> brushBuilders() const;
    /// Those registered at this moment.
    [[nodiscard]] std::vector<Validator> validators() const;

private:
    FormatRegistry m_formats;
    Registry<std::pair<std::string, std::shared_ptr<const GuidanceLaw>>> m_laws;
    Registry<BrushBuilder> m_builders;
    Registry<Validator> m_validators;
    Registry<ExchangeFormat> m_exchangeFormats;
};

} // namespace trichord
