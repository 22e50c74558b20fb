#pragma once

#include "core/base/result.h"

#include <stdexcept>

namespace trichord::test {

/// The value, or else the test fails with the error's text.
template <typename T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(describe(result.error()));
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// "file:line:column: error: message", or "no error".
template <typename T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : describe(result.error());
}

inline bool containsText(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace trichord::test

#define EXPECT_CONTAINS(text, part) EXPECT_PRED2(trichord::test::containsText, text, part)
