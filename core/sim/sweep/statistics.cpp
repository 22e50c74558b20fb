#include "core/sim/sweep/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace trichord {
namespace {

/// The normal distribution's 97.5th percentile.
constexpr double kNormal95 = 1.959963984540054;

/// The same for Student's t: tabled for few degrees of freedom, then by Fisher's series, which is good to 0.0001.
double student95(std::size_t freedom) {
    constexpr std::array kFew{12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060,
                              2.2622,  2.2281, 2.2010, 2.1788, 2.1604, 2.1448, 2.1314};
    if (freedom <= kFew.size()) {
        return kFew[freedom - 1];
    }
    const auto n = static_cast<double>(freedom);
    const double z2 = kNormal95 * kNormal95;
    return kNormal95 * (1 + (z2 + 1) / (4 * n) + ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
                        (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n));
}

} // namespace

std::optional<Estimate> estimateRate(std::int64_t successes, std::int64_t trials) {
    if (trials <= 0) {
        return std::nullopt;
    }
    const auto n = static_cast<double>(trials);
    const double rate = static_cast<double>(successes) / n;
    const double pull = kNormal95 * kNormal95 / n;
    const double centre = (rate + pull / 2) / (1 + pull);
    const double half = kNormal95 * std::sqrt((rate * (1 - rate) + pull / 4) / n) / (1 + pull);
    return Estimate{rate, successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half};
}

std::optional<Estimate> estimateMean(std::span<const double> samples) {
    if (samples.empty()) {
        return std::nullopt;
    }
    const auto n = static_cast<double>(samples.size());
    double sum = 0;
    for (const double sample : samples) {
        sum += sample;
    }
    const double mean = sum / n;
    if (samples.size() == 1) {
        return Estimate{mean};
    }
    double squares = 0;
    for (const double sample : samples) {
        squares += (sample - mean) * (sample - mean);
    }
    const double half = student95(samples.size() - 1) * std::sqrt(squares / (n - 1) / n);
    return Estimate{mean, std::max(mean - half, 0.0), mean + half};
}

} // namespace trichord
