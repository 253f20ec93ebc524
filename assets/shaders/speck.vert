layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint; // alpha: how much of it has given way to the sky

uniform mat4 view_projection, grade;
uniform vec3 sky;

flat out vec3 color;

void main() {
    gl_Position = view_projection * vec4(position, 1.0);
    color = (grade * vec4(mix(paint.rgb, sky, paint.a), 1.0)).rgb;
}
