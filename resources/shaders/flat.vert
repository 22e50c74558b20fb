layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertexColour;

out vec4 tint;

void main() {
    gl_Position = toClip(position);
#ifdef WIRE
    // Toward the eye, so that an edge wins over the faces that meet at it.
    gl_Position.z -= 0.02;
#endif
    tint = vertexColour;
#ifndef WIRE
    tint.rgb = fogged(tint.rgb, distance(position, eye));
#endif
}
