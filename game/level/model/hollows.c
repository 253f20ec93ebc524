// The model's box is cut into cells, and those that it fills are covered with the few boxes that
// waste least room. What lies in each box gets a hull.
#include "level/model/hollows.h"

#include "level/model/hull.h"

#include <string.h>

enum { SIDE = 10, CELL_COUNT = SIDE * SIDE * SIDE, SPAN_COUNT = SIDE * SIDE };
enum { BOX_COST_CELLS = 12, MOST_BOXES = 24, MOST_CORNERS = 16 };

static const struct {
    float least_length_d, least_width_d; // of a model in which the ball could find room
    float most_filled, most_kept;        // of the one hull's volume: by cells, and by the new hulls
    float feet_of_height;                // points this low are made level
} TUNING = {.least_length_d = 2,
            .least_width_d = 1,
            .most_filled = 0.9f,
            .most_kept = 0.7f,
            .feet_of_height = 0.02f};

typedef struct {
    vec3s point;
    int cell;
} CellPoint;

typedef struct {
    int from[3], count[3];
} CellBox;

typedef struct {
    vec3s corner, cell_m;
    LIST(CellPoint) points;
    bool is_filled[CELL_COUNT];
    uint16_t *costs; // of covering each box of cells, in cells
    LIST(CellBox) boxes;
} CellGrid;

typedef struct {
    vec3s corners[MOST_CORNERS]; // in cells from the grid's corner
    int count;
} CellPolygon;

static int cell_at(int x, int y, int z) {
    return (x * SIDE + y) * SIDE + z;
}

// The part of it on one side of a plane.
static CellPolygon cut(const CellPolygon *polygon, int axis, float at, float side) {
    CellPolygon kept = {.count = 0};
    for (int i = 0; i < polygon->count && kept.count + 2 <= MOST_CORNERS; i++) {
        vec3s a = polygon->corners[i], b = polygon->corners[(i + 1) % polygon->count];
        float a_by = side * (a.raw[axis] - at), b_by = side * (b.raw[axis] - at);
        if (a_by >= 0)
            kept.corners[kept.count++] = a;
        if (a_by * b_by < 0)
            kept.corners[kept.count++] = glms_vec3_lerp(a, b, a_by / (a_by - b_by));
    }
    return kept;
}

// `cell` has the place along the axes before this one.
static void file_polygon(CellGrid *grid, CellPolygon polygon, int axis, int cell) {
    if (axis == 3) {
        grid->is_filled[cell] = true;
        for (int i = 0; i < polygon.count; i++)
            LIST_PUSH(grid->points,
                      (CellPoint){glms_vec3_add(grid->corner,
                                                glms_vec3_mul(polygon.corners[i], grid->cell_m)),
                                  cell});
        return;
    }
    float least = SIDE, most = 0;
    for (int i = 0; i < polygon.count; i++) {
        least = fminf(least, polygon.corners[i].raw[axis]);
        most = fmaxf(most, polygon.corners[i].raw[axis]);
    }
    int place = (int)glm_clamp(least, 0, SIDE - 1);
    for (; place < SIDE - 1 && most > (float)place + 1; place++) {
        file_polygon(grid, cut(&polygon, axis, (float)place + 1, -1), axis + 1,
                     cell * SIDE + place);
        polygon = cut(&polygon, axis, (float)place + 1, 1);
    }
    file_polygon(grid, polygon, axis + 1, cell * SIDE + place);
}

static void file_triangles(CellGrid *grid, const Figurine *figurine) {
    const FigurineDetail *finest = &figurine->details[0];
    for (const FigurineSection *section = finest->sections;
         section < finest->sections + finest->section_count; section++) {
        for (int i = 0; i < section->index_count; i += 3) {
            CellPolygon triangle = {.count = 3};
            for (int corner = 0; corner < 3; corner++) {
                vec3s point =
                    figurine->vertices[figurine->indices[section->first_index + i + corner]]
                        .position;
                triangle.corners[corner] =
                    glms_vec3_div(glms_vec3_sub(point, grid->corner), grid->cell_m);
            }
            file_polygon(grid, triangle, 0, 0);
        }
    }
}

static void spread_air(const CellGrid *grid, bool *is_air, int x, int y, int z) {
    if (x < 0 || y < 0 || z < 0 || x >= SIDE || y >= SIDE || z >= SIDE ||
        is_air[cell_at(x, y, z)] || grid->is_filled[cell_at(x, y, z)])
        return;
    is_air[cell_at(x, y, z)] = true;
    for (int step = -1; step <= 1; step += 2) {
        spread_air(grid, is_air, x + step, y, z);
        spread_air(grid, is_air, x, y + step, z);
        spread_air(grid, is_air, x, y, z + step);
    }
}

// What is shut in is solid. Returns how many cells are then filled.
static int fill_insides(CellGrid *grid) {
    bool is_air[CELL_COUNT] = {false};
    for (int face = 0; face < 2 * SIDE * SIDE; face++) {
        int a = face % SIDE, b = face / SIDE % SIDE, end = face < SIDE * SIDE ? 0 : SIDE - 1;
        spread_air(grid, is_air, end, a, b);
        spread_air(grid, is_air, a, end, b);
        spread_air(grid, is_air, a, b, end);
    }
    int filled = 0;
    for (int cell = 0; cell < CELL_COUNT; cell++)
        filled += grid->is_filled[cell] = !is_air[cell];
    return filled;
}

// A box's parts come before it.
static int index_of(CellBox box) {
    int index = 0;
    for (int axis = 0; axis < 3; axis++)
        index = index * SPAN_COUNT + (box.count[axis] - 1) * SIDE + box.from[axis];
    return index;
}

// The cheapest way to cover a box, given those of its parts. Sets `halves` where that is to cut it.
static int least_cost(const CellGrid *grid, CellBox box, int box_cost, CellBox halves[2]) {
    int cells = box.count[0] * box.count[1] * box.count[2], least = cells + box_cost;
    if (cells == 1)
        return grid->is_filled[cell_at(box.from[0], box.from[1], box.from[2])] ? least : 0;
    for (int axis = 0; axis < 3; axis++) {
        for (int count = 1; count < box.count[axis]; count++) {
            CellBox near = box, far = box;
            near.count[axis] = count;
            far.count[axis] -= count;
            far.from[axis] += count;
            int cost = grid->costs[index_of(near)] + grid->costs[index_of(far)];
            if (cost < least) {
                least = cost;
                halves[0] = near;
                halves[1] = far;
            }
        }
    }
    return least;
}

static void gather_boxes(CellGrid *grid, CellBox box, int box_cost) {
    CellBox halves[2] = {0};
    if (least_cost(grid, box, box_cost, halves) == 0)
        return;
    if (halves[0].count[0] == 0)
        LIST_PUSH(grid->boxes, box);
    for (int i = 0; i < 2 && halves[0].count[0] > 0; i++)
        gather_boxes(grid, halves[i], box_cost);
}

static void cover(CellGrid *grid, int box_cost) {
    for (int index = 0; index < SPAN_COUNT * SPAN_COUNT * SPAN_COUNT; index++) {
        CellBox box, halves[2];
        bool fits = true;
        for (int axis = 2, rest = index; axis >= 0; axis--, rest /= SPAN_COUNT) {
            box.from[axis] = rest % SIDE;
            box.count[axis] = rest % SPAN_COUNT / SIDE + 1;
            fits &= box.from[axis] + box.count[axis] <= SIDE;
        }
        if (fits)
            grid->costs[index] = (uint16_t)least_cost(grid, box, box_cost, halves);
    }
    grid->boxes.count = 0;
    gather_boxes(grid, (CellBox){{0, 0, 0}, {SIDE, SIDE, SIDE}}, box_cost);
}

static bool holds(CellBox box, int cell) {
    for (int axis = 2; axis >= 0; axis--, cell /= SIDE) {
        if (cell % SIDE < box.from[axis] || cell % SIDE >= box.from[axis] + box.count[axis])
            return false;
    }
    return true;
}

static bool build_hull(const CellGrid *grid, CellBox box, Hull *hull) {
    LIST(vec3s) points = {0};
    float feet_y = grid->corner.y + TUNING.feet_of_height * SIDE * grid->cell_m.y;
    LIST_EACH (filed, grid->points) {
        if (holds(box, filed->cell))
            LIST_PUSH(points,
                      v3(filed->point.x, filed->point.y < feet_y ? grid->corner.y : filed->point.y,
                         filed->point.z));
    }
    bool built = points.count > 0 && hull_build(points.items, sizeof(vec3s), points.count, hull);
    LIST_FREE(points);
    return built;
}

static void replace_hull(const CellGrid *grid, double whole_m3, Kind *kind, Arena *arena) {
    Convex *convexes = arena_alloc(arena, (size_t)grid->boxes.count, sizeof *convexes);
    int count = 0, points = 0;
    double volume_m3 = 0;
    LIST_EACH (box, grid->boxes) {
        Hull hull;
        if (!build_hull(grid, *box, &hull))
            continue;
        convexes[count++] = (Convex){
            .pose = pose_at(V3_ZERO),
            .type = CONVEX_HULL,
            .points = arena_copy(arena, hull.points, (size_t)hull.point_count, sizeof(vec3s)),
            .point_count = hull.point_count};
        points += hull.point_count;
        volume_m3 += hull.volume_m3;
    }
    if (count > 1 && volume_m3 < TUNING.most_kept * whole_m3) {
        kind->convexes = convexes;
        kind->convex_count = count;
        kind->collider_points = points;
    }
}

void hollows_open(Kind *kind, float ball_m, Arena *arena) {
    vec3s size = bounds_size(kind->bounds);
    float length_m = glms_vec3_max(size),
          width_m = glms_vec3_hadd(size) - length_m - glms_vec3_min(size);
    Hull whole; // the kind's own volume may have been given
    if (length_m < TUNING.least_length_d * ball_m || width_m < TUNING.least_width_d * ball_m ||
        !hull_build(kind->convexes[0].points, sizeof(vec3s), kind->convexes[0].point_count, &whole))
        return;
    CellGrid grid = {kind->bounds.min, .cell_m = glms_vec3_divs(size, SIDE)};
    file_triangles(&grid, kind->figurine);
    if ((double)fill_insides(&grid) * size.x * size.y * size.z / CELL_COUNT <
        TUNING.most_filled * whole.volume_m3) {
        grid.costs =
            memory_zeroed((size_t)SPAN_COUNT * SPAN_COUNT * SPAN_COUNT, sizeof *grid.costs);
        for (int box_cost = BOX_COST_CELLS; grid.boxes.count == 0 || grid.boxes.count > MOST_BOXES;
             box_cost *= 2)
            cover(&grid, box_cost);
        replace_hull(&grid, whole.volume_m3, kind, arena);
    }
    free(grid.costs);
    LIST_FREE(grid.points);
    LIST_FREE(grid.boxes);
}
