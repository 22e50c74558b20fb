#pragma once

#include "core/compile/light/emitter.h"

namespace trichord {

/// The light at a list of points, kept apart by style and by how it blends.
class Layers {
public:
    struct Layer {
        std::uint8_t style = 0;
        Blend blend = Blend::Add;
        std::vector<Colour> light;
    };

    explicit Layers(std::size_t points = 0) : m_points(points) {}

    /// Empty if there is none.
    [[nodiscard]] std::span<const Colour> find(std::uint8_t style, Blend blend) const {
        for (const Layer& layer : m_layers) {
            if (layer.style == style && layer.blend == blend) {
                return layer.light;
            }
        }
        return {};
    }

    /// Starts a black one if need be. It stays valid as others are started.
    [[nodiscard]] std::span<Colour> at(std::uint8_t style, Blend blend) {
        for (Layer& layer : m_layers) {
            if (layer.style == style && layer.blend == blend) {
                return layer.light;
            }
        }
        return m_layers.emplace_back(Layer{style, blend, std::vector<Colour>(m_points, Colour(0))}).light;
    }

    /// Of all that is drawn, whatever its sign.
    [[nodiscard]] float amountAt(std::size_t point) const {
        float amount = 0;
        for (const Layer& layer : m_layers) {
            amount += layer.blend != Blend::BounceOnly ? brightest(layer.light[point]) : 0;
        }
        return amount;
    }

    [[nodiscard]] std::span<const Layer> all() const { return m_layers; }

private:
    std::size_t m_points;
    std::vector<Layer> m_layers;
};

/// What has been measured at a `SampleSet`.
struct Exposure {
    /// For each batch.
    std::vector<Layers> batches;
    /// For each sample, from 0 in the open to 1. Empty if nothing uses dirt.
    std::vector<float> occlusion;
    /// For each sample: it lies inside something, so its neighbours stand in for it.
    std::vector<std::uint8_t> buried;
    /// At the middle of each brush entity, for faces that are buried until it moves.
    std::vector<Layers> models;
};

} // namespace trichord
