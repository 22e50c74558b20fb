#pragma once

#include "core/sim/expect/expectation.h"
#include "core/sim/world.h"

namespace trichord {

/// Follows one run and judges a scenario's expectations. It is a value.
class ExpectationChecker {
public:
    ExpectationChecker() = default;
    ExpectationChecker(std::vector<Expectation> expectations, Nanoseconds end);

    /// Call it before the first step and after each, with all the events so far.
    void observe(const World& world, std::span<const Event> events);
    /// One for each expectation. Events after the scenario's end do not count.
    [[nodiscard]] std::vector<ExpectationResult> results(std::span<const Event> events) const;

private:
    std::vector<Expectation> m_expectations;
    /// For those about state, once their time has come.
    std::vector<std::optional<ExpectationResult>> m_judged;
    Nanoseconds m_end = 0;
    Nanoseconds m_lastSeen = 0;
};

/// An error for each failure: what was expected, and what happened instead.
[[nodiscard]] Diagnostics describeFailures(std::span<const Expectation> expectations,
                                           std::span<const ExpectationResult> results);

} // namespace trichord
