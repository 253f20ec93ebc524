layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_color;

uniform mat4 view_projection;
uniform vec3 eye;

flat out vec4 color;

// A collider lies on or just inside what is drawn, so its lines come this much nearer the eye.
const float LIFT_SHARE = 0.012;

void main() {
    gl_Position = view_projection * vec4(mix(position, eye, LIFT_SHARE), 1.0);
    color = vertex_color;
}
