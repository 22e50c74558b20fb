#pragma once

#include "core/authoring/pick_index.h"
#include "editor/render/scene.h"

namespace trichord {

/// The edges of every brush and the box of every point entity, as one list of lines for one draw call. An edit
/// rewrites only its own objects' lines.
class WireBuffer {
public:
    struct Span {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// Costs what differs from the last call, unless `reset` came between.
    void update(const PickIndex& index, const EditScope& scope);
    /// For when the scope, or the size of entities, has changed.
    void reset();

    /// Two to a line. Those of objects that have gone are transparent.
    [[nodiscard]] const std::vector<Scene::Vertex>& vertices() const { return m_vertices; }
    /// What has been written since `generation` last changed, in order.
    [[nodiscard]] const std::vector<Span>& journal() const { return m_journal; }
    [[nodiscard]] std::uint64_t generation() const { return m_generation; }

private:
    void write(std::uint32_t id, const std::vector<Scene::Vertex>& lines);

    Level m_level;
    std::vector<Scene::Vertex> m_vertices;
    std::unordered_map<std::uint32_t, Span> m_spans;
    std::vector<Span> m_journal;
    std::size_t m_unused = 0;
    std::uint64_t m_generation = 1;
};

/// Tells add, subtract, detail and brush entity apart.
[[nodiscard]] Rgba wireColourOf(const Entity& owner);

} // namespace trichord
