in vec2 uv;
in vec4 tint;

uniform sampler2D image;

out vec4 colour;

void main() {
    vec4 texel = texture(image, uv);
    colour = vec4(texel.rgb * tint.rgb, tint.a) * texel.a;
}
