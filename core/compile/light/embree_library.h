#pragma once

#include "core/base/result.h"

#if TRICHORD_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

namespace trichord {

/// Embree is opened on first use, so that commands which light nothing do not pay for loading it.
struct EmbreeLibrary {
    RTCDevice device = nullptr;

    decltype(&rtcGetDeviceError) getDeviceError = nullptr;
    decltype(&rtcNewScene) newScene = nullptr;
    decltype(&rtcSetSceneFlags) setSceneFlags = nullptr;
    decltype(&rtcCommitScene) commitScene = nullptr;
    decltype(&rtcReleaseScene) releaseScene = nullptr;
    decltype(&rtcNewGeometry) newGeometry = nullptr;
    decltype(&rtcSetSharedGeometryBuffer) setSharedGeometryBuffer = nullptr;
    decltype(&rtcSetGeometryUserData) setGeometryUserData = nullptr;
    decltype(&rtcSetGeometryIntersectFilterFunction) setIntersectFilter = nullptr;
    decltype(&rtcSetGeometryOccludedFilterFunction) setOccludedFilter = nullptr;
    decltype(&rtcCommitGeometry) commitGeometry = nullptr;
    decltype(&rtcAttachGeometryByID) attachGeometry = nullptr;
    decltype(&rtcReleaseGeometry) releaseGeometry = nullptr;
    decltype(&rtcIntersect8) intersect8 = nullptr;
    decltype(&rtcOccluded8) occluded8 = nullptr;
};

/// The same for the life of the process.
[[nodiscard]] const Result<EmbreeLibrary>& embreeLibrary();

} // namespace trichord
