// A picture that stands in for a small thing, lit as the thing's own faces would be.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 paint; // its tint, and how much its edge glows
layout(location = 6) in float haze;

noperspective out vec2 uv;
flat out vec3 tint_color, side_light, top_light, veil;

const float EDGE_SHARE = 0.2; // of a thing's pixels that are near enough to its edge to glow

void main() {
    gl_Position = view_projection * vec4(position, 1.0);
    vec3 front = normalize(vec3(-position.x, 0.0, 1e-9 - position.z)), across = vec3(front.z, 0.0, -front.x);
    float glow = EDGE_SHARE * paint.a, clear = (1.0 - glow) * (1.0 - haze);
    side_light = clear * 0.5 * (light_on(0.85 * front + 0.5 * across) + light_on(0.85 * front - 0.5 * across));
    top_light = clear * light_on(vec3(0.0, 1.0, 0.0));
    veil = mix(glow * EDGE_COLOR, sky, haze);
    tint_color = paint.rgb;
    uv = corner_uv;
}
