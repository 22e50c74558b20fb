#include "editor/plugins/build/tunnel_tool.h"

#include "core/schema/describe.h"

namespace trichord {

const Schema& TunnelTool::parameterSchema() {
    static const Schema kSchema = [] {
        const TunnelShape usual;
        const auto length = [](const char* name, const char* help, double value) {
            return looseField<double>(name, {.unit = "level units", .range = {1}, .help = help}, value);
        };
        return Schema{"tunnel",
                      "Joins two faces.",
                      {length("width", "Across each mouth.", usual.size.x),
                       length("height", "From each mouth's floor to its ceiling.", usual.size.y),
                       looseField<std::int64_t>(
                           "sides", {.range = {3, 32}, .help = "4 makes a rectangle; more round it off."}, usual.sides),
                       length("wall", "The thickness of the sleeve that seals it in empty space.", usual.wall)}};
    }();
    return kSchema;
}

void TunnelTool::setParameters(const ValueRecord& parameters) {
    m_parameters = parameters;
    m_shape.size = {findMember(parameters, "width")->as<double>(), findMember(parameters, "height")->as<double>()};
    m_shape.sides = static_cast<int>(findMember(parameters, "sides")->as<std::int64_t>());
    m_shape.wall = findMember(parameters, "wall")->as<double>();
    m_hovered.reset();
}

std::optional<TunnelEnd> TunnelTool::endAt(const ToolPointer& pointer) const {
    const std::optional<ObjectHit> hit = faceAt(pointer, {});
    if (!hit) {
        return std::nullopt;
    }
    const Plane plane = planeOf(level().brushes.find(hit->object.brush)->faces[hit->face]);
    return TunnelEnd{{hit->object.brush, hit->face}, snapOnPlane(hit->point, plane, grid())};
}

Result<Selection> TunnelTool::dig(Level& level, const TunnelEnd& to) const {
    TunnelShape shape = m_shape;
    shape.texture = chosenTexture();
    return buildTunnel(level, *m_from, to, shape, scope().container(level));
}

void TunnelTool::hover(const ToolPointer& pointer) {
    const std::optional<TunnelEnd> end = endAt(pointer);
    if (end ? m_hovered && m_hovered->face == end->face && m_hovered->at == end->at : !m_hovered) {
        return;
    }
    m_hovered = end;
    m_preview = {};
    if (m_from && end) {
        Level draft = level();
        for (const BrushId id : dig(draft, *end).value_or(Selection()).brushes) {
            const Brush& brush = *draft.brushes.find(id);
            outlineBrush(m_preview, brush, isSubtractive(*draft.entities.find(brush.owner)) ? kSubtracting : kAdding);
        }
    }
    redraw();
}

void TunnelTool::release(const ToolPointer& pointer, bool /*dragged*/) {
    const std::optional<TunnelEnd> end = endAt(pointer);
    if (!end) {
        say(pointer.flat() ? "Click a room's outline." : "Click a wall.");
    } else if (!m_from) {
        m_from = end;
        m_fromFaces = level().brushes.find(end->face.brush)->faces;
        say("Now click the wall where the tunnel ends.");
    } else if (edit("Dig tunnel", [&](Level& draft) { return dig(draft, *end); })) {
        cancel();
    }
}

bool TunnelTool::cancel() {
    m_hovered.reset();
    m_preview = {};
    return std::exchange(m_from, std::nullopt).has_value();
}

void TunnelTool::refresh() {
    m_hovered.reset();
    m_preview = {};
    const Brush* brush = m_from ? level().brushes.find(m_from->face.brush) : nullptr;
    if (brush == nullptr ||
        !std::ranges::equal(brush->faces, m_fromFaces, {}, &BrushFace::points, &BrushFace::points)) {
        m_from.reset();
    }
}

void TunnelTool::draw(Scene& scene) const {
    if (m_from) {
        highlightFace(scene, m_from->face, kSubtracting);
    }
    if (m_hovered) {
        highlightFace(scene, m_hovered->face, kHovered);
    }
    scene.append(m_preview);
}

void TunnelTool::paint(ToolPainter& painter) const {
    for (const std::optional<TunnelEnd>& end : {m_from, m_hovered}) {
        if (end) {
            painter.handle(*end->at, kSubtracting);
        }
    }
}

} // namespace trichord
