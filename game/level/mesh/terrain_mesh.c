#include "level/mesh/terrain_mesh.h"

#include <string.h>

// A single colour gets lighter with height in this many bands, which show a hill's shape.
enum { BANDS = 8 };
static const float BAND_SHADE = 0.035f;
// Slopes are lit as if they were this much steeper, or a gentle one could not be told from the
// flat.
static const float LIT_STEEPER = 2.2f;
static const float BLENDED_RAD = GLM_PIf * 8 / 180; // ground this near to steep is half bare
static const float BORDER_DEPTH_CELLS = 2;

typedef struct {
    MeshSet *set;
    const Terrain *terrain;
    int column, row;
    vec3s centre;
    Color paint; // of the cell that is being added
} PatchMesher;

static vec3s point_of(const PatchMesher *mesher, int x, int z) {
    return terrain_point(mesher->terrain, mesher->column + x, mesher->row + z);
}

// How far the true ground is from that of cells `step` times as wide.
static float stray_m(const PatchMesher *mesher, int step) {
    float most_m = 0;
    for (int z = 0; z <= TERRAIN_PATCH_CELLS; z++) {
        for (int x = 0; x <= TERRAIN_PATCH_CELLS; x++) {
            int left = (x - (x == TERRAIN_PATCH_CELLS)) / step * step,
                back = (z - (z == TERRAIN_PATCH_CELLS)) / step * step;
            float y = terrain_cell_y(
                mesher->terrain, mesher->column + left, mesher->row + back, step,
                (vec2s){{(float)(x - left) / (float)step, (float)(z - back) / (float)step}});
            most_m = fmaxf(most_m, fabsf(y - point_of(mesher, x, z).y));
        }
    }
    return most_m;
}

static Color mixed(Color from, Color to, float share, float shade) {
    vec3s rgb = glms_vec3_lerp(v3(from.r, from.g, from.b), v3(to.r, to.g, to.b), share);
    rgb = glms_vec3_clamp(glms_vec3_scale(rgb, shade), 0, 255);
    return (Color){(uint8_t)rgb.x, (uint8_t)rgb.y, (uint8_t)rgb.z, 0};
}

static Color color_of(const Terrain *terrain, Color paint, float y, vec3s normal) {
    float span_m = fmaxf(terrain->bounds.max.y - terrain->bounds.min.y, FLT_MIN);
    float up = fminf((y - terrain->bounds.min.y) / span_m, 0.999f),
          base = fminf(fmaxf(terrain->corner.y - terrain->bounds.min.y, 0) / span_m, 1);
    float shade = terrain->color_count > 1 ? 1 : 1 + BAND_SHADE * roundf(BANDS * (up - base));
    float slope_rad = acosf(glm_clamp_zo(normal.y));
    float bare = slope_rad >= terrain->steep_rad                 ? 1
                 : slope_rad >= terrain->steep_rad - BLENDED_RAD ? 0.4f
                                                                 : 0;
    Color own = terrain->colors[(int)(fmaxf(up, 0) * (float)terrain->color_count)];
    return mixed(paint.a ? paint : own, terrain->steep_color, bare, shade);
}

static uint32_t add_point(const PatchMesher *mesher, vec3s point) {
    LIST_PUSH(mesher->set->vertices,
              (MeshVertex){.position = glms_vec3_sub(point, mesher->centre)});
    return (uint32_t)mesher->set->vertices.count - 1;
}

// The triangle is shaded as ground that faces `normal` at height `y`.
static void add_triangle(const PatchMesher *mesher, vec3s first, uint32_t second, uint32_t third,
                         float y, vec3s normal) {
    MeshSet *set = mesher->set;
    uint32_t lead = add_point(mesher, first);
    MeshVertex *vertex = &set->vertices.items[lead];
    vertex->leads = true;
    vertex->color = color_of(mesher->terrain, mesher->paint, y, normal);
    vec3s lit = glms_vec3_normalize(v3(normal.x, normal.y / LIT_STEEPER, normal.z));
    for (int axis = 0; axis < 3; axis++)
        vertex->normal[axis] = (int8_t)roundf(lit.raw[axis] * 127);
    LIST_PUSH(set->indices, lead);
    LIST_PUSH(set->indices, second);
    LIST_PUSH(set->indices, third);
}

static vec3s normal_of(vec3s a, vec3s b, vec3s c) {
    vec3s area = glms_vec3_cross(glms_vec3_normalize(glms_vec3_sub(b, a)),
                                 glms_vec3_normalize(glms_vec3_sub(c, a)));
    return glms_vec3_normalize(area);
}

static Color paint_of(const PatchMesher *mesher, int x, int z) {
    return terrain_cell(mesher->terrain, mesher->column + x, mesher->row + z).paint;
}

static void add_ground(PatchMesher *mesher, int step) {
    int side = TERRAIN_PATCH_CELLS / step + 1;
    uint32_t first = (uint32_t)mesher->set->vertices.count;
    for (int i = 0; i < side * side; i++)
        add_point(mesher, point_of(mesher, i % side * step, i / side * step));
    for (int z = 0; z < side - 1; z++) {
        for (int x = 0; x < side - 1; x++) {
            uint32_t least = first + (uint32_t)(z * side + x),
                     greatest = least + (uint32_t)side + 1;
            vec3s from = point_of(mesher, x * step, z * step),
                  to = point_of(mesher, (x + 1) * step, (z + 1) * step);
            vec3s front = point_of(mesher, x * step, (z + 1) * step),
                  right = point_of(mesher, (x + 1) * step, z * step);
            mesher->paint = paint_of(mesher, x * step + step / 2, z * step + step / 2);
            add_triangle(mesher, front, greatest, least, (from.y + to.y + front.y) / 3,
                         normal_of(front, to, from));
            add_triangle(mesher, right, least, greatest, (from.y + to.y + right.y) / 3,
                         normal_of(right, from, to));
        }
    }
}

// A wall down from each side. Round the whole terrain it is a cliff; between patches it hides the
// crack to a neighbour that is drawn more finely.
static void add_skirts(const PatchMesher *mesher, int step, float depth_m) {
    static const int CORNERS[5][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}};
    const Terrain *terrain = mesher->terrain;
    const bool is_border[4] = {
        mesher->column == 0, mesher->row + TERRAIN_PATCH_CELLS == terrain->rows,
        mesher->column + TERRAIN_PATCH_CELLS == terrain->columns, mesher->row == 0};
    for (int side = 0; side < 4; side++) {
        int dx = CORNERS[side + 1][0] - CORNERS[side][0],
            dz = CORNERS[side + 1][1] - CORNERS[side][1];
        for (int i = 0; i < TERRAIN_PATCH_CELLS && (step > 1 || is_border[side]); i += step) {
            int x = CORNERS[side][0] * TERRAIN_PATCH_CELLS + dx * i,
                z = CORNERS[side][1] * TERRAIN_PATCH_CELLS + dz * i;
            vec3s from = point_of(mesher, x, z),
                  to = point_of(mesher, x + dx * step, z + dz * step);
            float base_y =
                is_border[side] ? terrain_mesh_base_y(terrain) : fminf(from.y, to.y) - depth_m;
            vec3s normal = is_border[side] ? v3((float)-dz, 0, (float)dx) : V3_UP;
            uint32_t top = add_point(mesher, to),
                     foot = add_point(mesher, v3(from.x, base_y, from.z));
            add_triangle(mesher, from, foot, top, from.y, normal);
            add_triangle(mesher, v3(to.x, base_y, to.z), top, foot, from.y, normal);
        }
    }
}

float terrain_mesh_base_y(const Terrain *terrain) {
    return terrain->bounds.min.y - BORDER_DEPTH_CELLS * terrain->cell_m.x;
}

Mesh terrain_mesh_add(MeshSet *set, const Kind *patch_kind, int detail, float slack_m) {
    const TerrainPatch *patch = patch_kind->patch;
    PatchMesher mesher = {set, patch->terrain, patch->column, patch->row, patch_kind->centre, {0}};
    // Only level ground is of one colour, however few its triangles.
    bool is_level = true;
    for (int i = 0; i < (TERRAIN_PATCH_CELLS + 1) * (TERRAIN_PATCH_CELLS + 1); i++)
        is_level &=
            point_of(&mesher, i % (TERRAIN_PATCH_CELLS + 1), i / (TERRAIN_PATCH_CELLS + 1)).y ==
            point_of(&mesher, 0, 0).y;
    Color paint = paint_of(&mesher, 0, 0);
    for (int i = 0; i < TERRAIN_PATCH_CELLS * TERRAIN_PATCH_CELLS; i++) {
        Color other = paint_of(&mesher, i % TERRAIN_PATCH_CELLS, i / TERRAIN_PATCH_CELLS);
        is_level &= memcmp(&other, &paint, sizeof paint) == 0;
    }
    int step = is_level ? TERRAIN_PATCH_CELLS : 1 << detail;
    if (!is_level && step > 1 && stray_m(&mesher, step) > slack_m)
        step /= 2;
    MeshSection section = {TEXTURE_NONE, set->indices.count, 0};
    add_ground(&mesher, step);
    add_skirts(&mesher, step, stray_m(&mesher, step) + slack_m);
    section.index_count = set->indices.count - section.first_index;
    LIST_PUSH(set->sections, section);
    return (Mesh){.first_section = set->sections.count - 1, .section_count = 1};
}
