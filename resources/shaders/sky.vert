// The camera's axes, as long as half the view is at a distance of 1.
uniform vec3 forward;
uniform vec3 right;
uniform vec3 up;
// A disc's direction, and the tangent of its radius.
uniform vec4 disc;
uniform mat3 starTurn;

out vec3 ray;
out vec2 across;

float chance(uint seed) {
    seed = (seed ^ (seed >> 16)) * 0x7feb352du;
    seed = (seed ^ (seed >> 15)) * 0x846ca68bu;
    return float((seed ^ (seed >> 16)) >> 8) / 16777216.0;
}

void main() {
    across = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
#if defined(DOME)
    ray = forward + right * across.x + up * across.y;
    gl_Position = vec4(across, 0.0, 1.0);
#else
#if defined(STARS)
    uint seed = uint(gl_VertexID) * 4u + 1u;
    float height = 2.0 * chance(seed) - 1.0;
    float angle = 6.2831853 * chance(seed + 1u);
    ray = starTurn * vec3(vec2(cos(angle), sin(angle)) * sqrt(1.0 - height * height), height);
    // Brightness and warmth.
    across = vec2(0.18 + 0.82 * pow(chance(seed + 2u), 5.0), chance(seed + 3u));
    gl_PointSize = across.x > 0.6 ? 2.0 : 1.0;
#else
    // Neither the sun nor the moon comes near the y axis.
    vec3 side = normalize(cross(disc.xyz, vec3(0.0, 1.0, 0.0)));
    ray = disc.xyz + (side * across.x + cross(side, disc.xyz) * across.y) * disc.w;
#endif
    gl_Position = vec4(dot(ray, right) / dot(right, right), dot(ray, up) / dot(up, up), 0.0, dot(ray, forward));
#endif
}
