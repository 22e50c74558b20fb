#include "editor/api/editing.h"

#include "core/authoring/face_picking.h"
#include "core/authoring/selecting.h"
#include "editor/api/editor_context.h"
#include "editor/api/ground.h"

#include <QSettings>

#include <cmath>

namespace trichord {

Editing::Editing(Workspace& workspace, GameData& game) : m_workspace(workspace) {
    const QSettings settings;
    m_options.keymap = settings.value("editing/keymap") == "trenchbroom" ? Keymap::TrenchBroom : Keymap::Unreal;
    if (const double size = settings.value("editing/grid").toDouble(); size >= kFinestGrid && size <= kCoarsestGrid) {
        m_options.grid = std::exp2(std::round(std::log2(size)));
    }
    m_options.snap = settings.value("editing/snap", true).toBool();
    m_options.textureLock = settings.value("editing/texture_lock", true).toBool();
    if (const double step = settings.value("editing/turn_step").toDouble(); step > 0 && step <= 180) {
        m_options.turnStep = step;
    }

    const auto indexAnew = [this, &game] {
        m_index = PickIndex([&game](const Entity& entity) { return game.boundsOf(entity); });
        m_index.update(m_workspace.level());
    };
    indexAnew();
    m_connections.push_back(game.definitionsChanged.connect(indexAnew));
    m_connections.push_back(workspace.levelChanged.connect([this] { m_index.update(m_workspace.level()); }));
    m_connections.push_back(workspace.opened.connect([this] {
        m_index.update(m_workspace.level());
        m_scope = {};
        scopeChanged();
    }));
}

void Editing::setScope(EditScope scope) {
    m_scope = std::move(scope);
    const Level& level = m_workspace.level();
    Selection kept = m_workspace.selection();
    std::erase_if(kept.entities, [&](EntityId id) { return !m_scope.reaches(level, {id}); });
    std::erase_if(kept.brushes, [&](BrushId id) { return !m_scope.reaches(level, {.brush = id}); });
    std::erase_if(kept.faces, [&](const FaceRef& face) { return !m_scope.reaches(level, {.brush = face.brush}); });
    if (kept != m_workspace.selection()) {
        m_workspace.select(std::move(kept));
    }
    scopeChanged();
}

void Editing::setOptions(const EditOptions& options) {
    m_options = options;
    QSettings settings;
    settings.setValue("editing/keymap", options.keymap == Keymap::Unreal ? "unreal" : "trenchbroom");
    settings.setValue("editing/grid", options.grid);
    settings.setValue("editing/snap", options.snap);
    settings.setValue("editing/texture_lock", options.textureLock);
    settings.setValue("editing/turn_step", options.turnStep);
    optionsChanged();
}

std::optional<ObjectHit> Editing::hitAt(const PanePointer& pointer) const {
    PointerRay ray = pointer.ray();
    if (pointer.pane->axis()) {
        return pickSmallest(m_index, m_scope, ray);
    }
    // One sees through a trigger, and picks through it unless it is selected. A ray passes over what it starts in.
    constexpr double kJustInside = 0.01;
    const Level& level = m_index.level();
    for (double passed = 0;;) {
        std::optional<ObjectHit> hit = pickNearest(m_index, m_scope, ray);
        if (!hit) {
            return hit;
        }
        hit->distance += passed;
        const Brush* brush = level.brushes.find(hit->object.brush);
        if (brush == nullptr || !level.entities.find(brush->owner)->classname().starts_with("trigger") ||
            isSelected(m_workspace.selection(), {brush->owner, hit->object.brush})) {
            return hit;
        }
        passed = hit->distance + kJustInside;
        ray.origin = pointer.ray().at(passed);
    }
}

std::optional<ObjectHit> Editing::surfaceAt(const PanePointer& pointer) const {
    constexpr double kOutlinePixels = 5;
    const PointerRay ray = pointer.ray();
    std::optional<ObjectHit> hit;
    if (pointer.pane->axis()) {
        hit = faceEdgeOn(m_index, m_scope, ray, kOutlinePixels * pointer.pane->pixelAt(ray.origin),
                         m_workspace.selection().brushes);
    }
    hit = hit ? hit : hitAt(pointer);
    return hit && hit->object.brush ? hit : std::nullopt;
}

DropPlace Editing::placeAt(const PanePointer& pointer) const {
    constexpr double kDistanceInVoid = 256;
    const PointerRay ray = pointer.ray();
    if (const std::optional<int> axis = pointer.pane->axis()) {
        const Box selected = m_workspace.selectionBounds();
        Vec3 point = ray.origin;
        point[*axis] = (selected.empty() ? pointer.pane->camera.position : selected.centre())[*axis];
        point = snapToGrid(point, grid());
        const std::optional<ObjectHit> ground = *axis == 2 ? groundAbove(m_workspace, point) : std::nullopt;
        return ground ? DropPlace{ground->point, ground->normal} : DropPlace{point};
    }
    if (const std::optional<ObjectHit> hit = nearerOfGround(m_workspace, ray, hitAt(pointer))) {
        return {snapOnPlane(hit->point, {hit->normal, glm::dot(hit->normal, hit->point)}, grid()), hit->normal};
    }
    return {snapToGrid(ray.at(kDistanceInVoid), grid())};
}

bool Editing::report(const Result<>& result) const {
    if (!result) {
        const QString reason = toQString(result.error().message);
        say(reason.left(1).toUpper() + reason.mid(1));
    }
    return result.has_value();
}

} // namespace trichord
