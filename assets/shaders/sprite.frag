noperspective in vec2 uv;
flat in vec4 tint_color;
flat in vec3 to_sun, to_sky, veil;
out vec4 pixel;

uniform sampler2D atlas; // alpha is as sprite_baking.h describes

void main() {
    vec4 texel = texelFetch(atlas, ivec2(uv), 0);
    if (texel.a == 0.0)
        discard;
    bool is_tinted = texel.a > 0.5;
    vec3 digits = floor((255.0 * texel.a - (is_tinted ? 128.5 : 0.5)) * vec3(1.0, 0.2, 0.04));
    vec3 facing = 0.5 * (digits - 5.0 * vec3(digits.yz, 0.0)) - 1.0;
    float upward = dot(facing, to_sky);
    vec3 light = light_of(upward, dot(facing, to_sun), 0.65 - 0.65 * upward * upward);
    pixel = vec4(graded((is_tinted ? tint_color.rgb : texel.rgb) * light * tint_color.a + veil), 1.0);
}
