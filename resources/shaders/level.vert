layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in float shade;
layout(location = 3) in vec2 luxel;

uniform mat4 viewProjection;
uniform vec3 eye;
uniform vec2 textureSize;
// How far a door or a lift has moved.
uniform vec3 shift;

out vec2 uv;
out vec2 lightUv;
out vec3 fromEye;
flat out float brightness;

void main() {
    gl_Position = viewProjection * vec4(position + shift, 1.0);
    uv = texel / textureSize;
    lightUv = luxel;
    fromEye = position + shift - eye;
    brightness = shade;
}
