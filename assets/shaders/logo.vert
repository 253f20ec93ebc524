layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_spot; // on the badge or the board, from -1 to 1

uniform mat4 to_clip;
uniform vec3 up; // in the model's frame; zero for a board, which is not shaded

out vec2 spot;
out float light;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    spot = vertex_spot;
    light = 1.0 - 0.25 * max(0.3 * length(up) - 2.0 * dot(position, up), 0.0);
}
