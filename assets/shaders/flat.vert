layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;

uniform mat4 view_projection;
uniform mat4 grade;

flat out vec3 color;

void main() {
    gl_Position = view_projection * vec4(position, 1.0);
    color = (grade * vec4(paint.rgb, 1.0)).rgb;
}
