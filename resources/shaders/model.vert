layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texturePoint;
layout(location = 3) in vec4 vertexColour;
// One of each for a copy of the model.
layout(location = 4) in vec4 rowX;
layout(location = 5) in vec4 rowY;
layout(location = 6) in vec4 rowZ;
layout(location = 7) in vec3 rowColour;
layout(location = 8) in vec2 brightnessAndOpacity;

uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec4 partColour;
uniform float rowShare;
uniform float glow;

out vec4 tint;
out vec2 uv;

void main() {
    mat3x4 placing = mat3x4(rowX, rowY, rowZ);
    vec3 placed = vec4(position, 1.0) * placing;
    vec3 facing = normalize(vec4(normal, 0.0) * placing);
    // A fixed light and one at the eye, the same from either side, since fins are single triangles and files do not
    // agree on which side is out.
    float light = 0.3 + 0.42 * abs(dot(facing, vec3(0.36, 0.48, 0.8))) + 0.4 * abs(dot(facing, normalize(eye - placed)));
    vec3 colour = partColour.rgb * vertexColour.rgb * mix(vec3(1.0), rowColour, rowShare);
    tint = vec4(colour * mix(light, 1.0, glow) * brightnessAndOpacity.x, partColour.a * brightnessAndOpacity.y);
    uv = texturePoint;
    gl_Position = viewProjection * vec4(placed, 1.0);
}
