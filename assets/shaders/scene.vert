// Lights each face once, here, so that a software rasteriser has nothing to do per pixel.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint; // alpha: 1 takes the tint, 2 glows, 4 shines, 8 is a lamp, out of 255

flat out vec3 color;
#ifdef TEXTURED
layout(location = 6) in vec2 vertex_uv;
out vec2 uv;
flat out vec3 lighting;
flat out vec3 veil; // of haze
#endif
#ifdef RIGGED
layout(location = 8) in vec3 bones; // two, out of 255, and the share that follows the second
#endif

// The sun's, and a fainter one of a bright sky behind the eye, so that it shows from any side.
float highlight(vec3 facing) {
    vec3 to_eye = normalize(-place.xyz);
    vec2 aligned = vec2(dot(facing, normalize(to_eye + TO_SUN)),
                        dot(facing, normalize(to_eye + vec3(-0.4 * to_eye.z, 0.3, 0.4 * to_eye.x))));
    vec2 glint = smoothstep(0.86, 0.99, aligned);
    return max(0.75 * glint.x, 0.5 * glint.y);
}

void main() {
    vec3 point = position, facing = normal;
#ifdef RIGGED
    uvec2 joints = uvec2(bones.xy * 255.0 + 0.5);
    mat3x4 rows = rows_of(joints.x) * (1.0 - bones.z) + rows_of(joints.y) * bones.z;
    point = vec4(point, 1.0) * rows;
    facing = vec4(facing, 0.0) * rows;
#endif
    vec3 world = place.xyz + turned(point) * place.w;
    gl_Position = view_projection * vec4(world, 1.0);

    facing = turned(facing);
    int flags = int(paint.a * 255.0 + 0.5);
    vec3 light = (flags & 2) != 0 ? vec3(1.0) : light_on(facing);
    color = ((flags & 1) != 0 ? tint.rgb : paint.rgb) * light;
    if ((flags & 4) != 0)
        color = mix(0.93 * color, vec3(1.0), highlight(facing));
    color = mix(mix(color, EDGE_COLOR, edge_glow(facing)), sky, copy.y);
    face_sun(world, facing, (flags & 2) != 0);
#ifdef TEXTURED
    uv = vertex_uv;
    lighting = light * (1.0 - copy.y);
    veil = sky * copy.y;
#else
    color = (flags & 8) != 0 ? color : graded(color);
#endif
}
