// A rounded patch of shade. Each vertex is a corner of the patch's straight-sided middle, pushed
// out along its rounding.
layout(location = 0) in vec4 outline; // which corner (xy), and the push (zw)
layout(location = 1) in vec4 place;   // xyz, and strength
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 size; // half the middle's width and depth, and the rounding

uniform mat4 view_projection;

flat out vec3 shade;

const vec3 DARKEST_BAND = vec3(0.84, 0.82, 0.88);

void main() {
    vec2 across = outline.xy * size.xy + outline.zw * size.z;
    vec3 v = vec3(across.x, 0.0, across.y);
    v += 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
    gl_Position = view_projection * vec4(place.xyz + v, 1.0);
    shade = mix(vec3(1.0), DARKEST_BAND, place.w);
}
