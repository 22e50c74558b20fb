in vec4 tint;
in vec2 uv;

uniform sampler2D skin;

out vec4 colour;

void main() {
    colour = tint;
#ifndef PLAIN
    vec4 texel = texture(skin, uv);
    colour.rgb *= texel.rgb;
#endif
#ifdef CUT_OUT
    if (texel.a < 0.3) {
        discard;
    }
#endif
}
