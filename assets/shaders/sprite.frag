noperspective in vec2 uv;
flat in vec3 tint_color, side_light, top_light, veil;
out vec4 pixel;

uniform sampler2D atlas; // alpha is as sprite_baking.h describes

void main() {
    vec4 texel = texelFetch(atlas, ivec2(uv), 0);
    if (texel.a == 0.0)
        discard;
    bool is_tinted = texel.a > 0.5;
    float upward = 2.0 * texel.a - (is_tinted ? 1.0 : 0.0);
    pixel = vec4(graded((is_tinted ? tint_color : texel.rgb) * mix(side_light, top_light, upward) + veil), 1.0);
}
