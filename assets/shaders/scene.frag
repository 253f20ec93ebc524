flat in vec3 color;
out vec4 pixel;

#ifdef TEXTURED
in vec2 uv;
flat in vec3 lighting;
flat in vec3 veil;
uniform sampler2D picture; // premultiplied by its alpha
#endif

void main() {
#ifdef TEXTURED
    vec4 texel = texture(picture, uv);
    pixel = vec4(shadowed(graded(mix(color, veil, texel.a) + texel.rgb * lighting)), 1.0);
#else
    pixel = vec4(shadowed(color), 1.0);
#endif
}
