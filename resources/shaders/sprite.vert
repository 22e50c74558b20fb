layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texturePoint;
// Premultiplied: with no alpha it only adds light.
layout(location = 2) in vec4 vertexColour;

out vec2 uv;
out vec4 tint;

void main() {
    uv = texturePoint;
    tint = vertexColour;
#ifdef ON_SCREEN
    gl_Position = vec4(position, 1.0);
#else
    gl_Position = toClip(position);
    tint *= clarity(distance(position, eye));
#endif
}
