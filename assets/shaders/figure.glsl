// What the vertex shaders of parts and of figurines share: where a copy stands, and its light.
layout(location = 3) in vec4 place; // xyz, and scale
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 tint; // alpha: how much its edge glows

uniform mat4 view_projection;
uniform vec3 eye;

const vec3 TO_SUN = vec3(-0.48, 0.78, 0.40);
const vec3 SUN = vec3(0.24, 0.23, 0.15);
const vec3 FILL_FROM_ABOVE = vec3(0.83, 0.83, 0.87);
const vec3 FILL_FROM_BELOW = vec3(0.80, 0.73, 0.68);
const vec3 TO_BOUNCE = vec3(0.87, 0.0, 0.5);
const vec3 BOUNCE = vec3(0.07, 0.09, 0.10);
const vec3 EDGE_COLOR = vec3(1.0, 1.0, 0.85);

vec3 turned(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 light_on(vec3 facing) {
    return mix(FILL_FROM_BELOW, FILL_FROM_ABOVE, facing.y * 0.5 + 0.5) +
           SUN * max(dot(facing, TO_SUN) * 0.85 + 0.15, 0.0) +
           BOUNCE * abs(dot(facing, TO_BOUNCE));
}

// The share of a face's colour that gives way to EDGE_COLOR.
float edge_glow(vec3 facing) {
    float grazing = 1.0 - abs(dot(facing, normalize(eye - place.xyz)));
    return tint.a * grazing * grazing * grazing;
}
