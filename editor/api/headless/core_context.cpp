#include "editor/api/headless/core_context.h"

#include "core/authoring/builders.h"
#include "core/check/finding.h"
#include "core/sim/guidance/guidance.h"
#include "importers/exchange/exchange_formats.h"

namespace trichord {

Registration CoreContext::addFormat(Format format) {
    return Registration([handle = m_formats.add(std::move(format))]() mutable { handle.reset(); });
}

Registration CoreContext::addExchangeFormat(ExchangeFormat format) {
    return m_exchangeFormats.add(std::move(format));
}

std::vector<ExchangeFormat> CoreContext::exchangeFormats() const {
    std::vector<ExchangeFormat> formats = builtInExchangeFormats();
    for (const auto& added : m_exchangeFormats.items()) {
        formats.push_back(*added);
    }
    return formats;
}

Registration CoreContext::addGuidanceLaw(std::string name, std::shared_ptr<const GuidanceLaw> law) {
    return m_laws.add({std::move(name), std::move(law)});
}

std::shared_ptr<const GuidanceRegistry> CoreContext::guidance() const {
    auto registry = std::make_shared<GuidanceRegistry>(*GuidanceRegistry::builtIn());
    for (const auto& law : m_laws.items()) {
        registry->add(law->first, law->second);
    }
    return registry;
}

Registration CoreContext::addBrushBuilder(BrushBuilder builder) {
    return m_builders.add(std::move(builder));
}

std::vector<BrushBuilder> CoreContext::brushBuilders() const {
    std::vector<BrushBuilder> builders = builtInBuilders();
    for (const auto& added : m_builders.items()) {
        std::erase_if(builders, [&](const BrushBuilder& earlier) { return earlier.name == added->name; });
        builders.push_back(*added);
    }
    return builders;
}

Registration CoreContext::addValidator(Validator validator) {
    return m_validators.add(std::move(validator));
}

std::vector<Validator> CoreContext::validators() const {
    std::vector<Validator> validators;
    for (const auto& added : m_validators.items()) {
        validators.push_back(*added);
    }
    return validators;
}

} // namespace trichord
