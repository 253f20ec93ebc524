#include "view/world/sprite_baking.h"

#include <string.h>

enum { TINTED_BIT = 128, NORMAL_STEPS = 5 };

SpriteAxes sprite_axes(vec3s toward) {
    float level = sqrtf(toward.x * toward.x + toward.z * toward.z);
    vec3s right = level > 0 ? v3(toward.z / level, 0, -toward.x / level) : v3(1, 0, 0);
    return (SpriteAxes){right, glms_vec3_cross(toward, right), toward};
}

static vec3s along(SpriteAxes axes, vec3s point) {
    return v3(glms_vec3_dot(point, axes.right), glms_vec3_dot(point, axes.up),
              glms_vec3_dot(point, axes.toward));
}

static Color paint_of(const MeshVertex *lead) {
    int digits = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int normal = lead->color.a & MESH_GLOWS ? 127 * (axis == 1) : lead->normal[axis];
        digits = NORMAL_STEPS * digits + ((normal + 127) * (NORMAL_STEPS - 1) + 127) / 254;
    }
    Color paint = lead->color;
    paint.a = (uint8_t)((lead->color.a & MESH_TINTED ? TINTED_BIT : 0) + 1 + digits);
    return paint;
}

// The corners are in pixels. Each row's span lies between the edges that cross its middle.
static void fill_triangle(const vec3s corners[3], const MeshVertex *lead, int side, Color *pixels,
                          float *depths) {
    vec3s a = corners[0],
          normal = glms_vec3_cross(glms_vec3_sub(corners[1], a), glms_vec3_sub(corners[2], a));
    if (!(normal.z > 0))
        return;
    Color paint = paint_of(lead);
    float low = glm_min(a.y, glm_min(corners[1].y, corners[2].y)),
          high = glm_max(a.y, glm_max(corners[1].y, corners[2].y));
    vec2s slope = {{-normal.x / normal.z, -normal.y / normal.z}};
    for (int y = (int)(low + 0.5f); y < side && (float)y + 0.5f <= high; y++) {
        float middle = (float)y + 0.5f, left = (float)side, right = 0;
        for (int edge = 0; edge < 3; edge++) {
            vec3s from = corners[edge], to = corners[(edge + 1) % 3];
            if ((from.y <= middle) == (to.y <= middle))
                continue;
            float x = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
            left = glm_min(left, x);
            right = glm_max(right, x);
        }
        float row_depth = a.z + slope.y * (middle - a.y) + slope.x * (0.5f - a.x);
        for (int x = (int)(left + 0.5f), end = (int)glm_min(right + 0.5f, (float)side); x < end;
             x++) {
            float near = row_depth + slope.x * (float)x;
            if (near > depths[y * side + x]) {
                depths[y * side + x] = near;
                pixels[y * side + x] = paint;
            }
        }
    }
}

void sprite_bake(const MeshSet *set, int model, int detail, SpriteAxes axes, int side,
                 BakedSprite *sprite) {
    Mesh mesh = set->models.items[model].meshes[detail];
    const MeshSection *first = &set->sections.items[mesh.first_section],
                      *last = first + mesh.section_count - 1;
    const uint32_t *indices = set->indices.items + first->first_index,
                   *end = set->indices.items + last->first_index + last->index_count;
    vec3s middle = bounds_centre(set->models.items[model].kind->drawn);
    Bounds reach = bounds_empty();
    vec3s *points = memory_resize(NULL, (size_t)mesh.vertex_count, sizeof *points);
    for (int i = 0; i < mesh.vertex_count; i++) {
        points[i] =
            along(axes, glms_vec3_sub(set->vertices.items[mesh.first_vertex + i].position, middle));
        reach =
            (Bounds){glms_vec3_minv(reach.min, points[i]), glms_vec3_maxv(reach.max, points[i])};
    }
    memset(sprite->pixels, 0, (size_t)side * (size_t)side * sizeof(Color));
    sprite->least = reach.min;
    sprite->most = reach.max;

    float depths[SPRITE_MOST_SIDE * SPRITE_MOST_SIDE];
    for (int i = 0; i < side * side; i++)
        depths[i] = -FLT_MAX;
    vec3s pixel_m = glms_vec3_maxv(glms_vec3_divs(bounds_size(reach), (float)side),
                                   glms_vec3_broadcast(1e-12f));
    for (int i = 0; i < mesh.vertex_count; i++)
        points[i] = glms_vec3_div(glms_vec3_sub(points[i], reach.min), pixel_m);
    for (const uint32_t *index = indices; index < end; index += 3) {
        uint32_t origin = (uint32_t)mesh.first_vertex;
        fill_triangle((vec3s[]){points[index[0] - origin], points[index[1] - origin],
                                points[index[2] - origin]},
                      &set->vertices.items[*index], side, sprite->pixels, depths);
    }
    free(points);
}
