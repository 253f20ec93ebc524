in vec2 across;
flat in vec4 shape;
flat in float strength;
out vec4 pixel;

const vec3 SHADE = vec3(0.33, 0.33, 0.2); // taken from what is beneath

void main() {
    vec2 beyond = max(abs(across) - shape.xy, 0.0);
    float away = dot(beyond, beyond);
    pixel = vec4(1.0 - SHADE * (away < shape.z ? strength : away < shape.w ? 0.4 * strength : 0.0), 1.0);
}
