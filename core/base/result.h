#pragma once

#include "core/base/diagnostic.h"

#include <tl/expected.hpp>

#include <utility>

namespace trichord {

/// A value, or the one error that prevented it. Warnings travel separately, in `Diagnostics`.
template <typename T = void>
using Result = tl::expected<T, Diagnostic>;

[[nodiscard]] inline tl::unexpected<Diagnostic> fail(Diagnostic error) {
    return tl::unexpected<Diagnostic>(std::move(error));
}

[[nodiscard]] inline tl::unexpected<Diagnostic> fail(std::string message, Place place = {}) {
    return fail(Diagnostic{Severity::Error, std::move(message), std::move(place)});
}

} // namespace trichord
