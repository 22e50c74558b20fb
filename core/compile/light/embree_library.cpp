#include "core/compile/light/embree_library.h"

#include "core/platform/shared_library.h"

#include <filesystem>

namespace trichord {
namespace {

Result<EmbreeLibrary> load() {
    const std::filesystem::path builtWith = TRICHORD_EMBREE_LIBRARY;
    auto opened = SharedLibrary::open(builtWith, SharedLibrary::Binding::Lazy);
    if (!opened) {
        opened = SharedLibrary::open(builtWith.filename(), SharedLibrary::Binding::Lazy);
    }
    if (!opened) {
        return fail("cannot light the level without the Embree library: " + opened.error());
    }
    bool complete = true;
    const auto bind = [&]<typename Function>(Function& function, const char* name) {
        function = opened->function<Function>(name).value_or(nullptr);
        complete = complete && function != nullptr;
    };
    EmbreeLibrary library;
    decltype(&rtcNewDevice) newDevice = nullptr;
    bind(newDevice, "rtcNewDevice");
    bind(library.getDeviceError, "rtcGetDeviceError");
    bind(library.newScene, "rtcNewScene");
    bind(library.setSceneFlags, "rtcSetSceneFlags");
    bind(library.commitScene, "rtcCommitScene");
    bind(library.releaseScene, "rtcReleaseScene");
    bind(library.newGeometry, "rtcNewGeometry");
    bind(library.setSharedGeometryBuffer, "rtcSetSharedGeometryBuffer");
    bind(library.setGeometryUserData, "rtcSetGeometryUserData");
    bind(library.setIntersectFilter, "rtcSetGeometryIntersectFilterFunction");
    bind(library.setOccludedFilter, "rtcSetGeometryOccludedFilterFunction");
    bind(library.commitGeometry, "rtcCommitGeometry");
    bind(library.attachGeometry, "rtcAttachGeometryByID");
    bind(library.releaseGeometry, "rtcReleaseGeometry");
    bind(library.intersect8, "rtcIntersect8");
    bind(library.occluded8, "rtcOccluded8");
    // A thread count here would limit oneTBB for the whole process.
    library.device = complete ? newDevice("") : nullptr;
    if (library.device == nullptr) {
        return fail("cannot light the level: " + builtWith.filename().string() + " would not start");
    }
    return library;
}

} // namespace

const Result<EmbreeLibrary>& embreeLibrary() {
    static const Result<EmbreeLibrary> kLibrary = load();
    return kLibrary;
}

} // namespace trichord
