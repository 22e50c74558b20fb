layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in float shade;
layout(location = 3) in vec2 luxel;
// Outdoors: the normal, and whether the sky is above.
layout(location = 4) in vec4 openness;

uniform vec2 textureSize;
// How far a door or a lift has moved.
uniform vec3 shift;

out vec2 uv;
out vec2 lightUv;
out vec3 fromEye;
flat out float brightness;
#ifdef OUTDOORS
uniform float lampsInTheOpen;
out vec3 skyLight;
out vec3 sunLight;
out vec3 haze;
out float lamps;
#endif

void main() {
    gl_Position = toClip(position + shift);
    uv = texel / textureSize;
    lightUv = luxel;
    fromEye = position + shift - eye;
    brightness = shade;
#ifdef OUTDOORS
    vec3 shaded = daylight(openness.xyz, 0.0);
    skyLight = shaded * (shade * mix(0.6, 1.0, openness.w));
    sunLight = (daylight(openness.xyz, 1.0) - shaded) * openness.w;
    haze = hazeToward(fromEye);
    lamps = mix(1.0, lampsInTheOpen, openness.w);
#endif
}
