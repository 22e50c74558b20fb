in vec4 tint;
in vec2 uv;
in vec3 veil;

uniform sampler2D skin;

out vec4 colour;

void main() {
    colour = tint;
#ifndef PLAIN
    colour.rgb *= paint(skin, uv).rgb;
#endif
#if defined(OUTDOORS) || defined(FOG)
    colour.rgb += veil;
#endif
#ifdef CUT_OUT
    if (texture(skin, uv).a < 0.3) {
        discard;
    }
#endif
}
