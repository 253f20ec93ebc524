#include "level/terrain.h"

#include "core/hash.h"
#include "level/hills.h"
#include "level/json/fields.h"
#include "level/model/image.h"
#include "level/surface.h"
#include "platform/libc.h"

enum { MOST_CELLS = 256, MOST_COLORS = 32, CELLS_A_RADIUS = 16 };
static const Color GRASS = {134, 206, 96, 255}, BARE_EARTH = {196, 160, 112, 255};
static const Range HEIGHT = {-100000, 100000};

// As the file gives it, before the level's scale.
typedef struct {
    vec2s size;
    HillList hills;
    TerrainLayer *layers;
    int layer_count;
    Image picture;
    float white_height;
    float cell; // the widest that is wanted; 0 to go by the hills and the picture
} Relief;

static void read_picture(PartReader *reader, Node definition, Arena *scratch, Relief *relief) {
    Node name = node_get(definition, "image");
    const char *typed = node_text(name, NULL);
    if (!typed) {
        if (node_present(node_get(definition, "height")))
            node_warn(definition,
                      "\"height\" does nothing without an \"image\": each hill has its own");
        return;
    }
    relief->white_height = (float)node_number(node_require(definition, "height", "6"), HEIGHT, 0);
    Path path;
    bool found = texture_locate(name, typed, &path);
    LIST_PUSH(*reader->sources, arena_text(reader->arena, path.text));
    if (!found)
        node_fail(name, "no picture \"%s\": put it beside this file", typed);
    Error reason;
    if (node_ok(name) && !image_load(path.text, MOST_CELLS + 1, scratch, &relief->picture, &reason))
        node_fail(name, "%s", reason.text);
}

// From 0 for black or clear to 1 for white.
static float lightness_at(Image image, int x, int y) {
    const uint8_t *pixel =
        image.rgba + 4 * ((size_t)(y - (y == image.height)) * image.width + x - (x == image.width));
    return (float)(color_lightness((Color){pixel[0], pixel[1], pixel[2], 255}) * pixel[3]) /
           (255 * 255);
}

// `across` and `along` run from 0 to 1.
static vec2s place_of(const Relief *relief, float across, float along) {
    return glms_vec2_mul((vec2s){{across - 0.5f, along - 0.5f}}, relief->size);
}

static float pictured_height(const Relief *relief, float across, float along) {
    Image picture = relief->picture;
    if (!picture.rgba)
        return 0;
    float x = across * (float)(picture.width - 1), y = along * (float)(picture.height - 1), rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = glm_lerp(lightness_at(picture, (int)x, (int)y + i),
                           lightness_at(picture, (int)x + 1, (int)y + i), x - floorf(x));
    return relief->white_height * glm_lerp(rows[0], rows[1], y - floorf(y));
}

// Enough for the narrowest hill, and for every pixel.
static int cells_along(const Relief *relief, float length, int pixels) {
    float cells = fmaxf((float)pixels - 1, 1);
    LIST_EACH (hill, relief->hills)
        cells =
            fmaxf(cells, hill->radius > 0 ? CELLS_A_RADIUS * length / hill->radius : MOST_CELLS);
    cells = relief->cell > 0 ? length / relief->cell : cells;
    return TERRAIN_PATCH_CELLS * (int)ceilf(fminf(cells, MOST_CELLS) / TERRAIN_PATCH_CELLS);
}

// A terrain that is laid under a base's floor lifts things, but cannot let them down.
static void raise_layers(const Relief *relief, float scale, Arena *arena, HeightGrid *grid) {
    int count = (grid->columns + 1) * (grid->rows + 1), first_hill = 0;
    for (int i = 0; i < relief->layer_count; i++) {
        TerrainLayer *layer = &relief->layers[i];
        bool lifts = i > 0 || node_boolean(node_get(layer->definition, "lifts"), false);
        float *rises_m =
            lifts ? arena_copy(arena, grid->heights, (size_t)count, sizeof *rises_m) : NULL;
        if (layer->hill_count > 0)
            hills_raise((HillList){relief->hills.items + first_hill, layer->hill_count, 0}, grid);
        first_hill += layer->hill_count;
        for (int point = 0; lifts && point < count; point++)
            rises_m[point] =
                fmaxf(scale * (grid->heights[point] - rises_m[point]), i > 0 ? -INFINITY : 0);
        layer->rises_m = rises_m;
    }
}

static void raise_ground(const Relief *relief, vec3s at, float scale, Arena *arena,
                         Terrain *terrain) {
    terrain->columns = cells_along(relief, relief->size.x, relief->picture.width);
    terrain->rows = cells_along(relief, relief->size.y, relief->picture.height);
    terrain->corner =
        glms_vec3_scale(glms_vec3_sub(at, v3(relief->size.x / 2, 0, relief->size.y / 2)), scale);
    terrain->cell_m = (vec2s){{scale * relief->size.x / (float)terrain->columns,
                               scale * relief->size.y / (float)terrain->rows}};
    terrain->bounds = bounds_empty();
    vec3s *point = arena_alloc(arena, (size_t)(terrain->columns + 1) * (size_t)(terrain->rows + 1),
                               sizeof *point);
    terrain->points = point;
    HeightGrid grid = {
        relief->size, terrain->columns, terrain->rows,
        memory_zeroed((size_t)(terrain->columns + 1) * (size_t)(terrain->rows + 1), sizeof(float))};
    float *height = grid.heights;
    for (int row = 0; row <= grid.rows; row++) {
        for (int column = 0; column <= grid.columns; column++)
            *height++ = pictured_height(relief, (float)column / (float)grid.columns,
                                        (float)row / (float)grid.rows);
    }
    raise_layers(relief, scale, arena, &grid);
    height = grid.heights;
    for (int row = 0; row <= grid.rows; row++) {
        for (int column = 0; column <= grid.columns; column++, point++) {
            *point = glms_vec3_add(terrain->corner,
                                   v3((float)column * terrain->cell_m.x, scale * *height++,
                                      (float)row * terrain->cell_m.y));
            terrain->bounds = bounds_including(terrain->bounds, *point);
        }
    }
    free(grid.heights);
}

static void paint_ground(const Relief *relief, Arena *arena, Terrain *terrain) {
    TerrainCell *cell =
        arena_alloc(arena, (size_t)terrain->columns * (size_t)terrain->rows, sizeof *cell);
    terrain->cells = cell;
    for (int row = 0; row < terrain->rows; row++) {
        for (int column = 0; column < terrain->columns; column++, cell++) {
            const Hill *hill = hills_covering(
                relief->hills, place_of(relief, ((float)column + 0.5f) / (float)terrain->columns,
                                        ((float)row + 0.5f) / (float)terrain->rows));
            if (hill)
                *cell = (TerrainCell){hill->paint, hill->is_hidden};
        }
    }
}

static void read_colors(const PartReader *reader, Node definition, Terrain *terrain) {
    Node names = node_get(definition, "color");
    terrain->color_count = fields_cycle_length(names);
    if (terrain->color_count > MOST_COLORS)
        node_fail(names, "has over 32 colours: use fewer");
    Color *colors = arena_alloc(reader->arena, MOST_COLORS, sizeof *colors);
    for (int i = 0; i < terrain->color_count && node_ok(names); i++)
        colors[i] = palette_read(reader->palette, fields_cycle_at(names, i), GRASS);
    terrain->colors = colors;
    terrain->steep_color =
        palette_read(reader->palette, node_get(definition, "steep_color"), BARE_EARTH);
    terrain->steep_rad =
        glm_rad((float)node_number(node_get(definition, "steep"), (Range){1, 90}, 35));
}

static bool is_only_hills(Node member, void *context) {
    (void)context;
    return strcasecmp(member.key, "hills") == 0 || !node_present(member) ||
           node_fail(member, "a terrain with no \"size\" only adds hills to its base's: give it a "
                             "size to replace that one, or remove this key");
}

const Terrain *terrain_read(PartReader *reader, TerrainLayer *layers, int count,
                            uint64_t *fingerprint) {
    Node definition = layers[0].definition;
    node_expect_keys(
        definition,
        "size at cell hills image height color steep_color steep sea lifts " SURFACE_KEYS);
    Relief relief = {.layers = layers, .layer_count = count};
    Arena scratch = {0};
    Terrain *terrain = arena_alloc(reader->arena, 1, sizeof *terrain);
    node_numbers(node_require(definition, "size", "[60, 60]"), (Range){0.01, 100000}, 2,
                 relief.size.raw);
    vec3s at = fields_vector(node_get(definition, "at"), FIELD_POSITION, V3_ZERO);
    relief.cell = (float)node_number(node_get(definition, "cell"), FIELD_SIZE, 0);
    for (int i = 0; i < count && node_ok(definition); i++) {
        if (i > 0)
            node_each_member(layers[i].definition, is_only_hills, NULL);
        int earlier_count = relief.hills.count;
        hills_read(node_get(layers[i].definition, "hills"), reader->palette,
                   2 * fmaxf(relief.cell, glms_vec2_max(relief.size) / MOST_CELLS), &scratch,
                   &relief.hills);
        layers[i].hill_count = relief.hills.count - earlier_count;
        // The fault has already been put into words, at its own place.
        definition.document->failed |= !node_ok(layers[i].definition);
    }
    read_picture(reader, definition, &scratch, &relief);
    read_colors(reader, definition, terrain);
    if (node_ok(definition)) {
        raise_ground(&relief, at, (float)reader->scale, reader->arena, terrain);
        paint_ground(&relief, reader->arena, terrain);
        fields_expect_in_world(definition, terrain->bounds.min);
        fields_expect_in_world(definition, terrain->bounds.max);
        float farthest_m = glms_vec3_max(
            glms_vec3_maxv(glms_vec3_abs(terrain->bounds.min), glms_vec3_abs(terrain->bounds.max)));
        if (fminf(terrain->cell_m.x, terrain->cell_m.y) < 16 * FLT_EPSILON * farthest_m)
            node_fail(definition, "is too small for how far it reaches: move it nearer to the "
                                  "origin, or lower its hills");
    }
    if (node_ok(definition) && relief.picture.rgba)
        *fingerprint = hash_bytes(*fingerprint, relief.picture.rgba,
                                  4 * (size_t)relief.picture.width * (size_t)relief.picture.height);
    LIST_FREE(relief.hills);
    arena_destroy(&scratch);
    return node_ok(definition) ? terrain : NULL;
}

const Shell *terrain_shell(const Terrain *terrain, Arena *arena) {
    int count = 2 * terrain->columns * terrain->rows;
    ShellTriangle *triangles = arena_alloc(arena, (size_t)count, sizeof *triangles),
                  *next = triangles;
    uint32_t stride = (uint32_t)terrain->columns + 1;
    for (int row = 0; row < terrain->rows; row++) {
        for (int column = 0; column < terrain->columns; column++) {
            uint32_t least = (uint32_t)row * stride + (uint32_t)column,
                     greatest = least + stride + 1;
            *next++ = (ShellTriangle){
                {least, least + stride, greatest},
                .borders = (uint8_t)((column == 0) | (row == terrain->rows - 1) << 1)};
            *next++ = (ShellTriangle){
                {greatest, least + 1, least},
                .borders = (uint8_t)((column == terrain->columns - 1) | (row == 0) << 1)};
        }
    }
    vec3s size = bounds_size(terrain->bounds);
    float width_m = fminf(size.x, size.z);
    Shell shell = {terrain->points, triangles, count,
                   arena_copy(arena, &width_m, 1, sizeof width_m)};
    return arena_copy(arena, &shell, 1, sizeof shell);
}

float terrain_cell_y(const Terrain *terrain, int column, int row, int step, vec2s within) {
    float least_y = terrain_point(terrain, column, row).y,
          greatest_y = terrain_point(terrain, column + step, row + step).y;
    float third_y = (within.x > within.y ? terrain_point(terrain, column + step, row)
                                         : terrain_point(terrain, column, row + step))
                        .y;
    return least_y + (third_y - least_y) * fmaxf(within.x, within.y) +
           (greatest_y - third_y) * fminf(within.x, within.y);
}

float terrain_depth_m(const Terrain *terrain, vec3s point) {
    float x = (point.x - terrain->corner.x) / terrain->cell_m.x,
          z = (point.z - terrain->corner.z) / terrain->cell_m.y;
    if (!(x >= 0 && z >= 0 && x < (float)terrain->columns && z < (float)terrain->rows))
        return 0;
    vec2s within = {{x - floorf(x), z - floorf(z)}};
    return fmaxf(terrain_cell_y(terrain, (int)x, (int)z, 1, within) - point.y, 0);
}

float terrain_rise_m(const Terrain *terrain, const TerrainLayer *layer, vec3s point) {
    float x = (point.x - terrain->corner.x) / terrain->cell_m.x,
          z = (point.z - terrain->corner.z) / terrain->cell_m.y;
    if (!(x >= 0 && z >= 0 && x < (float)terrain->columns && z < (float)terrain->rows))
        return 0;
    const float *near = layer->rises_m + (ptrdiff_t)z * (terrain->columns + 1) + (int)x,
                *far = near + terrain->columns + 1;
    return glm_lerp(glm_lerp(near[0], near[1], x - floorf(x)),
                    glm_lerp(far[0], far[1], x - floorf(x)), z - floorf(z));
}
