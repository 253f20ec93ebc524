#include "sim/sowing.h"

#include "sim/burial.h"
#include "sim/props.h"
#include "sim/rovers.h"

#include <string.h>

enum { MOST_LAYERS = 16 };

static const float HAIR_M = 0.0002f, STEEPEST_NORMAL_Y = 0.9f;
static const Filter GROUND = {.layers = PHYSICS_SOLID};

static int *cell_at(const Sowing *sowing, vec3s point, int step_x, int step_z) {
    uint32_t x = (uint32_t)((int64_t)floorf(point.x / (2 * sowing->span_m)) + step_x);
    uint32_t z = (uint32_t)((int64_t)floorf(point.z / (2 * sowing->span_m)) + step_z);
    return &sowing->cells[(x + z * 2654435761u) & sowing->cell_mask];
}

// A cell is two spans wide, so four hold all that could touch a prop.
static int *cell_near(const Sowing *sowing, vec3s centre, int which) {
    return cell_at(sowing, glms_vec3_subs(centre, sowing->span_m), which % 2, which / 2);
}

// The separating-axis test, for two rectangles of the same size.
static bool overlap(vec3s half, const Footprint *a, const Footprint *b) {
    vec3s apart = glms_vec3_sub(b->centre, a->centre);
    float cosine = fabsf(glms_vec2_dot(a->axis, b->axis)),
          sine = fabsf(glms_vec2_cross(a->axis, b->axis));
    for (int i = 0; i < 2; i++) {
        vec2s axis = i ? b->axis : a->axis;
        if (fabsf(apart.x * axis.x + apart.z * axis.y) > half.x * (1 + cosine) + half.z * sine ||
            fabsf(apart.z * axis.x - apart.x * axis.y) > half.z * (1 + cosine) + half.x * sine)
            return false;
    }
    return fabsf(apart.y) < 2 * half.y + half.x + half.z; // with slack for a slope
}

// A big level's grid outgrows the cache, so it is fetched ahead, while the physics is queried.
static void fetch_cells(const Sowing *sowing, vec3s centre) {
    __builtin_prefetch(cell_near(sowing, centre, 0));
    __builtin_prefetch(cell_near(sowing, centre, 2));
}

static void fetch_siblings(const Sowing *sowing, vec3s centre) {
    for (int cell = 0; cell < 4; cell++) {
        int index = *cell_near(sowing, centre, cell) - 1;
        if (index >= 0)
            __builtin_prefetch(&sowing->footprints.items[index]);
    }
}

static bool meets_a_sibling(const Sowing *sowing, const Footprint *footprint) {
    for (int cell = 0; cell < 4; cell++) {
        int index = *cell_near(sowing, footprint->centre, cell) - 1;
        for (; index >= 0; index = sowing->footprints.items[index].next) {
            if (overlap(sowing->half_size, footprint, &sowing->footprints.items[index]))
                return true;
        }
    }
    return false;
}

static bool is_buried(const Sowing *sowing, const Hit *surface) {
    return burial_holds(sowing->sim, v3_along(surface->point, V3_UP, sowing->half_size.y));
}

static bool is_covered(const Sowing *sowing, const Hit *surface, bool under_shell) {
    return physics_near(sowing->sim->physics, v3_along(surface->point, V3_UP, sowing->half_size.y),
                        0.9f * sowing->half_size.y, GROUND)
                   .count > 0 ||
           (under_shell && is_buried(sowing, surface));
}

// The top of a piece of scenery on this vertical line: the nearest to the rule's height, or the
// top of a rug or the like that lies on that one.
static bool find_surface(const Sowing *sowing, float x, float z, bool fussy, Hit *surface) {
    Physics *physics = sowing->sim->physics;
    Hits tops = physics_cast_all(physics, v3(x, sowing->highest_y + 1, z),
                                 v3(x, sowing->sim->lowest_y - 1, z), 0, GROUND);
    if (tops.count == 0)
        return false;
    *surface = tops.items[0];
    bool under_shell = false;
    LIST_EACH (top, tops) {
        under_shell |= top->island > 0;
        if (fabsf(top->point.y - sowing->y) < fabsf(surface->point.y - sowing->y))
            *surface = *top;
    }
    float ceiling_y =
        fussy ? surface->point.y + 0.5f * (float)sowing->sim->level->ball.diameter_m : INFINITY;
    Hit layers[MOST_LAYERS];
    int count = 0;
    LIST_EACH (top, tops) {
        if (count < MOST_LAYERS && top->point.y > surface->point.y && top->point.y <= ceiling_y)
            layers[count++] = *top;
    }
    while (count > 0 && is_covered(sowing, surface, under_shell)) {
        int lowest = 0;
        for (int i = 1; i < count; i++)
            lowest = layers[i].point.y < layers[lowest].point.y ? i : lowest;
        *surface = layers[lowest];
        layers[lowest] = layers[--count];
    }
    return surface->normal.y >= STEEPEST_NORMAL_Y && !(under_shell && is_buried(sowing, surface));
}

static bool is_supported(const Sowing *sowing, Pose base) {
    float slack_m = HAIR_M + 0.1f * sowing->half_size.y;
    for (int corner = 0; corner < 4; corner++) {
        vec3s foot = pose_apply(base, v3(sowing->half_size.x * (corner & 1 ? 0.8f : -0.8f), 0,
                                         sowing->half_size.z * (corner & 2 ? 0.8f : -0.8f)));
        if (physics_near(sowing->sim->physics, foot, slack_m, GROUND).count == 0)
            return false;
    }
    return true;
}

static bool is_clear_when_lifted(const Sowing *sowing, Pose pose, vec3s lift, unsigned layers) {
    pose.position = glms_vec3_add(pose.position, lift);
    return physics_clearance(sowing->sim->physics, sowing->sim->kinds[sowing->rule->kind].shape,
                             pose, 0, (Filter){.layers = layers}) >= 0;
}

static bool is_clear(const Sowing *sowing, Pose pose, vec3s up) {
    // Out of the ball's reach as well, or it would stick before the player has done anything.
    const Ball *ball = &sowing->sim->balls[0];
    float reach_m = sowing->sim->tuning.stick_reach_r * ball->radius_m + sowing->kind->radius_m;
    float lift_m = HAIR_M + 0.02f * sowing->half_size.y;
    vec3s lift = glms_vec3_scale(up, lift_m);
    // The lift that clears the ground may also clear a flat prop that lies on it.
    return glms_vec3_distance(glms_vec3_add(pose.position, lift), ball->pose.position) > reach_m &&
           is_clear_when_lifted(sowing, pose, lift, PHYSICS_SOLID | PHYSICS_LOOSE) &&
           (lift_m < sowing->thinnest_m ||
            is_clear_when_lifted(sowing, pose, glms_vec3_scale(up, HAIR_M), PHYSICS_LOOSE));
}

bool sowing_try(Sowing *sowing, vec2s at, float heading_rad, bool fussy) {
    const Scatter *rule = sowing->rule;
    fetch_cells(sowing, v3(at.x, 0, at.y));
    Hit surface;
    if (!find_surface(sowing, at.x, at.y, fussy, &surface))
        return false;
    vec3s right = heading_right(heading_rad);
    Footprint footprint = {surface.point, {{right.x, right.z}}, -1};
    fetch_siblings(sowing, footprint.centre);

    Pose base = pose_of(surface.point, glms_quat_mul(slope_rotation(surface.normal),
                                                     heading_rotation(heading_rad)));
    vec3s middle = bounds_centre(sowing->tipped);
    Pose pose = pose_combine(
        base, pose_of(v3(-middle.x, -sowing->tipped.min.y, -middle.z), rule->rotation));
    if (!is_supported(sowing, base) || meets_a_sibling(sowing, &footprint) ||
        !is_clear(sowing, pose, surface.normal) ||
        rovers_pass_by(sowing->sim, surface.point, sowing->span_m / 2))
        return false;

    int *cell = cell_at(sowing, footprint.centre, 0, 0);
    footprint.next = *cell - 1;
    LIST_PUSH(sowing->footprints, footprint);
    *cell = sowing->footprints.count;
    LIST_PUSH(sowing->placed,
              (Placement){pose, rule->kind, kind_tint(sowing->kind, sowing->placed.count), false,
                          rule->habit});
    return true;
}

Sowing sowing_begin(Sim *sim, const Scatter *rule, float highest_y) {
    Sowing sowing = {.sim = sim,
                     .rule = rule,
                     .kind = &sim->level->kinds.items[rule->kind],
                     .y = rule->y,
                     .highest_y = highest_y,
                     .thinnest_m = INFINITY,
                     .cell_mask = 63};
    LIST_EACH (kind, sim->level->kinds)
        sowing.thinnest_m = fminf(sowing.thinnest_m, glms_vec3_min(bounds_size(kind->bounds)));
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = rotate_back(rule->rotation, v3(axis == 0, axis == 1, axis == 2));
        sowing.tipped.max.raw[axis] = kind_reach(sowing.kind, direction);
        sowing.tipped.min.raw[axis] = -kind_reach(sowing.kind, glms_vec3_negate(direction));
    }
    sowing.half_size = glms_vec3_scale(bounds_size(sowing.tipped), 0.5f);
    sowing.span_m = 2 * glms_vec3_norm(v3_flat(sowing.half_size));
    while (sowing.cell_mask < 2 * (uint32_t)rule->count)
        sowing.cell_mask = 2 * sowing.cell_mask + 1;
    sowing.cells = memory_zeroed(sowing.cell_mask + 1, sizeof(int));
    return sowing;
}

void sowing_clear(Sowing *sowing) {
    sowing->placed.count = sowing->footprints.count = 0;
    memset(sowing->cells, 0, (sowing->cell_mask + 1) * sizeof *sowing->cells);
}

int sowing_finish(Sowing *sowing) {
    LIST_EACH (placement, sowing->placed)
        props_add(sowing->sim, placement);
    int count = sowing->placed.count;
    LIST_FREE(sowing->placed);
    LIST_FREE(sowing->footprints);
    free(sowing->cells);
    return count;
}
