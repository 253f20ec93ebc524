#include "sim/rescue.h"

#include "sim/ball.h"
#include "sim/elements.h"
#include "sim/pen.h"
#include "sim/solids.h"

enum { BEARINGS = 8, SEARCH_RINGS = 24 };

static const float SPOT_SPACING_D = 1.5f, STALLED_D = 0.3f, WAY_OUT_D = 0.6f, FALLEN_D = 3;
static const float SLIM_R = 0.95f; // clears the ground and the walls that the ball already touches

static vec3s bearing(int index) {
    return heading_forward(2 * GLM_PIf * index / BEARINGS);
}

// Whether a ball here could move at all, on the level or up a ramp. Props count, since a heap of
// them can hold it fast.
static bool has_way_out(Sim *sim, const Ball *ball, vec3s centre, float radius_m) {
    Filter blockers = ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE);
    Hit hit;
    for (int i = 0; i < BEARINGS; i++) {
        vec3s to = v3_along(centre, bearing(i), WAY_OUT_D * 2 * radius_m);
        if (!physics_cast(sim->physics, centre, to, SLIM_R * radius_m, blockers, &hit))
            return true;
        vec3s up_a_ramp = v3_along(to, V3_UP, WAY_OUT_D * radius_m);
        if (!physics_cast(sim->physics, centre, up_a_ramp, SLIM_R * radius_m, blockers, &hit))
            return true;
    }
    return false;
}

// Whether the ball, at its true size, can stand with its lowest point at or near `spot`.
static bool try_spot(Sim *sim, Ball *ball, const Pen *pen, vec3s spot) {
    float radius_m = (float)ball->diameter_m / 2;
    float outer_m = radius_m * sim->tuning.lump_reach_r;
    vec3s wanted = v3_along(spot, V3_UP, outer_m), centre = wanted;
    Filter blockers = ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL);
    Hit ground;
    if (pen_holds(pen, centre) || elements_drowns(sim, centre) ||
        !solids_push_out(sim->physics, &centre, outer_m, blockers) ||
        glms_vec3_distance(centre, wanted) > radius_m / 2 ||
        !has_way_out(sim, ball, centre, radius_m) ||
        !physics_cast(sim->physics, centre, v3_along(centre, V3_UP, -2 * radius_m), 0, blockers,
                      &ground))
        return false;
    ball_place(sim, ball, centre);
    return true;
}

static bool try_below(Sim *sim, Ball *ball, const Pen *pen, vec3s from) {
    Hit ground;
    return physics_cast(sim->physics, from, v3(from.x, sim->lowest_y, from.z), 0,
                        ball_blockers(sim, ball, PHYSICS_SOLID), &ground) &&
           try_spot(sim, ball, pen, ground.point);
}

bool rescue_set_down(Sim *sim, Ball *ball, vec3s from) {
    return try_below(sim, ball, &(Pen){0}, from);
}

// Where the ball has been comes first, since it is sure to be on the right side of every wall.
static bool lift_out(Sim *sim, Ball *ball, const Pen *pen, int youngest) {
    Rescue *rescue = &ball->rescue;
    for (int age = youngest; age < OPEN_SPOTS_KEPT && age < rescue->open_spot_count; age++) {
        if (try_spot(sim, ball, pen,
                     rescue->open_spots[(rescue->open_spot_count - 1 - age) % OPEN_SPOTS_KEPT]))
            return true;
    }
    // Then the start, and outward from it as far as can be seen.
    vec3s eye = v3_along(sim->level->ball.at, V3_UP, (float)sim->level->ball.diameter_m / 2);
    if (try_below(sim, ball, pen, eye))
        return true;
    for (int i = 0; i < SEARCH_RINGS * BEARINGS; i++) {
        int ring = 1 + i / BEARINGS;
        vec3s way = glms_vec3_scale(bearing(i), ring * (float)ball->diameter_m / 2);
        if (!physics_cast(sim->physics, eye, glms_vec3_add(eye, way), 0,
                          (Filter){.layers = PHYSICS_SCENERY}, &(Hit){0}) &&
            try_below(sim, ball, pen, glms_vec3_add(eye, way)))
            return true;
    }
    return false;
}

static void note_open_spot(Ball *ball) {
    const Surroundings *around = &ball->surroundings;
    Rescue *rescue = &ball->rescue;
    if (!around->on_ground || around->obstacle_count > 0 || around->ground.normal.y < 0.95f)
        return;
    vec3s last =
        rescue->open_spots[(rescue->open_spot_count + OPEN_SPOTS_KEPT - 1) % OPEN_SPOTS_KEPT];
    if (rescue->open_spot_count == 0 ||
        glms_vec3_distance(last, around->ground.point) > SPOT_SPACING_D * ball->diameter_m)
        rescue->open_spots[rescue->open_spot_count++ % OPEN_SPOTS_KEPT] = around->ground.point;
}

// Leaning on a wall is not being wedged: there has to be no way out at all.
static bool is_wedged(Sim *sim, Ball *ball, Pen *pen) {
    Rescue *rescue = &ball->rescue;
    if (!ball->drive.pushing ||
        glms_vec3_norm(v3_flat(glms_vec3_sub(ball->pose.position, rescue->stalled_at))) >
            STALLED_D * ball->diameter_m) {
        rescue->stalled_at = ball->pose.position;
        rescue->stalled_ticks = 0;
    }
    if (++rescue->stalled_ticks < tuning_ticks(sim->tuning.wedged_s))
        return false;
    rescue->stalled_ticks = 0;
    bool held_aloft = ball->drive.air_ticks >= tuning_ticks(sim->tuning.wedged_s / 2) &&
                      ball->surroundings.obstacle_count > 1;
    return pen_find(sim, ball, pen) || held_aloft ||
           !has_way_out(sim, ball, ball->pose.position, ball->radius_m);
}

void rescue_check(Sim *sim, Ball *ball) {
    note_open_spot(ball);
    bool fallen = ball->pose.position.y < sim->lowest_y - FALLEN_D * ball->diameter_m ||
                  elements_drowns(sim, v3_along(ball->pose.position, V3_UP, ball->radius_m));
    bool outgrown = ball->rescue.squeezed_ticks >= tuning_ticks(sim->tuning.squeezed_s);
    Pen pen;
    pen.count = 0;
    pen.spacing_m = 0;
    if (!is_wedged(sim, ball, &pen) && !fallen && !outgrown)
        return;
    ball->rescue.squeezed_ticks = 0;
    if (!lift_out(sim, ball, &pen, fallen ? 1 : 0)) { // the last spot before a fall is at the brink
        if (!fallen)
            return;
        ball_place(sim, ball, v3_along(sim->level->ball.at, V3_UP, (float)ball->diameter_m / 2));
    }
    sim_emit(sim, EVENT_RESCUE, ball, NO_PROP);
}
