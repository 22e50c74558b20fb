in vec2 uv;
in vec2 lightUv;
in vec3 fromEye;
flat in float brightness;
#ifdef OUTDOORS
in vec3 skyLight;
in vec3 sunLight;
in vec3 haze;
in float lamps;
#endif

// Alpha is 0 in fullbright colours, and in the holes of a sky's near layer.
uniform sampler2D image;
uniform sampler2D coverage;
uniform sampler2D lightmaps;
uniform vec2 textureSize;
uniform float ripple;
uniform float scroll;
uniform vec4 ink;
uniform float grid;

out vec4 colour;

// Game textures are painted dark, to be doubled by a lightmap.
const float exposure = 1.55;
const vec3 hazeColour = vec3(0.07, 0.085, 0.12);
// Haze tells a near wall from a far one of the same texture. It is half its greatest strength at this distance.
const float hazeDistance = 1100.0;

vec3 hazed(vec3 near, float greatest) {
    return mix(near, hazeColour, greatest / (1.0 + hazeDistance * gl_FragCoord.w));
}

// The texture's halves are two layers on a flattened dome: the right one far and slow, the left one near.
vec3 sky() {
    vec2 dome = normalize(fromEye * vec3(1.0, 1.0, 3.0)).xy * (378.0 / 128.0);
    vec3 far = textureLod(image, fract(dome + scroll) * vec2(0.5, 1.0) + vec2(0.5, 0.0), 0.0).rgb;
    vec4 near = textureLod(image, fract(dome + 2.0 * scroll) * vec2(0.5, 1.0), 0.0);
    return mix(far, near.rgb, near.a);
}

vec4 surface() {
#ifdef LIQUID
    // Waves 128 texels long and 8 high, as in the engines.
    vec2 wave = sin(uv.yx * textureSize.yx * (6.2831853 / 128.0) + ripple);
    return paint(image, uv + wave * 8.0 / textureSize);
#else
    vec4 texel = paint(image, uv);
#ifdef CUT_OUT
    float covered = texture(coverage, uv).r;
    if (covered < 0.5) {
        discard;
    }
    // Holes are zero, and smaller mip levels have blended them in.
    texel /= paint(coverage, uv).r;
#endif
    return texel;
#endif
}

// How much of the pixel the grid's lines cover. They fade as they crowd, and an axis that the surface faces has none.
float gridCover() {
    vec3 cells = (fromEye + eye) / grid;
    vec3 pixel = max(fwidth(cells), 1e-6);
    vec3 normal = abs(normalize(cross(dFdx(fromEye), dFdy(fromEye))));
    vec3 lines = 1.0 - min(abs(fract(cells + 0.5) - 0.5) / pixel, 1.0);
    lines *= step(normal, vec3(0.95)) * (1.0 - smoothstep(0.08, 0.3, pixel));
    return max(lines.x, max(lines.y, lines.z));
}

void main() {
#if defined(EDGES)
    colour = vec4(hazed(ink.rgb, 0.8), 1.0);
#elif defined(SKY)
    colour = vec4(sky(), 1.0);
#elif defined(TRIGGER)
    colour = vec4(vec3(1.0, 0.6, 0.2) * brightness, 0.14);
#elif defined(OUTDOORS)
    vec4 texel = surface();
#ifdef LIGHT_ONLY
    texel = vec4(vec3(0.5), 1.0);
#endif
    vec3 light = (skyLight + sunLight * sunlitAt(fromEye + eye)) * 1.2;
#if !defined(UNLIT) && !defined(LIQUID)
    light = max(light, textureLod(lightmaps, lightUv, 0.0).rgb * (lamps * 255.0 / 128.0));
#endif
    colour = vec4(texel.rgb * mix(vec3(1.0), light, texel.a), 1.0);
#elif defined(UNLIT)
    vec3 lit = surface().rgb * (brightness * exposure);
    // Bright textures roll off instead of clipping.
    colour = vec4(hazed(lit * (1.0 - 0.22 * lit), 0.6), 1.0);
#elif defined(LIQUID)
    colour = vec4(surface().rgb, 1.0);
#else
    vec4 texel = surface();
#ifdef LIGHT_ONLY
    texel = vec4(vec3(0.5), 1.0);
#endif
    vec3 light = textureLod(lightmaps, lightUv, 0.0).rgb * (255.0 / 128.0);
    colour = vec4(texel.rgb * mix(vec3(1.0), light, texel.a), 1.0);
#endif
#if defined(BRIGHTEN) && !defined(UNLIT) && !defined(TRIGGER)
    colour.rgb = sqrt(colour.rgb);
#endif
#if defined(OUTDOORS) && !defined(EDGES)
    colour.rgb = throughAir(colour.rgb, haze, length(fromEye));
#else
    colour.rgb = fogged(colour.rgb, length(fromEye));
#endif
#if defined(GRID) && !defined(SKY)
    colour.rgb = mix(colour.rgb, vec3(0.85), 0.35 * gridCover());
#endif
}
