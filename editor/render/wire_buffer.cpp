#include "editor/render/wire_buffer.h"

#include "core/model/brush_geometry.h"

namespace trichord {
namespace {

constexpr Rgba kPointEntityWire{214, 150, 255};
constexpr std::size_t kLongestJournal = 4096;

void addBoxWires(std::vector<Scene::Vertex>& lines, const Box& box, Rgba colour) {
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            for (const int end : {bits, bits | axis}) {
                if ((bits & axis) == 0) {
                    lines.push_back({glm::mix(box.min, box.max, Vec3(end & 1, (end >> 1) & 1, end >> 2)), colour});
                }
            }
        }
    }
}

std::vector<Scene::Vertex> wiresOf(const PickIndex& index, const EditScope& scope, std::uint32_t id) {
    const Level& level = index.level();
    const Brush* brush = level.brushes.find({id});
    const ObjectRef object = brush != nullptr ? ObjectRef{.brush = {id}} : ObjectRef{{id}};
    const Box bounds = index.boundsOfObject(object);
    std::vector<Scene::Vertex> lines;
    if (bounds.empty() || scope.hides(level, object)) {
        return lines;
    }
    const double brightness = scope.locks(level, object) ? 0.45 : 1;
    if (brush == nullptr) {
        addBoxWires(lines, bounds, kPointEntityWire.dimmed(brightness));
        return lines;
    }
    const Rgba colour = wireColourOf(*level.entities.find(brush->owner)).dimmed(brightness);
    for (const std::vector<Vec3>& polygon : brushPolygons(*brush)) {
        for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
            const Vec3& from = polygon[corner];
            const Vec3& to = polygon[(corner + 1) % polygon.size()];
            // Two faces share each edge, and run along it in opposite directions.
            if (glm::dot(to - from, Vec3(1, 0.7390851, 0.3183099)) > 0) {
                lines.insert(lines.end(), {{from, colour}, {to, colour}});
            }
        }
    }
    return lines;
}

} // namespace

Rgba wireColourOf(const Entity& owner) {
    if (isSubtractive(owner)) {
        return {255, 110, 140};
    }
    if (isDetail(owner)) {
        return {110, 205, 120};
    }
    return isContainer(owner) || isCsgEntity(owner) ? Rgba{110, 165, 245} : Rgba{70, 220, 215};
}

void WireBuffer::reset() {
    const std::uint64_t next = m_generation + 1;
    *this = {};
    m_generation = next;
}

void WireBuffer::update(const PickIndex& index, const EditScope& scope) {
    if (m_unused > kLongestJournal + m_vertices.size() / 2) {
        reset();
    }
    const Level& level = index.level();
    std::set<std::uint32_t> changed;
    decltype(level.brushes)::diff(m_level.brushes, level.brushes, [&](BrushId id, const Brush* old, const Brush* now) {
        changed.insert({id.value, (now != nullptr ? now : old)->owner.value});
    });
    decltype(level.entities)::diff(
        m_level.entities, level.entities, [&](EntityId id, const Entity* old, const Entity* now) {
            changed.insert(id.value);
            if (old == nullptr || now == nullptr) {
                return;
            }
            // Its keys colour or hide all that it holds.
            Selection held = withContents(level, {.entities = {id}});
            if (id == hierarchyOf(level).world()) {
                forEachObject(level, [&](const ObjectRef& each) { addToSelection(held, each); });
            }
            for (const BrushId brush : held.brushes) {
                changed.insert(brush.value);
            }
            for (const EntityId member : held.entities) {
                changed.insert(member.value);
            }
        });
    m_level = level;
    for (const std::uint32_t id : changed) {
        write(id, wiresOf(index, scope, id));
    }
    if (m_journal.size() > kLongestJournal) {
        m_journal.clear();
        ++m_generation;
    }
}

void WireBuffer::write(std::uint32_t id, const std::vector<Scene::Vertex>& lines) {
    Span& span = m_spans[id];
    if (lines.size() > span.count) {
        std::fill_n(m_vertices.data() + span.first, span.count, Scene::Vertex{{}, {0, 0, 0, 0}});
        m_journal.push_back(span);
        m_unused += span.count;
        span = {m_vertices.size(), lines.size()};
        m_vertices.resize(span.first + span.count);
    }
    if (span.count > 0) {
        std::fill_n(m_vertices.data() + span.first, span.count, Scene::Vertex{{}, {0, 0, 0, 0}});
        std::ranges::copy(lines, m_vertices.data() + span.first);
        m_journal.push_back(span);
    }
}

} // namespace trichord
