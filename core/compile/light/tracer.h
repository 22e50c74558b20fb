#pragma once

#include "core/base/result.h"
#include "core/compile/light/casters.h"

namespace trichord {

struct Ray {
    static constexpr std::uint32_t kClear = ~0U;

    Vec3f origin{0};
    /// In multiples of `direction`.
    float length = 1;
    Vec3f direction{0};
    /// What stopped it: a face, `CasterMesh::kNoFace`, or `kClear`.
    std::uint32_t hit = kClear;
};

/// Only a hint, for speed.
enum class Spread : std::uint8_t { Scattered, Parallel };

/// Traces rays in packets, so neighbours in a list should run alike. Safe to use from many threads.
class Tracer {
public:
    /// Loads the ray-tracing library, which may then overlap other work.
    [[nodiscard]] static Result<> prepare();

    /// `prepare` must have succeeded.
    explicit Tracer(Casters casters);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    /// Sets `hit` to `kClear` or to something else.
    void findBlocked(std::span<Ray> rays, const RayOwner& owner) const;
    /// Shortens each ray to the first thing that it meets.
    void findHits(std::span<Ray> rays, const RayOwner& owner, Spread spread = Spread::Scattered) const;

    [[nodiscard]] const Casters& casters() const { return m_casters; }

private:
    struct Scenes;

    Casters m_casters;
    std::unique_ptr<Scenes> m_scenes;
};

} // namespace trichord
