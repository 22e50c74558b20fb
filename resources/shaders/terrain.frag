in vec3 fromEye;
in vec3 facing;
in vec3 haze;

uniform sampler2D plains;
uniform sampler2D soil;
uniform sampler2D strata;
uniform sampler2D life;
// Level units to feet.
uniform float toFeet;
uniform float groundHeight;
// How many times a project's texture repeats in a foot.
uniform vec2 repeats;

out vec4 colour;

const vec3 sand = vec3(0.8, 0.6, 0.4);
const vec3 rock = vec3(0.64, 0.35, 0.23);

#if defined(EDGES)
void main() {
    colour = vec4(mix(vec3(0.16, 0.15, 0.14), vec3(0.72, 0.58, 0.38), 1.0 / (1.0 + length(fromEye) * toFeet / 30000.0)), 1.0);
}
#elif defined(MAP)
// Dim, so that the grid and the brushes stand out: shaded relief, with a contour line every 500 ft.
void main() {
    float feet = (fromEye.z + eye.z - groundHeight) * toFeet;
    float levels = feet / 500.0 - 0.002;
    float pixel = max(fwidth(levels), 1e-5);
    float line = (1.0 - min(abs(fract(levels + 0.5) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.15, 0.5, pixel)) * step(0.5, levels);
    vec3 tint = mix(vec3(0.12, 0.18, 0.13), vec3(0.46, 0.24, 0.16), clamp(feet / 6000.0, 0.0, 1.0));
    float relief = 1.3 + 0.6 * dot(normalize(facing), vec3(-0.5, 0.5, -0.5));
    colour = vec4(tint * relief + line * vec3(0.13, 0.12, 0.08), 1.0);
}
#else
void main() {
    vec3 position = fromEye + eye;
    vec3 feet = (position - vec3(0.0, 0.0, groundHeight)) * toFeet;
    float range = length(fromEye);
#ifdef LEVEL_GROUND
    vec3 normal = vec3(0.0, 0.0, 1.0);
#else
    vec3 normal = normalize(facing);
#endif

#if defined(LIGHT_ONLY)
    vec3 albedo = vec3(0.6);
#elif defined(OWN_TEXTURE)
    // Cliffs take it from the side, so that it is not stretched.
    vec2 side = vec2(abs(normal.x) > abs(normal.y) ? feet.y : feet.x, -feet.z);
    vec3 albedo = paint(soil, feet.xy * vec2(1.0, -1.0) * repeats).rgb;
#ifndef LEVEL_GROUND
    albedo = mix(paint(soil, side * repeats).rgb, albedo, smoothstep(0.45, 0.65, normal.z));
#endif
#elif defined(UNTEXTURED)
    vec3 albedo = mix(rock, sand, smoothstep(0.7, 0.92, normal.z));
#else
    vec4 broad = texture(plains, feet.xy * (1.0 / 19000.0) + 0.37, -1.0);
    vec2 fine = texture(soil, feet.xy * mat2(0.8, 0.6, -0.6, 0.8) * (1.0 / 520.0), -1.0).rg;
    // From afar, its repeats would show as a weave.
    fine = mix(vec2(0.5, 0.03), fine, clamp(1.15 - range * toFeet / 7000.0, 0.4, 1.0));
    vec3 albedo = mix(vec3(0.66, 0.42, 0.27), vec3(0.9, 0.73, 0.5), broad.r) * (0.55 + 0.9 * fine.r);
    float scrub = smoothstep(0.3, 0.9, broad.g);
    albedo = mix(albedo, vec3(0.3, 0.34, 0.19), min(scrub * 0.3 + fine.g * (0.3 + scrub), 0.9));
    vec3 bump = vec3(broad.ba - 0.5, 0.0) * 0.55;
#ifndef LEVEL_GROUND
    vec4 beds = texture(strata, vec2(dot(feet.xy, vec2(0.8, 0.6) / 7000.0), feet.z / 3400.0 + 0.02 * broad.r), -0.5);
    float steep = 1.0 - smoothstep(0.66, 0.9, normal.z + 0.3 * (broad.r - 0.5));
    albedo = mix(albedo, beds.rgb * (0.72 + 0.56 * fine.r), steep);
    bump = bump * (1.0 + 1.5 * steep) + vec3(0.0, 0.0, steep * (beds.a - 0.5));
#endif
    normal += bump;
#endif

    vec3 lit = albedo * daylight(normal, sunlitAt(position));
#ifdef LIFE
    vec2 cells = feet.xy / 250.0;
    vec2 within = abs(fract(cells) - 0.5);
    float alive = texelFetch(life, ivec2(floor(cells)) & (textureSize(life, 0) - 1), 0).r;
    float edge = max(within.x, within.y);
    float near = clamp(1.5 - range * toFeet / 25000.0, 0.0, 1.0);
    lit = mix(lit, vec3(0.1, 0.95, 0.55), alive * near * step(edge, 0.45) * (0.55 + edge));
#endif
    colour = vec4(throughAir(lit, haze, range), 1.0);
}
#endif
