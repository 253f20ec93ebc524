in vec2 uv;
in vec4 color;
out vec4 pixel;

uniform sampler2D glyphs;

void main() {
#ifdef TEXTURED
    pixel = vec4(color.rgb, color.a * texture(glyphs, uv).r);
#else
    pixel = color;
#endif
}
