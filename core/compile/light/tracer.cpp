#include "core/compile/light/tracer.h"

#include "core/compile/light/embree_library.h"

namespace trichord {
namespace {

constexpr std::size_t kPacket = 8;
constexpr unsigned kPlain = 0;
constexpr unsigned kRuled = 1;

/// Embree hands `context` to the filter, which finds the rest behind it.
struct Query {
#if TRICHORD_EMBREE_MAJOR == 3
    RTCIntersectContext context{};
#else
    RTCRayQueryContext context{};
#endif
    RayOwner owner;

    explicit Query(const RayOwner& rayOwner) : owner(rayOwner) {
#if TRICHORD_EMBREE_MAJOR == 3
        rtcInitIntersectContext(&context);
#else
        rtcInitRayQueryContext(&context);
#endif
    }

    void occluded(const EmbreeLibrary& embree, const int* valid, RTCScene scene, RTCRay8& rays) {
#if TRICHORD_EMBREE_MAJOR == 3
        embree.occluded8(valid, scene, &context, &rays);
#else
        RTCOccludedArguments arguments;
        rtcInitOccludedArguments(&arguments);
        arguments.context = &context;
        embree.occluded8(valid, scene, &rays, &arguments);
#endif
    }

    void intersect(const EmbreeLibrary& embree, const int* valid, RTCScene scene, RTCRayHit8& rays, Spread spread) {
#if TRICHORD_EMBREE_MAJOR == 3
        context.flags =
            spread == Spread::Parallel ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_NONE;
        embree.intersect8(valid, scene, &context, &rays);
#else
        RTCIntersectArguments arguments;
        rtcInitIntersectArguments(&arguments);
        arguments.flags = spread == Spread::Parallel ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_NONE;
        arguments.context = &context;
        embree.intersect8(valid, scene, &rays, &arguments);
#endif
    }
};

void applyRules(const RTCFilterFunctionNArguments* arguments) {
    const auto& mesh = *static_cast<const CasterMesh*>(arguments->geometryUserPtr);
    const RayOwner& owner = reinterpret_cast<const Query*>(arguments->context)->owner;
    RTCRayN* rays = arguments->ray;
    const unsigned count = arguments->N;
    for (unsigned lane = 0; lane < count; ++lane) {
        if (arguments->valid[lane] == 0) {
            continue;
        }
        const Vec3f origin(RTCRayN_org_x(rays, count, lane), RTCRayN_org_y(rays, count, lane),
                           RTCRayN_org_z(rays, count, lane));
        const Vec3f direction(RTCRayN_dir_x(rays, count, lane), RTCRayN_dir_y(rays, count, lane),
                              RTCRayN_dir_z(rays, count, lane));
        const ShadowRule& rule = mesh.rules[RTCHitN_primID(arguments->hit, count, lane)];
        if (!rule.stops(owner, origin + direction * RTCRayN_tfar(rays, count, lane))) {
            arguments->valid[lane] = 0;
        }
    }
}

void attach(const EmbreeLibrary& embree, RTCScene scene, CasterMesh& mesh, unsigned id) {
    if (mesh.quads.empty()) {
        return;
    }
    RTCGeometry geometry = embree.newGeometry(embree.device, RTC_GEOMETRY_TYPE_QUAD);
    embree.setSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.vertices.data(), 0,
                                   sizeof(Vec3f), mesh.vertices.size() - 1);
    embree.setSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, mesh.quads.data(), 0,
                                   sizeof(mesh.quads.front()), mesh.quads.size());
    if (!mesh.rules.empty()) {
        embree.setGeometryUserData(geometry, &mesh);
        embree.setIntersectFilter(geometry, applyRules);
        embree.setOccludedFilter(geometry, applyRules);
    }
    embree.commitGeometry(geometry);
    embree.attachGeometry(scene, geometry, id);
    embree.releaseGeometry(geometry);
}

struct Packet {
    RTCRayHit8 lanes{};
    alignas(32) std::array<int, kPacket> valid{};

    void load(std::span<const Ray> rays) {
        for (std::size_t lane = 0; lane < kPacket; ++lane) {
            const Ray& ray = rays[std::min(lane, rays.size() - 1)];
            valid[lane] = lane < rays.size() ? -1 : 0;
            lanes.ray.org_x[lane] = ray.origin.x;
            lanes.ray.org_y[lane] = ray.origin.y;
            lanes.ray.org_z[lane] = ray.origin.z;
            lanes.ray.dir_x[lane] = ray.direction.x;
            lanes.ray.dir_y[lane] = ray.direction.y;
            lanes.ray.dir_z[lane] = ray.direction.z;
            lanes.ray.tfar[lane] = ray.length;
            lanes.ray.mask[lane] = ~0U;
            lanes.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
        }
    }
};

} // namespace

struct Tracer::Scenes {
    using Handle = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

    const EmbreeLibrary& embree = *embreeLibrary();
    Handle all{embree.newScene(embree.device), embree.releaseScene};
    /// For rays that are not on channel 1.
    Handle ruled{embree.newScene(embree.device), embree.releaseScene};

    [[nodiscard]] RTCScene of(const RayOwner& owner) const { return ((owner.channels & 1) != 0 ? all : ruled).get(); }
};

Result<> Tracer::prepare() {
    return embreeLibrary().map([](const EmbreeLibrary&) {});
}

Tracer::Tracer(Casters casters) : m_casters(std::move(casters)), m_scenes(std::make_unique<Scenes>()) {
    const EmbreeLibrary& embree = m_scenes->embree;
    // Embree reads a little past the last vertex.
    m_casters.plain.vertices.emplace_back(0);
    m_casters.ruled.vertices.emplace_back(0);
    attach(embree, m_scenes->all.get(), m_casters.plain, kPlain);
    for (RTCScene scene : {m_scenes->all.get(), m_scenes->ruled.get()}) {
        attach(embree, scene, m_casters.ruled, kRuled);
        embree.setSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
        embree.commitScene(scene);
    }
    if (embree.getDeviceError(embree.device) == RTC_ERROR_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
}

Tracer::~Tracer() = default;

void Tracer::findBlocked(std::span<Ray> rays, const RayOwner& owner) const {
    Query query(owner);
    Packet packet;
    for (std::size_t first = 0; first < rays.size(); first += kPacket) {
        const std::span<Ray> part = rays.subspan(first, std::min(kPacket, rays.size() - first));
        packet.load(part);
        query.occluded(m_scenes->embree, packet.valid.data(), m_scenes->of(owner), packet.lanes.ray);
        for (std::size_t lane = 0; lane < part.size(); ++lane) {
            part[lane].hit = packet.lanes.ray.tfar[lane] < 0 ? CasterMesh::kNoFace : Ray::kClear;
        }
    }
}

void Tracer::findHits(std::span<Ray> rays, const RayOwner& owner, Spread spread) const {
    Query query(owner);
    Packet packet;
    for (std::size_t first = 0; first < rays.size(); first += kPacket) {
        const std::span<Ray> part = rays.subspan(first, std::min(kPacket, rays.size() - first));
        packet.load(part);
        query.intersect(m_scenes->embree, packet.valid.data(), m_scenes->of(owner), packet.lanes, spread);
        for (std::size_t lane = 0; lane < part.size(); ++lane) {
            const unsigned mesh = packet.lanes.hit.geomID[lane];
            part[lane].length = packet.lanes.ray.tfar[lane];
            part[lane].hit =
                mesh == RTC_INVALID_GEOMETRY_ID
                    ? Ray::kClear
                    : (mesh == kPlain ? m_casters.plain : m_casters.ruled).faces[packet.lanes.hit.primID[lane]];
        }
    }
}

} // namespace trichord
