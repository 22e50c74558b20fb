#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// How each point entity looks while editing: its game's model, or else its row's, or else a box in its class's colour.
class EntityBodies {
public:
    explicit EntityBodies(EditorContext& context);

    void draw(Scene& scene);

private:
    struct Body {
        EntityId entity;
        Box bounds;
        Rgba colour;
        std::optional<Vec3> facing;
        std::optional<ModelInstance> model;
        bool light = false;
        /// A prop, which stays on show in play.
        bool scenery = false;
    };

    void gather();
    [[nodiscard]] std::optional<ModelInstance> gameModelOf(const Entity& entity, const EntityDefinition& definition);
    static void drawBox(const Body& body, Scene& scene);

    EditorContext& m_context;
    bool m_stale = true;
    std::vector<Body> m_bodies;
    /// Entities that share one are drawn in one batch.
    std::map<std::pair<std::string, double>, std::shared_ptr<const ModelUse>> m_uses;
    std::vector<Registration> m_connections;
};

} // namespace trichord
