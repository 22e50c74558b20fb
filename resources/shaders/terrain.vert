layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

// The flat ground is a disc that follows the eye.
uniform vec3 shift;

out vec3 fromEye;
out vec3 facing;
out vec3 haze;

void main() {
    fromEye = position + (shift - eye);
    gl_Position = viewProjection * vec4(position + (shift - origin), 1.0);
    facing = normal;
#ifdef OUTDOORS
    haze = hazeToward(fromEye);
#endif
#ifdef MAP
    // Terrain reaches past the depth that a 2D pane keeps for brushes.
    gl_Position.z /= 64.0;
#endif
}
