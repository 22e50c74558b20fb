// Core OpenGL has no wide lines, so each one is a quad, widened here in screen space.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 otherEnd;
layout(location = 2) in vec4 vertexColour;
// Half the width, signed by side; and 1 at the start of the line or -1 at its end.
layout(location = 3) in vec2 corner;

uniform vec2 viewSize;

out vec4 tint;
flat out float halfWidth;
noperspective out float across;

const float nearest = 2.5;
// Lines move this fraction of the way to the eye, so that an edge wins over the faces that meet at it.
const float depthBias = 0.006;

vec4 inFront(vec4 end, vec4 other) {
    return end.w < nearest ? mix(end, other, (nearest - end.w) / (other.w - end.w)) : end;
}

void main() {
    // A 2D view, whose w is the same everywhere, has no eye to move to.
    float bias = transpose(viewProjection)[3].xyz == vec3(0.0) ? 0.0 : depthBias;
    vec4 here = toClip(mix(position, eye, bias));
    vec4 there = toClip(mix(otherEnd, eye, bias));
    tint = vertexColour;
#ifndef THROUGH_WALLS
    tint.a *= clarity(distance(position, eye));
#endif
    halfWidth = abs(corner.x);
    across = corner.x + sign(corner.x);
    if (here.w < nearest && there.w < nearest) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    vec4 a = inFront(here, there);
    vec4 b = inFront(there, here);
    vec2 along = (b.xy / b.w - a.xy / a.w) * viewSize * corner.y;
    vec2 side = vec2(-along.y, along.x) / max(length(along), 1e-6);
    // With w at 1, clipping at the screen's edge leaves `across` linear on every driver.
    gl_Position = vec4(a.xy / a.w + side * across * 2.0 / viewSize, a.z / a.w, 1.0);
}
