#include "editor/render/interim_light.h"

#include "core/geometry/box_index.h"
#include "core/geometry/polygon.h"

#include <glm/matrix.hpp>

#include <unordered_map>

namespace trichord {
namespace {

constexpr double kLuxelSize = FaceLightmap::kLuxelSize;
/// In level units: how far a new face looks for old ones.
constexpr double kReach = 64;
/// For a face with nothing near it.
constexpr Luxel kDim{48, 48, 48};

int areaOf(const FaceLightmap& lightmap) {
    return lightmap.size.x * lightmap.size.y;
}

/// Black if the face has no layer of that style.
Luxel luxelOf(const Lighting& lighting, const FaceLightmap& lightmap, std::uint8_t style, int index) {
    const auto layer = std::ranges::find(lightmap.styles, style) - lightmap.styles.begin();
    return layer < lightmap.layers() ? lighting.luxels[lightmap.offset + layer * areaOf(lightmap) + index] : Luxel{};
}

struct PlacedFace {
    Plane plane;
    const Surface* surface = nullptr;
    /// Of its model.
    Vec3 origin{0};
    /// In level space.
    Box bounds;
    /// Of all that decides where its luxels lie in its model.
    std::uint64_t key = 0;
};

std::vector<PlacedFace> placeFaces(const CompiledLevel& level) {
    std::vector<PlacedFace> placed(level.faces.size());
    for (const CompiledModel& model : level.models) {
        for (std::uint32_t index = model.faces.first; index < model.faces.first + model.faces.count; ++index) {
            const CompiledFace& face = level.faces[index];
            PlacedFace& place = placed[index] = {level.planeOf(face), &level.surfaces[face.surface], model.origin};
            for (const std::uint32_t corner : face.corners.of(level.faceVertices)) {
                place.bounds.add(level.vertices[corner] + model.origin);
            }
            const TextureMapping& mapping = place.surface->mapping;
            for (const Vec3& part : {place.plane.normal, place.bounds.min, place.bounds.max, mapping.uAxis,
                                     mapping.vAxis, Vec3(mapping.offset, model.entity.value)}) {
                place.key = hashVector(place.key, part);
            }
        }
    }
    return placed;
}

FaceLightmap layOut(const CompiledLevel& level, const CompiledFace& face) {
    Box luxels;
    for (const std::uint32_t corner : face.corners.of(level.faceVertices)) {
        luxels.add(Vec3(level.surfaces[face.surface].mapping.texel(level.vertices[corner]) / kLuxelSize, 0));
    }
    const glm::ivec2 first(glm::floor(luxels.min));
    return {first, glm::ivec2(glm::ceil(luxels.max)) - first + 1};
}

class Carrier {
public:
    Carrier(const CompiledLevel& from, const Lighting& lighting) : m_old(placeFaces(from)), m_lighting(lighting) {
        for (std::uint32_t face = 0; face < m_old.size(); ++face) {
            m_byKey.emplace(m_old[face].key, face);
        }
    }

    Lighting carryTo(const CompiledLevel& level) {
        m_result = {.stylesOff = m_lighting.stylesOff};
        const std::vector<PlacedFace> faces = placeFaces(level);
        for (std::size_t index = 0; index < faces.size(); ++index) {
            const auto same = m_byKey.find(faces[index].key);
            if (faces[index].surface->unlit) {
                m_result.faces.emplace_back();
            } else if (same != m_byKey.end() && !m_old[same->second].surface->unlit) {
                copy(m_lighting.faces[same->second]);
            } else {
                resample(faces[index], layOut(level, level.faces[index]));
            }
        }
        return std::move(m_result);
    }

private:
    void begin(FaceLightmap lightmap) {
        lightmap.offset = static_cast<std::uint32_t>(m_result.luxels.size());
        m_result.faces.push_back(lightmap);
    }

    void copy(const FaceLightmap& lightmap) {
        begin(lightmap);
        const auto luxels = std::span(m_lighting.luxels).subspan(lightmap.offset, lightmap.layers() * areaOf(lightmap));
        m_result.luxels.insert(m_result.luxels.end(), luxels.begin(), luxels.end());
    }

    void resample(const PlacedFace& face, FaceLightmap lightmap) {
        const std::vector<std::uint32_t> near = facesNear(face);
        lightmap.styles[0] = 0;
        if (!near.empty()) {
            lightmap.styles = m_lighting.faces[nearest(near, face.bounds.centre(), face.plane.normal)].styles;
            lightmap.styles[0] = lightmap.layers() > 0 ? lightmap.styles[0] : 0;
        }
        begin(lightmap);
        m_result.luxels.resize(m_result.luxels.size() + lightmap.layers() * areaOf(lightmap), kDim);
        const TextureMapping& mapping = face.surface->mapping;
        const glm::dmat3 toPoint =
            glm::inverse(glm::transpose(glm::dmat3(mapping.uAxis, mapping.vAxis, face.plane.normal)));
        for (int index = 0; index < areaOf(lightmap) && !near.empty(); ++index) {
            const Vec2 luxel(lightmap.first + glm::ivec2(index % lightmap.size.x, index / lightmap.size.x));
            const Vec3 point = toPoint * Vec3(luxel * kLuxelSize - mapping.offset, face.plane.distance) + face.origin;
            const std::uint32_t source = nearest(near, point, face.plane.normal);
            const FaceLightmap& old = m_lighting.faces[source];
            const Vec2 texel = m_old[source].surface->mapping.texel(point - m_old[source].origin);
            const glm::ivec2 at =
                glm::clamp(glm::ivec2(glm::round(texel / kLuxelSize)) - old.first, glm::ivec2(0), old.size - 1);
            for (int layer = 0; layer < lightmap.layers(); ++layer) {
                m_result.luxels[m_result.faces.back().offset + layer * areaOf(lightmap) + index] =
                    luxelOf(m_lighting, old, lightmap.styles[layer], at.y * old.size.x + at.x);
            }
        }
    }

    /// The few that suit it best.
    std::vector<std::uint32_t> facesNear(const PlacedFace& face) {
        constexpr std::size_t kMost = 12;
        if (!m_index) {
            std::vector<Box> boxes;
            std::ranges::transform(m_old, std::back_inserter(boxes), &PlacedFace::bounds);
            m_index.emplace(boxes);
        }
        std::vector<std::pair<double, std::uint32_t>> ranked;
        m_index->forEachOverlapping(face.bounds.grown(kReach), [&](std::uint32_t old) {
            if (!m_old[old].surface->unlit) {
                ranked.emplace_back(remoteness(old, face.bounds, face.plane.normal), old);
            }
        });
        std::ranges::sort(ranked);
        std::vector<std::uint32_t> near;
        for (const auto& [rank, old] : std::span(ranked).first(std::min(ranked.size(), kMost))) {
            near.push_back(old);
        }
        return near;
    }

    /// The distance, and more for a face that looks another way.
    [[nodiscard]] double remoteness(std::uint32_t old, const Box& place, const Vec3& normal) const {
        const Box& bounds = m_old[old].bounds;
        const Vec3 gap = glm::max(glm::max(bounds.min - place.max, place.min - bounds.max), 0.0);
        return glm::length(gap) + 2 * kReach * (1 - glm::dot(normal, m_old[old].plane.normal));
    }

    [[nodiscard]] std::uint32_t nearest(std::span<const std::uint32_t> faces, const Vec3& point,
                                        const Vec3& normal) const {
        std::pair<double, std::uint32_t> best(std::numeric_limits<double>::infinity(), faces.front());
        for (const std::uint32_t face : faces) {
            best = std::min(best, {remoteness(face, {point, point}, normal), face});
        }
        return best.second;
    }

    std::vector<PlacedFace> m_old;
    const Lighting& m_lighting;
    std::unordered_map<std::uint64_t, std::uint32_t> m_byKey;
    std::optional<BoxIndex> m_index;
    Lighting m_result;
};

} // namespace

Lighting carryLighting(const CompiledLevel& from, const Lighting& lighting, const CompiledLevel& to) {
    return lighting.fullBright ? Lighting{.fullBright = true} : Carrier(from, lighting).carryTo(to);
}

Lighting refineDraft(Lighting draft, const Lighting& earlierDraft, const Lighting& earlierFinished) {
    if (draft.fullBright || earlierDraft.fullBright || earlierFinished.fullBright) {
        return draft;
    }
    Lighting refined{.stylesOff = draft.stylesOff};
    for (std::size_t face = 0; face < draft.faces.size(); ++face) {
        const FaceLightmap& now = draft.faces[face];
        const FaceLightmap& before = earlierDraft.faces[face];
        const FaceLightmap& finished = earlierFinished.faces[face];
        const bool aligned = now.size == before.size && now.size == finished.size;
        FaceLightmap& result = refined.faces.emplace_back(now);
        result.offset = static_cast<std::uint32_t>(refined.luxels.size());
        // A face that only bounce reaches has no layer in a draft.
        if (aligned && now.layers() == 0) {
            result.styles = finished.styles;
        }
        for (const std::uint8_t style : std::span(result.styles).first(result.layers())) {
            for (int index = 0; index < areaOf(now); ++index) {
                Luxel& luxel = refined.luxels.emplace_back(luxelOf(draft, now, style, index));
                const Luxel less = aligned ? luxelOf(earlierDraft, before, style, index) : Luxel{};
                const Luxel more = aligned ? luxelOf(earlierFinished, finished, style, index) : Luxel{};
                for (std::size_t part = 0; part < luxel.size(); ++part) {
                    luxel[part] = static_cast<std::uint8_t>(std::clamp(luxel[part] + more[part] - less[part], 0, 255));
                }
            }
        }
    }
    return refined;
}

} // namespace trichord
