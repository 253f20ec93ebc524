layout(location = 0) in vec2 position; // pixels from the top left
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

uniform vec2 screen;

out vec2 uv;
out vec4 color;

void main() {
    gl_Position = vec4(position / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = vertex_uv;
    color = vertex_color;
}
