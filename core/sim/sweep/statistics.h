#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace trichord {

/// A figure with its 95% confidence interval.
struct Estimate {
    double value = 0;
    /// Both absent for the mean of one sample.
    std::optional<double> low;
    std::optional<double> high;

    bool operator==(const Estimate&) const = default;
};

/// With Wilson's score interval. Nothing without trials.
[[nodiscard]] std::optional<Estimate> estimateRate(std::int64_t successes, std::int64_t trials);
/// With Student's t interval, cut off at 0, since it is for times and amounts. Nothing without samples.
[[nodiscard]] std::optional<Estimate> estimateMean(std::span<const double> samples);

} // namespace trichord
