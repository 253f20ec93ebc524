// One quad for each patch of shade.
layout(location = 0) in vec4 place; // xyz, and strength
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec4 size; // half its straight-sided middle (xy), and the two bands' radii

uniform mat4 view_projection;

out vec2 across;
flat out vec4 shape;
flat out float strength;

void main() {
    across = (vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0) * (size.xy + size.w);
    vec3 v = vec3(across.x, 0.0, across.y);
    v += 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
    gl_Position = view_projection * vec4(place.xyz + v, 1.0);
    shape = vec4(size.xy, size.zw * size.zw);
    strength = place.w;
}
