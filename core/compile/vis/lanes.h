#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

// Eight floats at a time. This header and those built on it are compiled once for each instruction set, each time in
// a namespace of its own. Every operation is exactly rounded, so all of them give the same bits.
#ifdef TRICHORD_LANES_AVX2
#define TRICHORD_LANES avx2
#else
#define TRICHORD_LANES baseline
#endif

namespace trichord::TRICHORD_LANES {

using LaneValues = std::array<float, 8>;
using LaneOrder = std::array<std::uint8_t, 8>;

#ifdef TRICHORD_LANES_AVX2

struct Lanes {
    __m256 all;
};

inline Lanes lanesOf(float value) {
    return {_mm256_set1_ps(value)};
}
inline Lanes lanesOf(const LaneValues& values) {
    return {_mm256_loadu_ps(values.data())};
}
inline void store(Lanes lanes, LaneValues& values) {
    _mm256_storeu_ps(values.data(), lanes.all);
}
inline Lanes operator+(Lanes a, Lanes b) {
    return {a.all + b.all};
}
inline Lanes operator-(Lanes a, Lanes b) {
    return {a.all - b.all};
}
inline Lanes operator*(Lanes a, Lanes b) {
    return {a.all * b.all};
}
inline Lanes operator/(Lanes a, Lanes b) {
    return {a.all / b.all};
}
inline Lanes lesser(Lanes a, Lanes b) {
    return {_mm256_min_ps(a.all, b.all)};
}
inline Lanes greater(Lanes a, Lanes b) {
    return {_mm256_max_ps(a.all, b.all)};
}
inline Lanes squareRoot(Lanes a) {
    return {_mm256_sqrt_ps(a.all)};
}
inline unsigned whereLess(Lanes a, Lanes b) {
    return _mm256_movemask_ps(_mm256_cmp_ps(a.all, b.all, _CMP_LT_OQ));
}
inline Lanes reordered(Lanes a, const LaneOrder& order) {
    return {_mm256_permutevar8x32_ps(a.all, _mm256_cvtepu8_epi32(_mm_loadu_si64(order.data())))};
}
inline Lanes withFirst(Lanes a, float value) {
    return {_mm256_blend_ps(a.all, _mm256_set1_ps(value), 1)};
}

#else

struct Lanes {
    using Half = float __attribute__((vector_size(16)));
    Half low;
    Half high;
};

inline Lanes lanesOf(float value) {
    return {Lanes::Half{value, value, value, value}, Lanes::Half{value, value, value, value}};
}
inline Lanes lanesOf(const LaneValues& values) {
    Lanes lanes{};
    std::memcpy(&lanes, values.data(), sizeof lanes);
    return lanes;
}
inline void store(Lanes lanes, LaneValues& values) {
    std::memcpy(values.data(), &lanes, sizeof lanes);
}
inline Lanes operator+(Lanes a, Lanes b) {
    return {a.low + b.low, a.high + b.high};
}
inline Lanes operator-(Lanes a, Lanes b) {
    return {a.low - b.low, a.high - b.high};
}
inline Lanes operator*(Lanes a, Lanes b) {
    return {a.low * b.low, a.high * b.high};
}
inline Lanes operator/(Lanes a, Lanes b) {
    return {a.low / b.low, a.high / b.high};
}
/// Gives `b` where either is not a number, as `greater` does.
inline Lanes lesser(Lanes a, Lanes b) {
    return {a.low < b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}
inline Lanes greater(Lanes a, Lanes b) {
    return {a.low > b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}
inline Lanes squareRoot(Lanes a) {
    for (int lane = 0; lane < 4; ++lane) {
        a.low[lane] = std::sqrt(a.low[lane]);
        a.high[lane] = std::sqrt(a.high[lane]);
    }
    return a;
}
/// A bit for each lane.
inline unsigned whereLess(Lanes a, Lanes b) {
    using Bits = int __attribute__((vector_size(16)));
    const Bits bits = ((a.low < b.low) & Bits{1, 2, 4, 8}) | ((a.high < b.high) & Bits{16, 32, 64, 128});
    return bits[0] | bits[1] | bits[2] | bits[3];
}
inline Lanes reordered(Lanes a, const LaneOrder& order) {
    LaneValues from;
    store(a, from);
    return {Lanes::Half{from[order[0]], from[order[1]], from[order[2]], from[order[3]]},
            Lanes::Half{from[order[4]], from[order[5]], from[order[6]], from[order[7]]}};
}
inline Lanes withFirst(Lanes a, float value) {
    a.low[0] = value;
    return a;
}

#endif

/// Eight points or directions.
struct Lanes3 {
    Lanes x;
    Lanes y;
    Lanes z;
};

inline Lanes3 lanesOf(const std::array<float, 3>& vector) {
    return {lanesOf(vector[0]), lanesOf(vector[1]), lanesOf(vector[2])};
}
inline Lanes3 lanesOf(const std::array<LaneValues, 3>& axes) {
    return {lanesOf(axes[0]), lanesOf(axes[1]), lanesOf(axes[2])};
}
inline void store(const Lanes3& lanes, std::array<LaneValues, 3>& axes) {
    store(lanes.x, axes[0]);
    store(lanes.y, axes[1]);
    store(lanes.z, axes[2]);
}
/// One lane of the values, in all eight.
inline Lanes3 spread(const std::array<LaneValues, 3>& axes, unsigned lane) {
    return {lanesOf(axes[0][lane]), lanesOf(axes[1][lane]), lanesOf(axes[2][lane])};
}
inline Lanes3 operator+(const Lanes3& a, const Lanes3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Lanes3 operator-(const Lanes3& a, const Lanes3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Lanes3 operator*(const Lanes3& a, Lanes b) {
    return {a.x * b, a.y * b, a.z * b};
}
inline Lanes dot(const Lanes3& a, const Lanes3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Lanes3 cross(const Lanes3& a, const Lanes3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Lanes3 reordered(const Lanes3& a, const LaneOrder& order) {
    return {reordered(a.x, order), reordered(a.y, order), reordered(a.z, order)};
}

} // namespace trichord::TRICHORD_LANES
