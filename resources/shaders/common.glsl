// Comes before every shader, of either stage.
uniform mat4 viewProjection;
// What `viewProjection` measures from. Outdoors it is the eye, since floats are coarse far from 0.
uniform vec3 origin;
uniform vec3 eye;

vec4 toClip(vec3 position) {
    return viewProjection * vec4(position - origin, 1.0);
}

#ifdef FOG
uniform vec3 fogColour;
// For each unit of distance: exponential, exponential squared and linear. Two of them are 0.
uniform vec3 fogRates;

float clarity(float range) {
    vec3 depth = fogRates * range;
    return exp(-depth.x - depth.y * depth.y) * max(1.0 - depth.z, 0.0);
}

vec3 fogged(vec3 colour, float range) {
    return mix(fogColour, colour, clarity(range));
}
#else
#define clarity(range) 1.0
#define fogged(colour, range) (colour)
#endif

#ifdef UNTEXTURED
// The smallest mip level is the average colour.
#define paint(image, uv) textureLod(image, vec2(0.5), 20.0)
#else
#define paint(image, uv) texture(image, uv)
#endif

#ifdef OUTDOORS
uniform vec3 sun;
uniform vec3 toLight;
uniform vec3 lightColour;
uniform vec3 ambient;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 sunGlow;
uniform sampler2D shadows;
// The corner of their square, and 1 over its width.
uniform vec3 shadowPlace;

float sunlitAt(vec3 position) {
    return textureLod(shadows, (position.xy - shadowPlace.xy) * shadowPlace.z, 0.0).r;
}

vec3 daylight(vec3 normal, float sunlit) {
    // A low sun would leave level ground dark; real ground is rough, and catches more of it.
    float caught = max(dot(normal, toLight), 0.0) + 0.16 * (1.0 - toLight.z) * max(normal.z, 0.0);
    return ambient * (0.8 + 0.2 * normal.z) + lightColour * (sunlit * caught);
}

vec3 skyColour(vec3 direction) {
    float low = 1.0 - max(direction.z, 0.0);
    low *= low;
    float near = 0.5 + 0.5 * dot(direction, sun);
    near *= near;
    near *= near;
    float lowest = low * low;
    return mix(zenith, horizon, lowest * (0.55 + 0.45 * lowest)) + sunGlow * (near * (0.2 * near + 0.8 * lowest));
}

vec3 hazeToward(vec3 fromEye) {
    return skyColour(vec3(fromEye.xy / max(length(fromEye.xy), 1.0), 0.0));
}

// Even clear air turns far things the colour of the horizon.
vec3 throughAir(vec3 colour, vec3 haze, float range) {
    float left = 330000.0 / (330000.0 + range);
    return fogged(mix(haze, colour, left * left), range);
}
#endif
