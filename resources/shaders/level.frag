in vec2 uv;
in vec3 fromEye;
flat in float brightness;

uniform sampler2D image;

out vec4 colour;

// Game textures are painted dark, to be doubled by a lightmap.
const float exposure = 1.55;
const vec3 hazeColour = vec3(0.07, 0.085, 0.12);
// Haze tells a near wall from a far one of the same texture. It is half its greatest strength at this distance.
const float hazeDistance = 1100.0;
const float greatestHaze = 0.6;

void main() {
#if defined(SKY)
    // The right half of a sky texture is its far layer, seen on a flattened dome.
    vec2 dome = fract(normalize(fromEye * vec3(1.0, 1.0, 3.0)).xy * 3.0);
    colour = vec4(textureLod(image, vec2(0.5 + 0.5 * dome.x, dome.y), 0.0).rgb, 1.0);
#elif defined(TRIGGER)
    colour = vec4(vec3(1.0, 0.6, 0.2) * brightness, 0.14);
#else
    vec4 texel = texture(image, uv);
#ifdef CUT_OUT
    if (texel.a < 0.5) {
        discard;
    }
    // Holes are black, and smaller mip levels have blended them in.
    texel.rgb /= texel.a;
#endif
    float haze = greatestHaze / (1.0 + hazeDistance * gl_FragCoord.w);
    vec3 lit = texel.rgb * (brightness * exposure);
    // Bright textures roll off instead of clipping.
    colour = vec4(mix(lit * (1.0 - 0.22 * lit), hazeColour, haze), 1.0);
#endif
}
