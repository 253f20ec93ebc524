#include "sim/pen.h"

#include "sim/ball.h"

enum { BEARINGS = 8 };

static const float FREE_FROM_D = 4, STRIDE_D = 0.5f, SPACING_D = 0.35f;
static const float SLIM_R = 0.98f; // clears what the ball is already touching
static const float LEAST_FOOTHOLD_Y = 0.5f;

typedef struct {
    Physics *physics;
    Filter solids;
    float radius_m;
} Walker;

// Returns whether it got the whole way; otherwise `hit` is what stopped it.
static bool glide(const Walker *walker, vec3s *centre, vec3s way, Hit *hit) {
    bool stopped = physics_cast(walker->physics, *centre, glms_vec3_add(*centre, way),
                                walker->radius_m, walker->solids, hit);
    *centre = glms_vec3_add(*centre, stopped ? v3_at_most(way, hit->distance_m) : way);
    return !stopped;
}

// Up, along (sliding off what it meets, which finds narrow gaps), and down again.
static bool stride(const Walker *walker, vec3s *centre, vec3s way, float lift_m, float drop_m) {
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
    Walker walker = {sim->physics, ball_blockers(sim, ball, PHYSICS_SOLID),
                     SLIM_R * ball->radius_m};
    pen->places[0] = ball->pose.position;
    pen->count = 1;
    pen->spacing_m = SPACING_D * diameter_m;
    for (int next = 0; next < pen->count; next++) {
        bring_farthest(pen, next);
        for (int i = 0; i < 2 * BEARINGS; i++) {
            vec3s place = pen->places[next];
            vec3s way =
                glms_vec3_scale(heading_forward(2 * GLM_PIf * i / BEARINGS), STRIDE_D * diameter_m);
            float lift_m = (i < BEARINGS ? 0.01f : sim->tuning.climb_d) * diameter_m;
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
