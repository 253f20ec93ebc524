// A square that faces the eye, round a sphere. A flame's is taller, and stands upright.
uniform mat4 view_projection;
uniform vec4 sphere; // its centre and radius
uniform vec3 right, up;

out vec2 place; // in radii from the centre

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
#ifdef FLAME
    place = place * vec2(1.5, 2.1) + vec2(0.0, 1.0);
#endif
    gl_Position = view_projection * vec4(sphere.xyz + (right * place.x + up * place.y) * sphere.w, 1.0);
}
