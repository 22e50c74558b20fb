#pragma once

#include "core/geometry/vec.h"
#include "core/sim/actor_id.h"
#include "core/sim/random.h"

#include <bit>
#include <concepts>
#include <optional>

namespace trichord {

/// Folds values into a world's state hash.
class StateHasher {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return m_state; }

private:
    template <std::integral Integer>
    void addOne(Integer value) {
        m_state = Random{m_state ^ static_cast<std::uint64_t>(value)}.next();
    }
    // Adding zero makes -0 and 0 alike.
    void addOne(double value) { addOne(std::bit_cast<std::uint64_t>(value + 0.0)); }
    void addOne(const Vec3& value) { add(value.x, value.y, value.z); }
    void addOne(ActorId id) { add(id.slot, id.generation); }
    template <typename T>
    void addOne(const std::optional<T>& value) {
        add(value.has_value(), value.value_or(T{}));
    }

    std::uint64_t m_state = 0;
};

} // namespace trichord
