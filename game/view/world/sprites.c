#include "view/world/sprites.h"

enum { ATLAS_SIDE = 2048 };

// A model is seen from so many headings in each quarter turn, and from so many heights above and
// below its middle. A larger picture needs more of them, or it would be seen to jump.
static const struct {
    int side, detail;
    int headings_a_quarter, heights;
} SIZES[SPRITE_SIZE_COUNT] = {[SPRITES_SMALL] = {32, 2, 8, 6}, [SPRITES_LARGE] = {64, 1, 20, 16}};

static int cells_across(const Sprites *sprites) {
    return ATLAS_SIDE / SIZES[sprites->size].side;
}

static int heading_count(const Sprites *sprites) {
    return 4 * SIZES[sprites->size].headings_a_quarter;
}

static int direction_count(const Sprites *sprites) {
    return heading_count(sprites) * (2 * SIZES[sprites->size].heights + 1);
}

static const Attribute CORNER[] = {
    {0, 3, GPU_FLOAT, offsetof(SpriteCorner, position)},
    {1, 2, GPU_FLOAT, offsetof(SpriteCorner, uv)},
    {2, 4, GPU_UNSIGNED_BYTE, offsetof(SpriteCorner, paint)},
    {4, 4, GPU_FLOAT, offsetof(SpriteCorner, rotation)},
    {6, 1, GPU_FLOAT, offsetof(SpriteCorner, haze)},
};

bool sprites_init(Sprites *sprites, SpriteSize size, Error *error) {
    sprites->size = size;
    GpuPass *pass = &sprites->pass;
    pass->program = gpu_program_with("sprite", "", "figure", error);
    pass->buffer = gpu_buffer(NULL, 0, sizeof(SpriteCorner));
    pass->vertex_array = gpu_vertex_array(0);
    gpu_attributes(pass->buffer, CORNER, COUNT_OF(CORNER), sizeof(SpriteCorner), 0, false);
    return pass->program != 0;
}

void sprites_destroy(Sprites *sprites) {
    gpu_pass_destroy(&sprites->pass);
    gpu_delete_texture(sprites->atlas);
    free(sprites->cell_of_key);
    LIST_FREE(sprites->cells);
    LIST_FREE(sprites->corners);
}

void sprites_use(Sprites *sprites, const MeshSet *set) {
    sprites->set = set;
    free(sprites->cell_of_key);
    sprites->cell_of_key = memory_zeroed(
        (size_t)set->models.count * (size_t)direction_count(sprites) + 1, sizeof(uint16_t));
    sprites->cells.count = sprites->next_to_replace = 0;
}

// Headings are spaced evenly round a diamond, which takes no trigonometry.
static int direction_of(const Sprites *sprites, vec3s toward) {
    float across = toward.x / fmaxf(fabsf(toward.x) + fabsf(toward.z), FLT_MIN);
    float quarters = toward.z >= 0 ? across + 4 : 2 - across;
    int heading = (int)(quarters * (float)SIZES[sprites->size].headings_a_quarter + 0.5f) %
                  heading_count(sprites);
    return (int)((toward.y + 1) * (float)SIZES[sprites->size].heights + 0.5f) *
               heading_count(sprites) +
           heading;
}

static vec3s middle_of_direction(const Sprites *sprites, int direction) {
    int row = direction / heading_count(sprites);
    float quarters = (float)(direction % heading_count(sprites)) /
                     (float)SIZES[sprites->size].headings_a_quarter,
          y = glm_clamp((float)row / (float)SIZES[sprites->size].heights - 1, -0.98f, 0.98f);
    float x = quarters <= 1   ? quarters
              : quarters <= 3 ? 2 - quarters
                              : quarters - 4,
          z = fabsf(quarters - 2) - 1;
    return v3_along(v3(0, y, 0), glms_vec3_normalize(v3(x, 0, z)), sqrtf(1 - y * y));
}

// How far an egg as large as the model's box reaches along each axis. A picture is stretched by
// this, so its outline changes smoothly from one direction's to the next.
static vec3s reach_along(const Kind *kind, SpriteAxes axes) {
    vec3s size = glms_vec3_adds(bounds_size(kind->drawn), 0.05f * kind->radius_m);
    return v3(glms_vec3_norm(glms_vec3_mul(size, axes.right)),
              glms_vec3_norm(glms_vec3_mul(size, axes.up)),
              glms_vec3_norm(glms_vec3_mul(size, axes.toward)));
}

// Returns -1 where this picture has used them all.
static int take_cell(Sprites *sprites) {
    int cell_count = cells_across(sprites) * cells_across(sprites);
    if (sprites->cells.count < cell_count) {
        LIST_PUSH(sprites->cells, (SpriteCell){0});
        return sprites->cells.count - 1;
    }
    for (int tried = 0; tried < cell_count; tried++) {
        int index = sprites->next_to_replace;
        sprites->next_to_replace = (index + 1) % cell_count;
        if (sprites->cells.items[index].picture != sprites->picture)
            return index;
    }
    return -1;
}

static void bake(Sprites *sprites, int model, int direction, int index) {
    SpriteAxes axes = sprite_axes(middle_of_direction(sprites, direction));
    BakedSprite baked;
    int side = SIZES[sprites->size].side;
    sprite_bake(sprites->set, model, SIZES[sprites->size].detail, axes, side, &baked);
    if (!sprites->atlas)
        sprites->atlas = gpu_atlas(ATLAS_SIDE);
    gpu_fill_square(sprites->atlas, index % cells_across(sprites) * side,
                    index / cells_across(sprites) * side, side, baked.pixels);
    SpriteCell *cell = &sprites->cells.items[index];
    vec3s reach = reach_along(sprites->set->models.items[model].kind, axes);
    sprites->cell_of_key[cell->key] = 0;
    *cell = (SpriteCell){1 + model * direction_count(sprites) + direction, 0,
                         glms_vec3_div(baked.least, reach), glms_vec3_div(baked.most, reach)};
    sprites->cell_of_key[cell->key] = (uint16_t)(index + 1);
}

bool sprites_add(Sprites *sprites, int model, const Instance *instance, bool stands_clear) {
    const Kind *kind = sprites->set->models.items[model].kind;
    if (sprites->set->models.items[model].meshes[SIZES[sprites->size].detail].section_count == 0)
        return false;
    const float *q = instance->rotation;
    mat3s turn = glms_quat_mat3(glms_quat_init(q[0], q[1], q[2], q[3]));
    vec3s middle = v3_along(instance->position, glms_mat3_mulv(turn, bounds_centre(kind->drawn)),
                            instance->scale);
    float distance_m = glms_vec3_norm(middle);
    SpriteAxes axes =
        sprite_axes(glms_mat3_mulv(glms_mat3_transpose(turn), glms_vec3_divs(middle, -distance_m)));

    int direction = direction_of(sprites, axes.toward),
        index = sprites->cell_of_key[1 + model * direction_count(sprites) + direction] - 1;
    if (index < 0 && (index = take_cell(sprites)) >= 0)
        bake(sprites, model, direction, index);
    if (index < 0)
        return false;
    SpriteCell *cell = &sprites->cells.items[index];
    cell->picture = sprites->picture;

    // At the thing's front, or the ground would cut into it.
    vec3s reach = glms_vec3_scale(reach_along(kind, axes), instance->scale);
    float nearer = 1 - (stands_clear ? cell->most.z * reach.z / distance_m : 0);
    vec3s right = glms_vec3_scale(glms_mat3_mulv(turn, axes.right), reach.x),
          up = glms_vec3_scale(glms_mat3_mulv(turn, axes.up), reach.y);
    int side = SIZES[sprites->size].side;
    int left = index % cells_across(sprites) * side, foot = index / cells_across(sprites) * side;
    SpriteCorner corners[4];
    for (int i = 0; i < 4; i++) {
        vec3s point = v3_along(v3_along(middle, right, (i & 1 ? cell->most : cell->least).x), up,
                               (i & 2 ? cell->most : cell->least).y);
        corners[i] = (SpriteCorner){glms_vec3_scale(point, nearer),
                                    {{(float)left + (i & 1 ? (float)side - 0.1f : 0.1f),
                                      (float)foot + (i & 2 ? (float)side - 0.1f : 0.1f)}},
                                    instance->tint,
                                    {q[0], q[1], q[2], q[3]},
                                    instance->haze};
    }
    static const int ORDER[] = {0, 1, 2, 2, 1, 3};
    LIST_RESERVE(sprites->corners, sprites->corners.count + COUNT_OF(ORDER));
    for (int i = 0; i < COUNT_OF(ORDER); i++)
        sprites->corners.items[sprites->corners.count++] = corners[ORDER[i]];
    return true;
}

int sprites_draw(Sprites *sprites, const Instances *view) {
    int count = sprites->corners.count;
    if (count == 0)
        return 0;
    instances_use_program(view, sprites->pass.program);
    gpu_bind_texture(0, sprites->atlas);
    gpu_bind_vertex_array(sprites->pass.vertex_array);
    gpu_stream(sprites->pass.buffer, sprites->corners.items, count, sizeof(SpriteCorner));
    gpu_draw_triangles(0, count);
    sprites->corners.count = 0;
    sprites->picture++;
    return count / 3;
}
