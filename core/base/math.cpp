#include "core/base/math.h"

#include <algorithm>
#include <cmath>

namespace trichord::math {
namespace {

/// For 0 <= x <= 1. Halving the angle twice brings it where the series converges quickly.
double atanOfFraction(double x) {
    for (int halving = 0; halving < 2; ++halving) {
        x /= 1 + std::sqrt(1 + x * x);
    }
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power - x * x * sum;
    }
    return 4 * x * sum;
}

} // namespace

SinCos sinCosTurns(double turns) {
    const double fraction = turns - std::floor(turns + 0.5);
    const double quarters = std::floor(fraction * 4 + 0.5);
    const double x = (fraction - quarters / 4) * (2 * kPi);
    double sine = 1;
    double cosine = 1;
    for (int power = 16; power > 0; power -= 2) {
        sine = 1 - sine * (x * x / (power * (power + 1)));
        cosine = 1 - cosine * (x * x / (power * (power - 1)));
    }
    sine *= x;
    if (quarters == 0) {
        return {sine, cosine};
    }
    if (quarters == 1) {
        return {cosine, 0 - sine};
    }
    return quarters == -1 ? SinCos{-cosine, sine} : SinCos{0 - sine, -cosine};
}

double exp(double x) {
    // ln 2 in two parts; the first has enough trailing zeros for its multiples to be exact.
    constexpr double kLn2High = 0x1.62e42feep-1;
    constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
    x = std::clamp(x, -800.0, 800.0);
    const double doublings = std::floor(x * std::numbers::log2e + 0.5);
    const double rest = x - doublings * kLn2High - doublings * kLn2Low;
    double sum = 1;
    for (int power = 13; power > 0; --power) {
        sum = 1 + sum * (rest / power);
    }
    return std::ldexp(sum, static_cast<int>(doublings));
}

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) {
        return 0;
    }
    const double acute = up <= across ? atanOfFraction(up / across) : kPi / 2 - atanOfFraction(across / up);
    return std::copysign(x < 0 ? kPi - acute : acute, y);
}

double acos(double cosine) {
    cosine = std::clamp(cosine, -1.0, 1.0);
    return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

} // namespace trichord::math
