#include "editor/plugins/entities/entity_bodies.h"

#include "core/authoring/objects.h"
#include "core/base/math.h"
#include "core/entities/ranges.h"
#include "core/sim/placed_models.h"
#include "editor/plugins/entities/entity_marks.h"

namespace trichord {

EntityBodies::EntityBodies(EditorContext& context) : m_context(context) {
    for (Signal<>* signal : {&context.workspace.changed, &context.game.definitionsChanged, &context.models.changed}) {
        m_connections.push_back(signal->connect([this] { m_stale = true; }));
    }
}

std::optional<ModelInstance> EntityBodies::gameModelOf(const Entity& entity, const EntityDefinition& definition) {
    const EntityModel model = chooseModel(definition.model, entity);
    const std::string& name = m_context.game.nameOfModel(model);
    if (name.empty() || !m_context.models.asset(name)) {
        return std::nullopt;
    }
    std::shared_ptr<const ModelUse>& use = m_uses[{name, model.scale}];
    if (!use) {
        use = std::make_shared<ModelUse>(ModelUse{.file = name, .scale = model.scale > 0 ? model.scale : 1});
    }
    const Vec3 facing = facingOf(entity).value_or(Vec3(1, 0, 0));
    const double yaw = math::degrees(std::atan2(facing.y, facing.x));
    return ModelInstance{.use = use, .pose = {entity.vector("origin").value_or(Vec3(0)), Orientation::fromAngles(yaw)}};
}

void EntityBodies::gather() {
    const Project& project = m_context.workspace.project();
    const std::vector<PlacedModel> placed = placedModels(project);
    m_bodies.clear();
    project.level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (!isPointEntity(project.level, id)) {
            return;
        }
        Body body{id, m_context.game.boundsOf(entity), {184, 148, 242}, facingOf(entity)};
        body.light = entity.classname().starts_with("light");
        if (const EntityDefinition* definition = m_context.game.definitions().find(entity.classname())) {
            body.colour = rgbaOfClass(definition->color);
            body.model = gameModelOf(entity, *definition);
            if (!body.facing && !body.light && definition->find("angle") != nullptr) {
                body.facing = Vec3(1, 0, 0);
            }
        }
        if (const auto row = std::ranges::lower_bound(placed, id, {}, &PlacedModel::entity);
            !body.model && row != placed.end() && row->entity == id) {
            body.model = *row;
            body.scenery = row->scenery;
        }
        m_bodies.push_back(std::move(body));
    });
}

void EntityBodies::drawBox(const Body& body, Scene& scene) {
    // A light is a gem within its box, since a level has so many.
    const Vec3 centre = body.bounds.centre();
    const Vec3 half = body.bounds.size() / 2.0;
    for (int side = 0; body.light && side < 8; ++side) {
        const Vec3 tip =
            half * 0.75 * Vec3((side & 1) != 0 ? 1 : -1, (side & 2) != 0 ? 1 : -1, (side & 4) != 0 ? 1 : -1);
        std::array corners{centre + Vec3(tip.x, 0, 0), centre + Vec3(0, tip.y, 0), centre + Vec3(0, 0, tip.z)};
        if (tip.x * tip.y * tip.z < 0) {
            std::swap(corners[0], corners[1]);
        }
        scene.solid(corners, body.colour);
    }
    for (int side = 0; !body.light && side < 6; ++side) {
        const auto along = [&](int axis) { return half * glm::dmat3(1)[(side + axis) % 3]; };
        const double sign = side < 3 ? 1 : -1;
        const Vec3 middle = centre + along(0) * sign;
        const Vec3 u = along(1) * sign;
        const Vec3 v = along(2);
        scene.solid(std::array{middle - u - v, middle + u - v, middle + u + v, middle - u + v}, body.colour);
    }
    if (!body.light) {
        scene.outline(body.bounds, {body.colour.dimmed(0.45), 1});
    }
    if (body.facing) {
        drawFacingArrow(body.bounds, *body.facing, {{240, 240, 240}, 2}, scene);
    }
}

void EntityBodies::draw(Scene& scene) {
    // The 2D panes outline entities themselves.
    if (m_context.view.pane().axis()) {
        return;
    }
    if (std::exchange(m_stale, false)) {
        gather();
    }
    const Camera& camera = m_context.view.camera();
    const Frustum frustum = camera.frustum(m_context.view.size());
    const bool playing = m_context.inGameView();
    for (const Body& body : m_bodies) {
        // One this near would fill the view.
        const bool crowds = !body.scenery && body.bounds.grown(8).contains(camera.position);
        if (playing ? !body.scenery
                    : crowds || m_context.editing.scope().hides(m_context.workspace.level(), {body.entity})) {
            continue;
        }
        if (body.model) {
            scene.models.push_back(*body.model);
        } else if (frustum.touches(body.bounds.grown(20))) {
            drawBox(body, scene);
        }
    }
}

} // namespace trichord
