in vec4 tint;
flat in float halfWidth;
noperspective in float across;

uniform float opacity;
uniform float pixelRatio;

out vec4 colour;

void main() {
    float coverage = clamp((halfWidth - abs(across)) * pixelRatio + 0.5, 0.0, 1.0);
    colour = vec4(tint.rgb, tint.a * coverage * opacity);
}
