#include "view/world/sprite_baking.h"

#include <string.h>

enum { TINTED_BIT = 128, UPWARD_STEPS = 4 }; // few steps keep a frame's colours few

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
    float upward = lead->color.a & MESH_GLOWS
                       ? 1
                       : roundf(UPWARD_STEPS * fmaxf(lead->normal[1], 0) / 127) / UPWARD_STEPS;
    Color paint = lead->color;
    paint.a =
        (uint8_t)((lead->color.a & MESH_TINTED ? TINTED_BIT : 0) + 1 + (TINTED_BIT - 2) * upward);
    return paint;
}

static float twice_area(vec3s a, vec3s b, float x, float y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

// The corners are in pixels.
static void fill_triangle(const vec3s corners[3], Color paint, BakedSprite *sprite,
                          float depths[SPRITE_SIDE][SPRITE_SIDE]) {
    vec3s a = corners[0], b = corners[1], c = corners[2];
    float whole = twice_area(a, b, c.x, c.y);
    if (!(whole > 0))
        return;
    vec3s least = glms_vec3_minv(a, glms_vec3_minv(b, c)),
          most = glms_vec3_maxv(a, glms_vec3_maxv(b, c));
    for (int y = (int)(least.y + 0.5f); y < SPRITE_SIDE && (float)y + 0.5f <= most.y; y++) {
        for (int x = (int)(least.x + 0.5f); x < SPRITE_SIDE && (float)x + 0.5f <= most.x; x++) {
            float of_a = twice_area(b, c, (float)x + 0.5f, (float)y + 0.5f),
                  of_b = twice_area(c, a, (float)x + 0.5f, (float)y + 0.5f),
                  of_c = twice_area(a, b, (float)x + 0.5f, (float)y + 0.5f),
                  near = (of_a * a.z + of_b * b.z + of_c * c.z) / whole;
            if (of_a >= 0 && of_b >= 0 && of_c >= 0 &&
                (!sprite->pixels[y][x].a || near > depths[y][x])) {
                depths[y][x] = near;
                sprite->pixels[y][x] = paint;
            }
        }
    }
}

void sprite_bake(const MeshSet *set, int model, SpriteAxes axes, BakedSprite *sprite) {
    Mesh mesh = set->models.items[model].meshes[SPRITE_SOURCE_DETAIL];
    const MeshSection *first = &set->sections.items[mesh.first_section],
                      *last = first + mesh.section_count - 1;
    const uint32_t *indices = set->indices.items + first->first_index,
                   *end = set->indices.items + last->first_index + last->index_count;
    vec3s middle = bounds_centre(set->models.items[model].kind->drawn);
    Bounds reach = bounds_empty();
    for (const uint32_t *index = indices; index < end; index++)
        reach = bounds_including(
            reach, along(axes, glms_vec3_sub(set->vertices.items[*index].position, middle)));
    memset(sprite->pixels, 0, sizeof sprite->pixels);
    sprite->least = reach.min;
    sprite->most = reach.max;

    float depths[SPRITE_SIDE][SPRITE_SIDE];
    vec3s pixel_m = glms_vec3_maxv(glms_vec3_divs(bounds_size(reach), SPRITE_SIDE),
                                   glms_vec3_broadcast(1e-12f));
    for (const uint32_t *index = indices; index < end; index += 3) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++) {
            vec3s point =
                along(axes, glms_vec3_sub(set->vertices.items[index[i]].position, middle));
            corners[i] = glms_vec3_div(glms_vec3_sub(point, reach.min), pixel_m);
        }
        fill_triangle(corners, paint_of(&set->vertices.items[*index]), sprite, depths);
    }
}
