in vec2 uv;
in vec3 tint;
flat in vec3 veil;

uniform sampler2D image;

out vec4 colour;

void main() {
    vec4 texel = texture(image, uv);
    // Under a half, so that far trees do not thin out as their holes blur.
    if (texel.a < 0.4) {
        discard;
    }
#ifdef UNTEXTURED
    texel = paint(image, uv);
#endif
    colour = vec4(texel.rgb * tint + veil, 1.0);
}
