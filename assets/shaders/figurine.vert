// Skins and lights a model's vertices. rig/posture.c does the same skinning on the processor.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 paint;

uniform bool glows;

out vec3 color;
#ifdef TWO_SIDED
out vec3 back_color;
#endif
#ifdef TEXTURED
layout(location = 6) in vec2 vertex_uv;
out vec2 uv;
out float edge; // it goes on after the picture
#endif
#ifdef PIERCED
out vec3 from_eye;
#endif

#ifdef RIGGED
layout(location = 8) in uvec4 joints;
layout(location = 9) in vec4 weights;

void skin(inout vec3 point, inout vec3 facing) {
#ifdef BLENDED
    mat3x4 rows = rows_of(joints.x) * weights.x + rows_of(joints.y) * weights.y +
                  rows_of(joints.z) * weights.z + rows_of(joints.w) * weights.w;
#else
    mat3x4 rows = rows_of(joints.x);
#endif
    point = vec4(point, 1.0) * rows;
    // Cofactors keep a normal square to its face under uneven scale.
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    facing *= mat3(cross(y, z), cross(z, x), cross(x, y));
    facing *= (dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0) / max(length(facing), 1e-30);
}
#endif

vec3 shaded(vec3 facing, float glow) {
    vec3 lit = glows ? paint.rgb : paint.rgb * light_on(facing);
#ifdef TEXTURED
    return lit * (1.0 - glow);
#else
    return graded(mix(mix(lit, EDGE_COLOR, glow), sky, copy.y));
#endif
}

void main() {
    vec3 point = position, facing = normal;
#ifdef RIGGED
    skin(point, facing);
#endif
    vec3 world = place.xyz + turned(point) * place.w;
    gl_Position = view_projection * vec4(world, 1.0);

    facing = turned(facing);
    float glow = edge_glow(facing);
    color = shaded(facing, glow);
    face_sun(world, facing, glows);
#ifdef TWO_SIDED
    back_color = shaded(-facing, glow);
#endif
#ifdef TEXTURED
    uv = vertex_uv;
    edge = glow;
#endif
#ifdef PIERCED
    from_eye = world;
#endif
}
