#include "sim/ball.h"

#include "sim/camera.h"
#include "sim/elements.h"
#include "sim/powers.h"
#include "sim/props.h"
#include "sim/solids.h"
#include "sim/sticking.h"

// Broad lumps lift the ball gently; narrow ones would trip it.
static const float LUMP_RADIUS_R = 0.5f;
static const float GUARD_R = 0.99f;
static const float FASTEST_GROWTH_R = 1.2f * SIM_TICK_S, SLOWEST_GROWTH_R = 0.004f * SIM_TICK_S;
static const float PLAYER_SPACING_D = 1.5f;

void ball_set_volume(Ball *ball, double volume_m3) {
    ball->volume_m3 = volume_m3;
    ball->diameter_m = sphere_diameter(volume_m3);
}

float ball_top_speed(const Sim *sim, const Ball *ball) {
    return tuning_top_speed(&sim->tuning, (float)ball->diameter_m) * elements_traits(ball)->speed *
           powers_speed(sim, ball);
}

float ball_gravity(const Sim *sim, const Ball *ball) {
    return tuning_gravity(&sim->tuning, (float)ball->diameter_m) * elements_traits(ball)->gravity;
}

// A small ball's gravity is less than the props'; it is given the weight to push them all the same.
float ball_mass(const Sim *sim, const Ball *ball) {
    return tuning_mass(ball->volume_m3) * fmaxf(9.81f / ball_gravity(sim, ball), 1) *
           elements_traits(ball)->weight;
}

Filter ball_blockers(const Sim *sim, const Ball *ball, unsigned layers) {
    return (Filter){.layers = layers,
                    .over_m3 = sticking_limit_m3(sim->rules, ball->volume_m3),
                    .except = ball->body};
}

static void update_collider(Sim *sim, const Ball *ball) {
    const Heap *heap = &ball->heap;
    float radius = ball->radius_m;
    for (int i = 0; i < HEAP_LUMPS; i++) {
        vec3s centre = glms_vec3_scale(heap->lump_directions[i],
                                       (heap->lump_reaches_r[i] - LUMP_RADIUS_R) * radius);
        physics_shape_set_sphere(sim->physics, ball->shape, 1 + i, centre, LUMP_RADIUS_R * radius);
    }
    physics_shape_set_sphere(sim->physics, ball->shape, 0, V3_ZERO, radius);
}

static ShapeId create_shape(Physics *physics, float radius_m) {
    Convex spheres[1 + HEAP_LUMPS];
    for (int i = 0; i < COUNT_OF(spheres); i++)
        spheres[i] = (Convex){.pose = pose_at(V3_ZERO),
                              .type = CONVEX_SPHERE,
                              .half_size = glms_vec3_broadcast(radius_m)};
    return physics_shape_create(physics, spheres, COUNT_OF(spheres));
}

// Later players start abreast of the first, where they are in nobody's view of the way ahead.
static vec3s start_centre(const Sim *sim, const Ball *ball) {
    static const vec2s PLACES[SIM_MAX_BALLS] = {{{0, 0}}, {{1, 0}}, {{-1, 0}}, {{2, 0}}};
    vec2s place = glms_vec2_scale(PLACES[ball - sim->balls], PLAYER_SPACING_D * 2 * ball->radius_m);
    vec3s first = v3_along(sim->start, V3_UP, ball->radius_m);
    vec3s centre = v3_along(first, heading_right(sim->level->ball.heading_rad), place.x);
    centre = v3_along(centre, heading_forward(sim->level->ball.heading_rad), place.y);

    Filter solids = ball_blockers(sim, ball, PHYSICS_SOLID);
    Hit wall;
    vec3s freed = centre;
    if (!physics_cast(sim->physics, first, centre, ball->radius_m / 2, solids, &wall) &&
        solids_push_out(sim->physics, &freed, ball->radius_m, solids))
        return freed;
    // Its own place is behind a wall, or too tight.
    freed = v3_along(first, V3_UP, 2.1f * ball->radius_m);
    return solids_push_out(sim->physics, &freed, ball->radius_m, solids) ? freed : centre;
}

void ball_embody(Sim *sim, Ball *ball) {
    BodyDef def = {ball->pose, ball->shape, PHYSICS_BALL, (int)(ball - sim->balls), INFINITY};
    ball->body = physics_body_create(sim->physics, &def);
    ball_set_dynamics(sim, ball);
}

void ball_join(Sim *sim, Ball *ball) {
    double diameter_m = sim->level->ball.diameter_m;
    *ball = (Ball){.present = true,
                   .volume_m3 = sphere_volume(diameter_m),
                   .diameter_m = diameter_m,
                   .radius_m = (float)diameter_m / 2,
                   .newest_prop = NO_PROP,
                   .shape = ball->shape.index ? ball->shape
                                              : create_shape(sim->physics, (float)diameter_m / 2)};
    heap_init(&ball->heap);
    ball->pose = pose_at(start_centre(sim, ball));
    ball_embody(sim, ball);
    camera_init(sim, &ball->camera);
    ball_place(sim, ball, ball->pose.position);
}

void ball_disembody(Sim *sim, Ball *ball) {
    props_note_vacated(sim, physics_body_bounds(sim->physics, ball->body));
    physics_body_destroy(sim->physics, ball->body);
}

void ball_leave(Sim *sim, Ball *ball) {
    ball_disembody(sim, ball);
    ball->present = false;
}

void ball_place(Sim *sim, Ball *ball, vec3s centre) {
    ball->radius_m = ball->previous_radius_m = (float)ball->diameter_m / 2;
    if (!glms_vec3_eqv(centre, ball->pose.position))
        props_note_vacated(sim, physics_body_bounds(sim->physics, ball->body));
    update_collider(sim, ball);
    physics_body_move(sim->physics, ball->body, centre);
    physics_body_set_velocity(sim->physics, ball->body, (Velocity){V3_ZERO, V3_ZERO});
    ball->pose.position = centre;
    ball->previous = ball->pose;
    ball->velocity = V3_ZERO;
    ball->surroundings = (Surroundings){0};
    ball->drive = (Drive){.ground_normal = V3_UP, .ground_y = centre.y - ball->radius_m};
    camera_cut(sim, ball);
    ball->pusher.heading_rad = ball->pusher.previous_heading_rad = ball->camera.heading_rad;
}

// The centre is moved, not pushed, so growth gives the ball no speed.
static bool make_room(Sim *sim, Ball *ball, float radius_m) {
    vec3s centre = ball->pose.position;
    float farthest_m = 6 * (radius_m - ball->radius_m) + 2 * (1 - GUARD_R) * radius_m;
    if (!solids_push_out(sim->physics, &centre, radius_m,
                         ball_blockers(sim, ball, PHYSICS_SOLID)) ||
        glms_vec3_distance(centre, ball->pose.position) > farthest_m)
        return false;
    ball->pose.position = centre;
    physics_body_move(sim->physics, ball->body, centre);
    return true;
}

void ball_grow(Sim *sim, Ball *ball) {
    float wanted_m = (float)ball->diameter_m / 2, gap_m = wanted_m - ball->radius_m;
    float step_m = glm_clamp(fabsf(gap_m) * tuning_ease(sim->tuning.grow_s),
                             SLOWEST_GROWTH_R * ball->radius_m, FASTEST_GROWTH_R * ball->radius_m);
    float radius_m = step_m < fabsf(gap_m) ? ball->radius_m + copysignf(step_m, gap_m) : wanted_m;
    bool squeezed = gap_m > 0 && !make_room(sim, ball, radius_m);
    ball->rescue.squeezed_ticks = squeezed ? ball->rescue.squeezed_ticks + 1 : 0;
    if (!squeezed)
        ball->radius_m = radius_m;

    // Under a ceiling that only the core fits below, lumps would jam the ball like a cam.
    float lump_reach_r = ball->surroundings.roofed ? 1 : sim->tuning.lump_reach_r;
    if (heap_update(&ball->heap, ball->radius_m, lump_reach_r) || gap_m != 0)
        update_collider(sim, ball);
}

// A moving ball has no friction: the drive alone sets its speed and spin, so that it handles alike
// whatever is stuck to it. A parked one grips and cannot turn, so that it never creeps.
void ball_set_dynamics(Sim *sim, const Ball *ball) {
    Dynamics dynamics = {
        .mass = ball_mass(sim, ball),
        .inertia_scale = ball->drive.parked ? 0 : 1,
        .gravity = ball_gravity(sim, ball),
        .friction = ball->drive.parked ? 2 : 0,
        .passes_through_m3 = sticking_limit_m3(sim->rules, ball->volume_m3),
    };
    physics_body_wake(sim->physics, ball->body, &dynamics);
}

void ball_follow_physics(Sim *sim, Ball *ball) {
    solids_guard(sim->physics, ball->body, ball->pose.position, GUARD_R * ball->radius_m,
                 ball_blockers(sim, ball, PHYSICS_SOLID));
    ball->pose = physics_body_pose(sim->physics, ball->body);
    ball->velocity = physics_body_velocity(sim->physics, ball->body).linear;
}
