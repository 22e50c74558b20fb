in vec3 ray;
in vec2 across;

uniform sampler2D clouds;
uniform vec3 cloudColour;
uniform vec2 cloudDrift;
uniform vec3 sunColour;
uniform vec4 disc;
uniform float darkness;
uniform float fogDepth;

// Its alpha is premultiplied.
out vec4 colour;

// Fog lies in a layer, so the sky is dimmest where the way out of it is longest.
float wayOut(vec3 direction) {
    return fogDepth / max(direction.z, 0.001);
}

void main() {
    vec3 direction = normalize(ray);
#if defined(DOME)
    vec3 sky = skyColour(direction.z > 0.0 ? direction : vec3(direction.xy / max(length(direction.xy), 0.01), 0.0));
#ifndef UNTEXTURED
    float cover = textureLod(clouds, direction.xy * (0.2 / (abs(direction.z) + 0.14)) + cloudDrift, 0.0).r;
    sky = mix(sky, cloudColour + 0.25 * (sky - zenith), 0.8 * cover * clamp(direction.z * 6.0 - 0.1, 0.0, 1.0));
#endif
    colour = vec4(fogged(sky, wayOut(direction)), 1.0);
#elif defined(PROBE)
    colour = vec4(0.0);
#else
#if defined(STARS)
    vec3 tint = mix(vec3(0.75, 0.85, 1.0), vec3(1.0, 0.92, 0.8), across.y);
    colour = vec4(tint * (across.x * darkness * darkness * clamp(direction.z * 5.0, 0.0, 1.0)), 0.0);
#else
    // The disc is the middle fifth, and the rest is its halo.
    float radius = 5.0 * length(across);
    float inside = clamp((1.0 - radius) / fwidth(radius) + 0.5, 0.0, 1.0) * step(0.0, direction.z);
    float halo = max(1.25 - 0.25 * radius, 0.0);
    halo *= halo * halo * smoothstep(-0.02, 0.02, direction.z);
#if defined(SUN)
    colour = mix(vec4(sunColour * (0.5 * halo), 0.1 * halo), vec4(sunColour + vec3(0.3, 0.33, 0.3), 1.0), inside);
#else
    vec3 outward = (ray - disc.xyz) * (5.0 / disc.w);
    vec3 normal = outward - disc.xyz * sqrt(max(1.0 - radius * radius, 0.0));
    float phase = smoothstep(-0.08, 0.2, dot(normal, sun));
    float seas = textureLod(clouds, across * vec2(1.3, 0.8) + 0.21, 1.0).r;
    vec3 face = vec3(0.95, 0.95, 0.9) * (1.0 - 0.45 * sqrt(seas)) * (0.4 + 0.6 * darkness) * (0.07 + 0.93 * phase);
    float fullness = 0.5 - 0.5 * dot(disc.xyz, sun);
    colour = mix(vec4(vec3(0.14, 0.18, 0.26) * (halo * darkness * fullness), 0.0),
                 vec4(face + zenith * darkness, mix(0.3 * phase, 1.0, darkness)), inside);
#endif
#endif
    colour *= clarity(wayOut(direction));
#endif
}
