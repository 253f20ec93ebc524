layout(location = 0) in vec2 position; // pixels from the top left
layout(location = 1) in vec2 vertex_uv; // text: in the atlas; a shape: pixels from its middle
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec4 vertex_shape; // half its straight-sided middle, its radius, its hole's

uniform vec2 screen;

noperspective out vec2 uv;
flat out vec4 color;
flat out vec4 shape;

void main() {
    gl_Position = vec4(position / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = vertex_uv;
    color = vertex_color;
    shape = vertex_shape;
}
