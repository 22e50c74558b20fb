// Times the simulation's rays beside Embree's single rays on one level. Each line is a kind of query, our nanoseconds,
// Embree's, and the share of answers that agree.
#include "core/compile/compile.h"
#include "core/compile/material.h"
#include "core/sim/collision/collision_level.h"
#include "core/sim/random.h"
#include "importers/map/map_reader.h"

#include <fmt/format.h>

#if TRICHORD_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

#include <ctime>

namespace trichord {
namespace {

constexpr std::size_t kRays = 100'000;
constexpr int kRounds = 9;

struct Segment {
    Vec3 from;
    Vec3 delta;
};

/// The drawn faces that stop shots, as quads in Embree's best tree.
class EmbreeScene {
public:
    explicit EmbreeScene(const CompiledLevel& level)
        : m_device(rtcNewDevice("threads=1")), m_scene(rtcNewScene(m_device)) {
        const std::vector<bool> solid = solidModels(level);
        for (std::size_t model = 0; model < level.models.size(); ++model) {
            for (const CompiledFace& face : level.models[model].faces.of(level.faces)) {
                if (solid[model] && !level.textureNames[level.surfaces[face.surface].texture].starts_with('*')) {
                    add(level, face, level.models[model].origin);
                }
            }
        }
        m_vertices.emplace_back(0); // Embree reads past the last one.
        RTCGeometry geometry = rtcNewGeometry(m_device, RTC_GEOMETRY_TYPE_QUAD);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, m_vertices.data(), 0,
                                   sizeof(glm::vec3), m_vertices.size() - 1);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, m_quads.data(), 0,
                                   sizeof(m_quads.front()), m_quads.size());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(m_scene, geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneBuildQuality(m_scene, RTC_BUILD_QUALITY_HIGH);
        rtcCommitScene(m_scene);
    }
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;
    ~EmbreeScene() {
        rtcReleaseScene(m_scene);
        rtcReleaseDevice(m_device);
    }

    /// The fraction that is clear; with `any`, just 0 or 1.
    [[nodiscard]] double trace(const Segment& segment, bool any) const {
        const glm::vec3 from(segment.from);
        const glm::vec3 delta(segment.delta);
        RTCRayHit query{};
        query.ray = {from.x, from.y, from.z, 0, delta.x, delta.y, delta.z, 0, 1, ~0U, 0, 0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if TRICHORD_EMBREE_MAJOR == 3
        RTCIntersectContext context{};
        rtcInitIntersectContext(&context);
        any ? rtcOccluded1(m_scene, &context, &query.ray) : rtcIntersect1(m_scene, &context, &query);
#else
        any ? rtcOccluded1(m_scene, &query.ray) : rtcIntersect1(m_scene, &query);
#endif
        return std::max(query.ray.tfar, 0.0F);
    }

private:
    void add(const CompiledLevel& level, const CompiledFace& face, const Vec3& origin) {
        const auto first = static_cast<std::uint32_t>(m_vertices.size());
        const std::span<const std::uint32_t> corners = face.corners.of(level.faceVertices);
        for (std::size_t at = 0; at < corners.size(); ++at) {
            // Corners on a line would only give Embree more quads.
            const Vec3& corner = level.vertices[corners[at]];
            const Vec3 in = corner - level.vertices[corners[(at + corners.size() - 1) % corners.size()]];
            const Vec3 out = level.vertices[corners[(at + 1) % corners.size()]] - corner;
            if (glm::length(glm::cross(in, out)) > 1e-4 * glm::length(in) * glm::length(out)) {
                m_vertices.emplace_back(corner + origin);
            }
        }
        const auto end = static_cast<std::uint32_t>(m_vertices.size());
        for (std::uint32_t at = first + 1; at + 1 < end; at += 2) {
            m_quads.push_back({first, at, at + 1, std::min(at + 2, end - 1)});
        }
    }

    RTCDevice m_device;
    RTCScene m_scene;
    std::vector<glm::vec3> m_vertices;
    std::vector<std::array<std::uint32_t, 4>> m_quads;
};

/// From open points: so long in any direction or, for a length of 0, to other open points.
std::vector<Segment> randomSegments(const CollisionLevel& level, double length) {
    Random random{1};
    const Box& bounds = level.compiled().models[0].bounds;
    const auto inCube = [&] { return Vec3{random.uniform(), random.uniform(), random.uniform()}; };
    const auto openPoint = [&] {
        for (;;) {
            if (const Vec3 point = bounds.min + bounds.size() * inCube(); level.isInside(point)) {
                return point;
            }
        }
    };
    std::vector<Segment> segments;
    while (segments.size() < kRays) {
        if (const Vec3 way = inCube() - 0.5; glm::length(way) < 0.5) {
            const Vec3 from = openPoint();
            segments.push_back({from, length > 0 ? glm::normalize(way) * length : openPoint() - from});
        }
    }
    return segments;
}

/// In this thread's processor time, which other programs disturb least.
template <typename Query>
double nanosecondsEach(const std::vector<Segment>& segments, std::vector<double>& answers, const Query& query) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
    };
    answers.resize(segments.size());
    const double start = now();
    std::ranges::transform(segments, answers.begin(), query);
    return (now() - start) / static_cast<double>(segments.size());
}

template <typename Ours, typename Theirs>
void compare(std::string_view name, const std::vector<Segment>& segments, const Ours& ours, const Theirs& theirs) {
    std::array<std::vector<double>, 2> answers;
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < kRounds; ++round) {
        times[0].push_back(nanosecondsEach(segments, answers[0], ours));
        times[1].push_back(nanosecondsEach(segments, answers[1], theirs));
    }
    double agreed = 0;
    for (std::size_t at = 0; at < segments.size(); ++at) {
        agreed += std::abs(answers[0][at] - answers[1][at]) * glm::length(segments[at].delta) < 0.1 ? 1 : 0;
    }
    std::ranges::for_each(times, std::ranges::sort);
    fmt::print("{}\t{:.0f}\t{:.0f}\t{:.4f}\n", name, times[0][kRounds / 2], times[1][kRounds / 2], agreed / kRays);
}

void timeRays(const CollisionLevel& level) {
    const EmbreeScene embree(level.compiled());
    const auto ray = [&](const Segment& each) {
        return level.ray(each.from, each.delta).value_or(Contact{1}).fraction;
    };
    const auto sight = [&](const Segment& each) {
        return level.lineIsClear(each.from, each.from + each.delta) ? 1.0 : 0;
    };
    const auto sweep = [&](const Segment& each) {
        return level.sweep(each.from, each.delta, 2, Mover::Shot).value_or(Contact{1}).fraction;
    };
    const auto nearest = [&](const Segment& each) { return embree.trace(each, false); };
    const auto any = [&](const Segment& each) { return embree.trace(each, true); };
    compare("First hit within 4,000 units", randomSegments(level, 4000), ray, nearest);
    compare("First hit within 64 units", randomSegments(level, 64), ray, nearest);
    compare("Sight between any two points", randomSegments(level, 0), sight, any);
    compare("Sight over 500 units", randomSegments(level, 500), sight, any);
    compare("A shot's sphere over 12 units, against a ray", randomSegments(level, 12), sweep, nearest);
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    Diagnostics diagnostics;
    const Result<Level> level = argc == 2 ? readMap(argv[1], diagnostics) : fail("usage: ray_bench MAP");
    auto compiled = level ? compileLevel(*level, {.clipHulls = false}) : std::nullopt;
    if (!compiled || compiled->verdict != Verdict::Sealed) {
        fmt::print(stderr, "{}\n", level ? "the level must be sealed" : describe(level.error()));
        return 1;
    }
    timeRays(CollisionLevel(std::make_shared<CompiledLevel>(std::move(*compiled))));
    return 0;
}
