#include "sim/rescue.h"

#include "sim/ball.h"
#include "sim/elements.h"
#include "sim/rovers.h"
#include "sim/solids.h"

enum { BEARINGS = 8, SEARCH_RINGS = 24 };

static const float SPOT_SPACING_D = 1.5f, STALLED_D = 0.3f, WAY_OUT_D = 0.6f, FALLEN_D = 3,
                   CRUSHED_R = 0.7f;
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

void rescue_lift_to(Sim *sim, Ball *ball, vec3s spot) {
    if (ball->present && !ball->rivalry.captor && try_spot(sim, ball, &(Pen){0}, spot))
        sim_emit(sim, EVENT_RESCUE, ball, NO_PROP);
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
    vec3s eye = v3_along(sim->start, V3_UP, (float)sim->level->ball.diameter_m / 2);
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

void rescue_lift_out(Sim *sim, Ball *ball) {
    lift_out(sim, ball, &(Pen){0}, 0);
}

static void note_open_spot(Ball *ball) {
    const Surroundings *around = &ball->surroundings;
    Rescue *rescue = &ball->rescue;
    if (!around->on_ground || around->obstacle_count > 0 || around->ground.normal.y < 0.95f ||
        glms_vec3_norm2(ball->drive.carried) > 0)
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

// A lift that comes down, or a platform that comes to a wall, stops for nothing.
static bool is_crushed(const Sim *sim, const Ball *ball) {
    const Surroundings *around = &ball->surroundings;
    for (const Hit *hit = around->obstacles; hit < around->obstacles + around->obstacle_count;
         hit++) {
        if (hit->layer == PHYSICS_LOOSE && hit->distance_m < CRUSHED_R * ball->radius_m &&
            rovers_is_platform(sim, hit->tag))
            return true;
    }
    return false;
}

void rescue_check(Sim *sim, Ball *ball) {
    note_open_spot(ball);
    bool fallen = ball->pose.position.y < sim->lowest_y - FALLEN_D * ball->diameter_m ||
                  elements_drowns(sim, v3_along(ball->pose.position, V3_UP, ball->radius_m));
    bool outgrown = ball->rescue.squeezed_ticks >= tuning_ticks(sim->tuning.squeezed_s);
    Pen pen;
    pen.count = 0;
    pen.spacing_m = 0;
    if (!is_wedged(sim, ball, &pen) && !fallen && !outgrown && !is_crushed(sim, ball))
        return;
    ball->rescue.squeezed_ticks = 0;
    if (!lift_out(sim, ball, &pen, fallen ? 1 : 0)) { // the last spot before a fall is at the brink
        if (!fallen)
            return;
        ball_place(sim, ball, v3_along(sim->start, V3_UP, (float)ball->diameter_m / 2));
    }
    sim_emit(sim, EVENT_RESCUE, ball, NO_PROP);
}

enum { PEN_BEARINGS = 8 };

static const float FREE_FROM_D = 4, STRIDE_D = 0.5f, SPACING_D = 0.35f;
static const float PEN_SLIM_R = 0.98f; // clears what the ball is already touching
static const float LEAST_FOOTHOLD_Y = 0.5f;

typedef struct {
    Physics *physics;
    Filter solids;
    float radius_m;
} Prober;

// Returns whether it got the whole way; otherwise `hit` is what stopped it.
static bool glide(const Prober *walker, vec3s *centre, vec3s way, Hit *hit) {
    bool stopped = physics_cast(walker->physics, *centre, glms_vec3_add(*centre, way),
                                walker->radius_m, walker->solids, hit);
    *centre = glms_vec3_add(*centre, stopped ? v3_at_most(way, hit->distance_m) : way);
    return !stopped;
}

// Up, along (sliding off what it meets, which finds narrow gaps), and down again.
static bool stride(const Prober *walker, vec3s *centre, vec3s way, float lift_m, float drop_m) {
    Hit hit;
    glide(walker, centre, v3(0, lift_m, 0), &hit);
    if (!glide(walker, centre, way, &hit))
        glide(walker, centre,
              v3_along(v3_flat(v3_in_plane(way, hit.normal)), hit.normal, 0.01f * walker->radius_m),
              &hit);
    return glide(walker, centre, v3(0, -drop_m, 0), &hit) || hit.normal.y >= LEAST_FOOTHOLD_Y;
}

static bool is_within(const Pen *pen, vec3s centre, float distance_m) {
    for (int i = 0; i < pen->count; i++) {
        if (glms_vec3_distance2(pen->places[i], centre) < distance_m * distance_m)
            return true;
    }
    return false;
}

// Swaps the farthest of the places not yet tried to `next`, so that open ground is left quickly.
static void bring_farthest(Pen *pen, int next) {
    for (int i = next + 1; i < pen->count; i++) {
        vec3s place = pen->places[i];
        if (glms_vec3_distance2(place, pen->places[0]) >
            glms_vec3_distance2(pen->places[next], pen->places[0])) {
            pen->places[i] = pen->places[next];
            pen->places[next] = place;
        }
    }
}

bool pen_find(Sim *sim, const Ball *ball, Pen *pen) {
    float diameter_m = 2 * ball->radius_m, free_m = FREE_FROM_D * diameter_m;
    Prober walker = {sim->physics, ball_blockers(sim, ball, PHYSICS_SOLID),
                     PEN_SLIM_R * ball->radius_m};
    pen->places[0] = ball->pose.position;
    pen->count = 1;
    pen->spacing_m = SPACING_D * diameter_m;
    for (int next = 0; next < pen->count; next++) {
        bring_farthest(pen, next);
        for (int i = 0; i < 2 * PEN_BEARINGS; i++) {
            vec3s place = pen->places[next];
            vec3s way = glms_vec3_scale(heading_forward(2 * GLM_PIf * i / PEN_BEARINGS),
                                        STRIDE_D * diameter_m);
            float lift_m = (i < PEN_BEARINGS ? 0.01f : sim->tuning.climb_d) * diameter_m;
            if (!stride(&walker, &place, way, lift_m, 2 * free_m) ||
                is_within(pen, place, pen->spacing_m))
                continue;
            if (glms_vec3_distance(place, pen->places[0]) > free_m ||
                pen->count == PEN_MOST_PLACES) {
                pen->count = 0;
                return false;
            }
            pen->places[pen->count++] = place;
        }
    }
    return true;
}

bool pen_holds(const Pen *pen, vec3s centre) {
    return is_within(pen, centre, 2 * pen->spacing_m);
}
