in vec4 tint;

out vec4 colour;

void main() {
#ifdef TILE
    // Alpha rises from 0 at a tile's edge, so dividing by its slope gives the distance in pixels.
    float inside = clamp(tint.a / max(fwidth(tint.a), 1e-6), 0.0, 1.0);
    colour = vec4(tint.rgb * mix(0.35, 1.0, inside), 1.0);
#else
    colour = tint;
#endif
}
