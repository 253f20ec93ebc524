#include "sim/scatter/spots.h"

#include "sim/props.h"
#include "sim/rovers.h"
#include "sim/solids.h"

#include <string.h>

enum { MOST_LAYERS = 16 };

static const float HAIR_M = 0.0002f, STEEPEST_NORMAL_Y = 0.9f;
static const Filter GROUND = {.layers = PHYSICS_SOLID};

static int *cell_at(const ScatterSpots *scattering, vec3s point, int step_x, int step_z) {
    uint32_t x = (uint32_t)((int64_t)floorf(point.x / (2 * scattering->span_m)) + step_x);
    uint32_t z = (uint32_t)((int64_t)floorf(point.z / (2 * scattering->span_m)) + step_z);
    return &scattering->cells[(x + z * 2654435761u) & scattering->cell_mask];
}

// A cell is two spans wide, so four hold all that could touch a prop.
static int *cell_near(const ScatterSpots *scattering, vec3s centre, int which) {
    return cell_at(scattering, glms_vec3_subs(centre, scattering->span_m), which % 2, which / 2);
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
static void fetch_cells(const ScatterSpots *scattering, vec3s centre) {
    __builtin_prefetch(cell_near(scattering, centre, 0));
    __builtin_prefetch(cell_near(scattering, centre, 2));
}

static void fetch_siblings(const ScatterSpots *scattering, vec3s centre) {
    for (int cell = 0; cell < 4; cell++) {
        int index = *cell_near(scattering, centre, cell) - 1;
        if (index >= 0)
            __builtin_prefetch(&scattering->footprints.items[index]);
    }
}

static bool meets_a_sibling(const ScatterSpots *scattering, const Footprint *footprint) {
    for (int cell = 0; cell < 4; cell++) {
        int index = *cell_near(scattering, footprint->centre, cell) - 1;
        for (; index >= 0; index = scattering->footprints.items[index].next) {
            if (overlap(scattering->half_size, footprint, &scattering->footprints.items[index]))
                return true;
        }
    }
    return false;
}

static bool is_buried(const ScatterSpots *scattering, const Hit *surface) {
    return inside_shell_holds(scattering->sim,
                              v3_along(surface->point, V3_UP, scattering->half_size.y));
}

static bool is_covered(const ScatterSpots *scattering, const Hit *surface, bool under_shell) {
    return physics_near(scattering->sim->physics,
                        v3_along(surface->point, V3_UP, scattering->half_size.y),
                        0.9f * scattering->half_size.y, GROUND)
                   .count > 0 ||
           (under_shell && is_buried(scattering, surface));
}

// An inner level's scatter does not see the ground that the level was put on, and none sees the sea
// or the floor that runs on under a hill.
static bool is_own_ground(const ScatterSpots *scattering, const Hit *top) {
    const Scatter *rule = scattering->rule;
    const Level *level = scattering->sim->level;
    if (top->layer != PHYSICS_SCENERY)
        return true;
    int inner = level->scenery.items[top->tag].inner_level;
    return (!rule->first_inner || (inner >= rule->first_inner && inner <= rule->last_inner)) &&
           (top->island || level_depth_under_terrain(level, top->point) <= scattering->half_size.y);
}

// The top of a piece of scenery on this vertical line: the nearest to the rule's height, or the
// top of a rug or the like that lies on that one.
static bool find_surface(const ScatterSpots *scattering, float x, float z, bool fussy,
                         Hit *surface) {
    Physics *physics = scattering->sim->physics;
    Hits tops = physics_cast_all(physics, v3(x, scattering->highest_y + 1, z),
                                 v3(x, scattering->sim->lowest_y - 1, z), 0, GROUND);
    float least_m = INFINITY;
    bool under_shell = false;
    LIST_EACH (top, tops) {
        if (!is_own_ground(scattering, top))
            continue;
        under_shell |= top->island > 0;
        if (fabsf(top->point.y - scattering->y) < least_m) {
            least_m = fabsf(top->point.y - scattering->y);
            *surface = *top;
        }
    }
    if (isinf(least_m))
        return false;
    float ceiling_y =
        fussy ? surface->point.y + 0.5f * (float)scattering->sim->level->ball.diameter_m : INFINITY;
    Hit layers[MOST_LAYERS];
    int count = 0;
    LIST_EACH (top, tops) {
        if (count < MOST_LAYERS && top->point.y > surface->point.y && top->point.y <= ceiling_y)
            layers[count++] = *top;
    }
    while (count > 0 && is_covered(scattering, surface, under_shell)) {
        int lowest = 0;
        for (int i = 1; i < count; i++)
            lowest = layers[i].point.y < layers[lowest].point.y ? i : lowest;
        *surface = layers[lowest];
        layers[lowest] = layers[--count];
    }
    return surface->normal.y >= STEEPEST_NORMAL_Y &&
           !(under_shell && is_buried(scattering, surface));
}

static bool is_supported(const ScatterSpots *scattering, Pose base) {
    float slack_m = HAIR_M + 0.1f * scattering->half_size.y;
    for (int corner = 0; corner < 4; corner++) {
        vec3s foot = pose_apply(base, v3(scattering->half_size.x * (corner & 1 ? 0.8f : -0.8f), 0,
                                         scattering->half_size.z * (corner & 2 ? 0.8f : -0.8f)));
        if (physics_near(scattering->sim->physics, foot, slack_m, GROUND).count == 0)
            return false;
    }
    return true;
}

static bool is_clear_when_lifted(const ScatterSpots *scattering, Pose pose, vec3s lift,
                                 unsigned layers) {
    pose.position = glms_vec3_add(pose.position, lift);
    return physics_clearance(scattering->sim->physics,
                             scattering->sim->kinds[scattering->rule->kind].shape, pose, 0,
                             (Filter){.layers = layers}) >= 0;
}

// It says no sooner than is_clear does, but is wasted where most tries succeed.
static bool has_room_for_core(const ScatterSpots *scattering, Pose pose) {
    const Sim *sim = scattering->sim;
    return scattering->tries < 2 * (int64_t)scattering->placed.count ||
           physics_near(sim->physics, pose.position,
                        0.9f * sim->kinds[scattering->rule->kind].core_m,
                        (Filter){.layers = PHYSICS_LOOSE})
                   .count == 0;
}

static bool is_clear(const ScatterSpots *scattering, Pose pose, vec3s up) {
    // Out of the ball's reach as well, or it would stick before the player has done anything.
    const Ball *ball = &scattering->sim->balls[0];
    float reach_m =
        scattering->sim->tuning.stick_reach_r * ball->radius_m + scattering->kind->radius_m;
    float lift_m = HAIR_M + fmaxf(0.02f * scattering->half_size.y, scattering->bulge_m);
    vec3s lift = glms_vec3_scale(up, lift_m);
    // The lift that clears the ground may also clear a flat prop that lies on it.
    return glms_vec3_distance(glms_vec3_add(pose.position, lift), ball->pose.position) > reach_m &&
           is_clear_when_lifted(scattering, pose, lift, PHYSICS_SOLID | PHYSICS_LOOSE) &&
           (lift_m < scattering->thinnest_m ||
            is_clear_when_lifted(scattering, pose, glms_vec3_scale(up, HAIR_M), PHYSICS_LOOSE));
}

// No part of a prop is in an area to keep out of.
static bool is_allowed(const ScatterSpots *scattering, vec2s at) {
    const Scatter *rule = scattering->rule;
    for (int i = 0; i < rule->keep_out_count; i++) {
        if (region_distance_m(&rule->keep_out[i], at) < scattering->span_m / 2)
            return false;
    }
    return !rule->within || region_distance_m(rule->within, at) <= 0;
}

bool scatter_spots_try(ScatterSpots *scattering, vec2s at, float heading_rad, bool fussy) {
    const Scatter *rule = scattering->rule;
    scattering->tries++;
    if (!is_allowed(scattering, at))
        return false;
    vec3s place = pose_apply(scattering->frame, v3(at.x, 0, at.y));
    fetch_cells(scattering, place);
    Hit surface = {0};
    if (!find_surface(scattering, place.x, place.z, fussy, &surface))
        return false;
    vec3s right = heading_right(heading_rad);
    Footprint footprint = {surface.point, {{right.x, right.z}}, -1};
    fetch_siblings(scattering, footprint.centre);

    Pose base = pose_of(surface.point, glms_quat_mul(slope_rotation(surface.normal),
                                                     heading_rotation(heading_rad)));
    vec3s middle = bounds_centre(scattering->tipped);
    Pose pose = pose_combine(
        base, pose_of(v3(-middle.x, -scattering->tipped.min.y, -middle.z), rule->rotation));
    if (meets_a_sibling(scattering, &footprint) || !has_room_for_core(scattering, pose) ||
        !is_supported(scattering, base) || !is_clear(scattering, pose, surface.normal) ||
        rovers_pass_by(scattering->sim, surface.point, scattering->span_m / 2))
        return false;

    int *cell = cell_at(scattering, footprint.centre, 0, 0);
    footprint.next = *cell - 1;
    LIST_PUSH(scattering->footprints, footprint);
    *cell = scattering->footprints.count;
    LIST_PUSH(scattering->placed,
              (Placement){pose, rule->kind, kind_tint(scattering->kind, scattering->placed.count),
                          rule->fixed, .habit = rule->habit});
    return true;
}

ScatterSpots scatter_spots_begin(Sim *sim, const Scatter *rule, float highest_y) {
    ScatterSpots scattering = {.sim = sim,
                               .rule = rule,
                               .kind = &sim->level->kinds.items[rule->kind],
                               .frame = level_scatter_frame(rule),
                               .y = rule->y,
                               .highest_y = highest_y,
                               .thinnest_m = INFINITY,
                               .cell_mask = 63};
    LIST_EACH (kind, sim->level->kinds)
        scattering.thinnest_m =
            fminf(scattering.thinnest_m, glms_vec3_min(bounds_size(kind->bounds)));
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = rotate_back(rule->rotation, v3(axis == 0, axis == 1, axis == 2));
        scattering.tipped.max.raw[axis] = kind_reach(scattering.kind, direction);
        scattering.tipped.min.raw[axis] = -kind_reach(scattering.kind, glms_vec3_negate(direction));
    }
    scattering.bulge_m =
        scattering.tipped.min.y + physics_shape_reach(sim->physics, sim->kinds[rule->kind].shape,
                                                      rotate_back(rule->rotation, v3(0, -1, 0)));
    scattering.half_size = glms_vec3_scale(bounds_size(scattering.tipped), 0.5f);
    scattering.span_m = 2 * glms_vec3_norm(v3_flat(scattering.half_size));
    while (scattering.cell_mask < 2 * (uint32_t)rule->count)
        scattering.cell_mask = 2 * scattering.cell_mask + 1;
    scattering.cells = memory_zeroed(scattering.cell_mask + 1, sizeof(int));
    return scattering;
}

void scatter_spots_clear(ScatterSpots *scattering) {
    scattering->placed.count = scattering->footprints.count = 0;
    memset(scattering->cells, 0, (scattering->cell_mask + 1) * sizeof *scattering->cells);
}

int scatter_spots_finish(ScatterSpots *scattering) {
    LIST_EACH (placement, scattering->placed)
        props_add(scattering->sim, placement);
    int count = scattering->placed.count;
    LIST_FREE(scattering->placed);
    LIST_FREE(scattering->footprints);
    free(scattering->cells);
    return count;
}
