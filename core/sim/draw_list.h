#pragma once

#include "core/sim/actor.h"
#include "core/sim/meshes.h"
#include "core/sim/model_instance.h"
#include "core/sim/sprite.h"

namespace trichord {

class World;

/// In level space. The colour is RGBA, not premultiplied, and already shaded.
struct DrawVertex {
    std::array<float, 3> position{};
    std::array<float, 4> color{};
};

/// Triangles take three vertices each and lines two. Draw both sides of every triangle.
struct DrawList {
    std::vector<DrawVertex> solidTriangles;
    /// Blended and depth-tested, without writing depth.
    std::vector<DrawVertex> translucentTriangles;
    /// Blended and depth-tested.
    std::vector<DrawVertex> lines;
    /// Blended, and drawn through walls.
    std::vector<DrawVertex> overlayLines;
    /// Textured and lit, from buffers that are uploaded once.
    std::vector<ModelInstance> models;
    /// Blended and depth-tested, from the farthest to the nearest.
    std::vector<Sprite> sprites;
};

struct DrawOptions {
    bool actors = true;
    /// Of each homing shot and each spam, and of the shot that each ship would fire next.
    bool cones = true;
    /// A line from each shot to its target, and a mark on the target that a ship's next shot would take.
    bool locks = true;
    bool trails = true;
    bool explosions = true;
    /// The ship that the camera is in; its hull is left out.
    ActorId cockpit;
    /// Where to draw actors, from the previous step (0) to the latest (1).
    double blend = 1;
    /// Rings at the splash radius of each explosion, and of each shot that lies in wait.
    bool splash = false;
    /// The outline of the spread of the shot that each ship would fire next.
    bool spread = false;
    /// The square under each aircraft that is tested against the ground.
    bool boundingSquare = false;
};

void drawMesh(DrawList& list, const Mesh& mesh, const Pose& pose, double radius, const Vec3& color);

[[nodiscard]] DrawList drawWorld(const World& world, const DrawOptions& options = {});

} // namespace trichord
