// What the shaders of parts and of figurines share: where a copy stands, and its light.
uniform mat4 grade;

vec3 graded(vec3 color) {
    return (grade * vec4(color, 1.0)).rgb;
}

const vec3 TO_SUN = vec3(-0.48, 0.78, 0.40);
const vec3 SUN = vec3(0.38, 0.34, 0.20);
const vec3 FILL_FROM_ABOVE = vec3(0.73, 0.75, 0.83);
const vec3 FILL_FROM_BELOW = vec3(0.69, 0.65, 0.69);
const vec3 TO_BOUNCE = vec3(0.87, 0.0, 0.5);
const vec3 BOUNCE = vec3(0.11, 0.12, 0.11);
const vec3 EDGE_COLOR = vec3(1.0, 1.0, 0.85);

// Each is the cosine between a face and one of the lights.
vec3 light_of(float to_sky, float to_sun, float to_bounce) {
    return mix(FILL_FROM_BELOW, FILL_FROM_ABOVE, to_sky * 0.5 + 0.5) +
           SUN * max(to_sun * 0.85 + 0.15, 0.0) + BOUNCE * abs(to_bounce);
}

#ifdef VERTEX
layout(location = 3) in vec4 place; // xyz from the eye, and scale
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 tint; // alpha: how much its edge glows
layout(location = 7) in vec2 copy; // the first joint of its palette, and its haze

uniform mat4 view_projection;
uniform vec3 sky;

vec3 turned(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 light_on(vec3 facing) {
    return light_of(facing.y, dot(facing, TO_SUN), dot(facing, TO_BOUNCE));
}

// The share of a face's colour that gives way to EDGE_COLOR.
float edge_glow(vec3 facing) {
    float grazing = 1.0 - abs(dot(facing, normalize(-place.xyz)));
    return tint.a * grazing * grazing * grazing;
}

#ifdef RIGGED
uniform samplerBuffer palettes; // the top three rows of each matrix

mat3x4 rows_of(uint joint) {
    int first = 3 * (int(copy.x) + int(joint));
    return mat3x4(texelFetch(palettes, first), texelFetch(palettes, first + 1),
                  texelFetch(palettes, first + 2));
}
#endif
#endif

#ifdef SUN_SHADOWS
uniform float sun_texel; // in metres; 0 while there are no shadows
#ifdef VERTEX
uniform mat4 sun_view_projection;
out vec4 sun_place;
out float sunlit;

// From a little above the face, which would otherwise shade itself in stripes.
void face_sun(vec3 world, vec3 facing, bool glows) {
    sun_place = sun_view_projection * vec4(world + 2.0 * sun_texel * facing, 1.0);
    sunlit = glows || sun_texel == 0.0 ? 0.0 : smoothstep(0.05, 0.5, dot(facing, TO_SUN));
}
#else
uniform sampler2DShadow sun_depths;
in vec4 sun_place;
in float sunlit;
const vec3 SHADE = vec3(0.22, 0.22, 0.13);

vec3 shadowed(vec3 color) {
    vec3 at = sun_place.xyz / sun_place.w;
    float within = 1.0 - smoothstep(0.75, 1.0, max(length(at.xy), abs(at.z)));
    vec2 texel = 0.7 / vec2(textureSize(sun_depths, 0));
    float lit = 0.0;
    for (int i = 0; i < 4; i++)
        lit += texture(sun_depths, at * 0.5 + 0.5 + vec3((vec2(i & 1, i >> 1) * 2.0 - 1.0) * texel, 0.0));
    return sunlit > 0.0 ? color * (1.0 - SHADE * sunlit * within * (1.0 - lit / 4.0)) : color;
}
#endif
#else
#define face_sun(world, facing, glows)
#define shadowed(color) (color)
#endif
