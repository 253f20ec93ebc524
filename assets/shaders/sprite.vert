// A picture that stands in for a small thing. The light is turned into the thing's own frame, which
// its pixels' normals are in.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 paint; // its tint, and how much its edge glows
layout(location = 6) in float haze;

noperspective out vec2 uv;
flat out vec4 tint_color; // alpha: the share of its colour that the veil leaves
flat out vec3 to_sun, to_sky, veil;

const float EDGE_SHARE = 0.2; // of a thing's pixels that are near enough to its edge to glow

vec3 turned_back(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) - rotation.w * v);
}

void main() {
    // Divided here, as llvmpipe misplaces noperspective values where it clips at the picture's edge.
    gl_Position = view_projection * vec4(position, 1.0);
    gl_Position /= abs(gl_Position.w);
    float glow = EDGE_SHARE * paint.a;
    tint_color = vec4(paint.rgb, (1.0 - glow) * (1.0 - haze));
    to_sun = turned_back(TO_SUN);
    to_sky = turned_back(vec3(0.0, 1.0, 0.0));
    veil = mix(glow * EDGE_COLOR, sky, haze);
    uv = corner_uv;
}
