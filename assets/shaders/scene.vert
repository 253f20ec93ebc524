// Lights each face once, here, so that a software rasteriser has nothing to do per pixel.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint; // alpha: 1 takes the tint, 2 glows, out of 255

flat out vec3 color;
#ifdef TEXTURED
layout(location = 6) in vec2 vertex_uv;
out vec2 uv;
flat out vec3 lighting;
#endif

void main() {
    vec3 world = place.xyz + turned(position) * place.w;
    gl_Position = view_projection * vec4(world, 1.0);

    vec3 facing = turned(normal);
    int flags = int(paint.a * 255.0 + 0.5);
    vec3 light = (flags & 2) != 0 ? vec3(1.0) : light_on(facing);
    color = ((flags & 1) != 0 ? tint.rgb : paint.rgb) * light;
    color = mix(color, EDGE_COLOR, edge_glow(facing));
#ifdef TEXTURED
    uv = vertex_uv;
    lighting = light;
#endif
}
