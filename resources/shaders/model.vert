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

uniform vec4 partColour;
uniform float rowShare;
uniform float glow;

out vec4 tint;
out vec2 uv;
// What the air between adds.
out vec3 veil;

void main() {
    mat3x4 placing = mat3x4(rowX, rowY, rowZ);
    vec3 placed = vec4(position, 1.0) * placing;
    vec3 facing = normalize(vec4(normal, 0.0) * placing);
#ifdef OUTDOORS
    vec3 toEye = normalize(eye - placed);
    facing = faceforward(facing, -toEye, facing);
    float glint = pow(max(dot(facing, normalize(toEye + toLight)), 0.0), 24.0);
    // The ground throws some light back, and the eye's own keeps shapes readable against the sun.
    vec3 light = daylight(facing, 1.0) * (1.0 + 0.3 * glint) + ambient * (0.3 * dot(facing, toEye)) +
                 lightColour * vec3(0.2, 0.15, 0.1) * (toLight.z * (1.0 - facing.z));
#else
    // A fixed light and one at the eye, the same from either side, since fins are single triangles and files do not
    // agree on which side is out.
    vec3 light = vec3(0.3 + 0.42 * abs(dot(facing, vec3(0.36, 0.48, 0.8))) + 0.4 * abs(dot(facing, normalize(eye - placed))));
#endif
    vec3 colour = partColour.rgb * vertexColour.rgb * mix(vec3(1.0), rowColour, rowShare);
    tint = vec4(colour * mix(light, vec3(1.0), glow) * brightnessAndOpacity.x, partColour.a * brightnessAndOpacity.y);
    float range = distance(placed, eye);
#ifdef OUTDOORS
    vec3 haze = hazeToward(placed - eye);
    veil = throughAir(vec3(0.0), haze, range);
    tint.rgb = throughAir(tint.rgb, haze, range) - veil;
#else
    veil = fogged(vec3(0.0), range);
    tint.rgb *= clarity(range);
#endif
    uv = texturePoint;
    gl_Position = toClip(placed);
}
