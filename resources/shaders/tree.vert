// A tree is four upright quads through its trunk, 45 degrees apart. Each has its foot and height in `trees`.
uniform samplerBuffer trees;
uniform float pictures;
// Trees sink away over the last of their range, in heights, instead of vanishing.
uniform float treeRange;

out vec2 uv;
out vec3 tint;
flat out vec3 veil;

void main() {
    vec4 tree = texelFetch(trees, gl_VertexID >> 4);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 chance = fract(vec2(dot(tree.xy, vec2(0.0731, 0.0413)), dot(tree.xy, vec2(0.0277, 0.0919))));
    float angle = (float((gl_VertexID >> 2) & 3) + chance.x) * 0.7853982;
    vec3 outward = vec3(cos(angle), sin(angle), 0.0) * (2.0 * corner.x - 1.0);
    float range = distance(tree.xyz, eye);
    float height = tree.w * clamp(5.0 - 5.0 * range / (treeRange * tree.w), 0.0, 1.0);
    gl_Position = toClip(tree.xyz + (outward * 0.5 + vec3(0.0, 0.0, 1.04 * corner.y - 0.04)) * height);
    uv = vec2((floor(chance.y * pictures) + corner.x) / pictures, 1.0 - corner.y);

    // Lit as if it were round.
    vec3 light = ambient * (0.8 + 0.4 * corner.y) +
                 lightColour * (sunlitAt(tree.xyz) * (0.65 + 0.45 * dot(outward, toLight) + 0.2 * corner.y * toLight.z));
    vec3 haze = hazeToward(tree.xyz - eye);
    veil = throughAir(vec3(0.0), haze, range);
    tint = throughAir(light, haze, range) - veil;
}
