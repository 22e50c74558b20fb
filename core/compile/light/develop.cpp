#include "core/compile/light/develop.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr std::size_t kMostStyles = 4;
/// In lightmap steps. An animated layer costs the engine time, so one that cannot be seen is left out.
constexpr int kFaintestStyled = 2;
/// Dropping a style fainter than this is not worth a warning.
constexpr int kNoticeable = 8;

/// What a run of faces yields.
struct Sheet {
    std::vector<Luxel> luxels;
    bool coloured = false;
    /// Faces that lost a style.
    std::vector<std::uint32_t> crowded;
};

class Developer {
public:
    Developer(const LightScene& scene, const LightSources& sources, const SampleSet& set, const Exposure& exposure)
        : m_scene(scene), m_world(scene.world), m_sources(sources), m_set(set), m_exposure(exposure) {}

    FaceLightmap develop(std::uint32_t face, Sheet& sheet) {
        const LuxelGrid& grid = m_set.grids[face];
        FaceLightmap lightmap{grid.first, grid.size};
        lightmap.offset = static_cast<std::uint32_t>(sheet.luxels.size());
        if (grid.luxels.count == 0) {
            return lightmap;
        }
        m_face = face;
        const bool exposed = chooseSamples(grid);
        const Layers* standIn = exposed ? nullptr : &m_exposure.models[m_scene.faces[face].model];
        m_prints.clear();
        m_luxels.clear();
        for (const std::uint8_t style : stylesPresent(standIn)) {
            expose(style, standIn);
            print(style);
        }
        keepStrongest(sheet);
        for (std::size_t layer = 0; layer < m_prints.size(); ++layer) {
            lightmap.styles[layer] = m_prints[layer].style;
            const auto luxels = std::span(m_luxels).subspan(m_prints[layer].first, grid.luxels.count);
            sheet.luxels.insert(sheet.luxels.end(), luxels.begin(), luxels.end());
            sheet.coloured = sheet.coloured || std::ranges::any_of(luxels, [](const Luxel& luxel) {
                                 return luxel[0] != luxel[1] || luxel[0] != luxel[2];
                             });
        }
        return lightmap;
    }

private:
    /// A finished layer, in `m_luxels`.
    struct Print {
        std::uint8_t style = 0;
        std::size_t first = 0;
        int peak = 0;
        std::int64_t total = 0;
    };

    /// Gives each luxel a sample: its own, or else its nearest neighbour's. False if all are buried.
    bool chooseSamples(const LuxelGrid& grid) {
        const auto own = grid.luxels.of(m_set.sampleOf);
        m_samples.assign(own.begin(), own.end());
        m_wanting.clear();
        for (std::size_t luxel = 0; luxel < own.size(); ++luxel) {
            if (own[luxel] == SampleSet::kNone || m_exposure.buried[own[luxel]] != 0) {
                m_samples[luxel] = SampleSet::kNone;
                m_wanting.emplace_back(static_cast<int>(luxel), SampleSet::kNone);
            }
        }
        if (m_wanting.size() == own.size()) {
            return false;
        }
        while (!m_wanting.empty()) {
            for (auto& [luxel, sample] : m_wanting) {
                sample = neighbourOf(luxel, grid.size);
            }
            for (const auto& [luxel, sample] : m_wanting) {
                m_samples[luxel] = sample;
            }
            std::erase_if(m_wanting, [](const auto& entry) { return entry.second != SampleSet::kNone; });
        }
        return true;
    }

    /// The darkest, since a luxel inside a wall may have a lit room on its other side.
    [[nodiscard]] std::uint32_t neighbourOf(int luxel, const glm::ivec2& size) const {
        const auto amountAt = [&](std::uint32_t sample) {
            const std::uint32_t batch = m_set.batchOf[sample];
            return m_exposure.batches[batch].amountAt(sample - m_set.batches[batch].samples.first);
        };
        const int x = luxel % size.x;
        std::uint32_t best = SampleSet::kNone;
        for (const int other :
             {x > 0 ? luxel - 1 : -1, x + 1 < size.x ? luxel + 1 : -1, luxel - size.x, luxel + size.x}) {
            const std::uint32_t sample = other >= 0 && other < size.x * size.y ? m_samples[other] : SampleSet::kNone;
            if (sample != SampleSet::kNone && (best == SampleSet::kNone || amountAt(sample) < amountAt(best))) {
                best = sample;
            }
        }
        return best;
    }

    std::span<const std::uint8_t> stylesPresent(const Layers* standIn) {
        m_styles = {0};
        const auto note = [&](std::uint8_t style) {
            if (std::ranges::find(m_styles, style) == m_styles.end()) {
                m_styles.push_back(style);
            }
        };
        const Layers* previous = nullptr;
        for (const std::uint32_t sample : m_samples) {
            const Layers* layers = standIn != nullptr ? standIn : &m_exposure.batches[m_set.batchOf[sample]];
            if (std::exchange(previous, layers) != layers) {
                std::ranges::for_each(layers->all(), note, &Layers::Layer::style);
            }
        }
        if (const auto glow = m_sources.glows.find(m_face); glow != m_sources.glows.end()) {
            note(glow->second.style);
        }
        std::ranges::sort(m_styles);
        return m_styles;
    }

    [[nodiscard]] Colour minimumLight() const {
        const BrushTraits& traits = m_scene.traitsOf(m_face);
        for (const std::string& name : traits.minLightExcluded) {
            if (equalsIgnoringCase(name, m_scene.level.textureNames[m_scene.surfaceOf(m_face).texture])) {
                return Colour(0);
            }
        }
        return traits.minLight > m_world.minLight ? traits.minLightTint * traits.minLight
                                                  : m_world.minLightTint * m_world.minLight;
    }

    /// Fills `m_light` with all the light of one style.
    void expose(std::uint8_t style, const Layers* standIn) {
        const Colour minimum = style == 0 ? minimumLight() : Colour(0);
        const auto glow = m_sources.glows.find(m_face);
        const Colour glowing =
            glow != m_sources.glows.end() && glow->second.style == style ? glow->second.light : Colour(0);
        const bool dirty = standIn == nullptr && minimum != Colour(0) && m_world.minLightDirt.scale > 0;
        const Layers* previous = nullptr;
        std::span<const Colour> added;
        std::span<const Colour> floor;
        std::span<const Colour> taken;
        m_light.clear();
        for (const std::uint32_t sample : m_samples) {
            const std::uint32_t batch = standIn != nullptr ? 0 : m_set.batchOf[sample];
            const Layers* layers = standIn != nullptr ? standIn : &m_exposure.batches[batch];
            const std::uint32_t lane = standIn != nullptr ? 0 : sample - m_set.batches[batch].samples.first;
            if (std::exchange(previous, layers) != layers) {
                added = layers->find(style, Blend::Add);
                floor = layers->find(style, Blend::Floor);
                taken = layers->find(style, Blend::Subtract);
            }
            Colour light =
                glm::max(glowing, dirty ? minimum * m_world.minLightDirt.at(m_exposure.occlusion[sample]) : minimum);
            light = added.empty() ? light : glm::max(light, added[lane]);
            light = floor.empty() ? light : glm::max(light, floor[lane]);
            m_light.push_back(taken.empty() ? light : glm::max(light - taken[lane], 0.0F));
        }
    }

    void print(std::uint8_t style) {
        const BrushTraits& traits = m_scene.traitsOf(m_face);
        // In lightmap steps at the usual range, which makes it twice as much light.
        const float most = 2 * (traits.maxLight > 0 ? traits.maxLight : m_world.maxLight);
        Print made{style, m_luxels.size()};
        for (Colour light : m_light) {
            if (most > 0 && brightest(light) > most) {
                light *= most / brightest(light);
            }
            if (traits.saturation != 1) {
                light = glm::mix(Colour(brightest(light)), light, traits.saturation);
            }
            light *= m_world.range;
            for (int channel = 0; channel < 3 && m_world.gamma != 1; ++channel) {
                light[channel] = 255 * std::min(std::pow(light[channel] / 255, 1 / m_world.gamma), 1e9F);
            }
            // Scaled as a whole, so that bright light keeps its hue.
            const float peak = brightest(light);
            const glm::ivec3 bytes((peak > 255 ? light * (255 / peak) : light) + 0.5F);
            m_luxels.push_back({static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y),
                                static_cast<std::uint8_t>(bytes.z)});
            made.peak = std::max({made.peak, bytes.x, bytes.y, bytes.z});
            made.total += bytes.x + bytes.y + bytes.z;
        }
        if (made.peak >= (style == 0 ? 1 : kFaintestStyled)) {
            m_prints.push_back(made);
        }
    }

    void keepStrongest(Sheet& sheet) {
        bool noticeable = false;
        while (m_prints.size() > kMostStyles) {
            // The first is steady light, if the face has any.
            const auto first = m_prints.begin() + (m_prints.front().style == 0 ? 1 : 0);
            const auto weakest = std::ranges::min_element(first, m_prints.end(), {}, &Print::total);
            noticeable = noticeable || weakest->peak >= kNoticeable;
            m_prints.erase(weakest);
        }
        if (noticeable) {
            sheet.crowded.push_back(m_face);
        }
    }

    const LightScene& m_scene;
    const WorldSettings& m_world;
    const LightSources& m_sources;
    const SampleSet& m_set;
    const Exposure& m_exposure;
    std::uint32_t m_face = 0;
    std::vector<std::uint32_t> m_samples;
    std::vector<std::pair<int, std::uint32_t>> m_wanting;
    std::vector<std::uint8_t> m_styles;
    std::vector<Colour> m_light;
    std::vector<Luxel> m_luxels;
    std::vector<Print> m_prints;
};

} // namespace

void developLightmaps(const LightScene& scene, const LightSources& sources, const SampleSet& set,
                      const Exposure& exposure, const Progress& progress, Lighting& lighting) {
    constexpr std::size_t kGrain = 256;
    std::vector<Sheet> sheets(scene.faces.size() / kGrain + 1);
    parallelRuns(scene.faces.size(), kGrain, [&](std::size_t begin, std::size_t end) {
        progress.throwIfCancelled();
        Developer developer(scene, sources, set, exposure);
        for (auto face = static_cast<std::uint32_t>(begin); face < end; ++face) {
            lighting.faces[face] = developer.develop(face, sheets[begin / kGrain]);
        }
    });
    std::vector<std::uint32_t> crowded;
    lighting.luxels.reserve(set.sampleOf.size());
    for (std::size_t run = 0; run < sheets.size(); ++run) {
        for (std::size_t face = run * kGrain; face < std::min((run + 1) * kGrain, scene.faces.size()); ++face) {
            lighting.faces[face].offset += static_cast<std::uint32_t>(lighting.luxels.size());
        }
        lighting.luxels.insert(lighting.luxels.end(), sheets[run].luxels.begin(), sheets[run].luxels.end());
        lighting.coloured = lighting.coloured || sheets[run].coloured;
        crowded.insert(crowded.end(), sheets[run].crowded.begin(), sheets[run].crowded.end());
    }
    if (lighting.luxels.empty()) {
        // Engines draw a level that has no luxels at all at full brightness.
        lighting.luxels.emplace_back();
    }
    if (!crowded.empty()) {
        lighting.diagnostics.push_back(
            {.severity = Severity::Warning,
             .message = fmt::format("more than four light styles reach {} face{}, the first near ({}); the faintest "
                                    "were left out",
                                    crowded.size(), crowded.size() == 1 ? "" : "s",
                                    formatVector(glm::round(Vec3(scene.faces[crowded.front()].centre)))),
             .brush = scene.level.faces[crowded.front()].brush.value});
    }
}

} // namespace trichord
