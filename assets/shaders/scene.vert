// Lights each face once, here, so that a software rasteriser has nothing to do per pixel.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint; // alpha: 1 takes the tint, 2 glows, out of 255
layout(location = 3) in vec4 place; // xyz, and scale
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 tint; // alpha: how much its edge glows

uniform mat4 view_projection;
uniform vec3 eye;

flat out vec3 color;
#ifdef TEXTURED
layout(location = 6) in vec2 vertex_uv;
out vec2 uv;
flat out vec3 lighting;
#endif

const vec3 TO_SUN = vec3(-0.48, 0.78, 0.40);
const vec3 SUN = vec3(0.24, 0.23, 0.15);
const vec3 FILL_FROM_ABOVE = vec3(0.83, 0.83, 0.87);
const vec3 FILL_FROM_BELOW = vec3(0.80, 0.73, 0.68);
const vec3 TO_BOUNCE = vec3(0.87, 0.0, 0.5);
const vec3 BOUNCE = vec3(0.07, 0.09, 0.10);

vec3 turned(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    vec3 world = place.xyz + turned(position) * place.w;
    gl_Position = view_projection * vec4(world, 1.0);

    vec3 facing = turned(normal);
    int flags = int(paint.a * 255.0 + 0.5);
    vec3 light = mix(FILL_FROM_BELOW, FILL_FROM_ABOVE, facing.y * 0.5 + 0.5) +
                 SUN * max(dot(facing, TO_SUN) * 0.85 + 0.15, 0.0) +
                 BOUNCE * abs(dot(facing, TO_BOUNCE));
    light = (flags & 2) != 0 ? vec3(1.0) : light;
    color = ((flags & 1) != 0 ? tint.rgb : paint.rgb) * light;

    float grazing = 1.0 - abs(dot(facing, normalize(eye - place.xyz)));
    color = mix(color, vec3(1.0, 1.0, 0.85), tint.a * grazing * grazing * grazing);
#ifdef TEXTURED
    uv = vertex_uv;
    lighting = light;
#endif
}
