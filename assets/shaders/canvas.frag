noperspective in vec2 uv;
flat in vec4 color;
flat in vec4 shape;
out vec4 pixel;

uniform sampler2D glyphs;

void main() {
#ifdef TEXTURED
    pixel = color * texelFetch(glyphs, ivec2(uv), 0);
#else
    float away = length(max(abs(uv) - shape.xy, 0.0));
    float cover = clamp(min(shape.z - away, away - shape.w) + 0.5, 0.0, 1.0);
    pixel = vec4(color.rgb, color.a * cover);
#endif
}
