#include "sim/camera.h"

#include "sim/ball.h"
#include "sim/sim.h"
#include "sim/solids.h"

enum { PITCH_STEPS = 8, REFINEMENTS = 7, SLENDER_STEPS = 48, SWING_STEPS = 6 };

static const float LOWEST_PITCH = 0, HIGHEST_PITCH = GLM_PIf * 89 / 180;
static const float LEANING_PITCH = GLM_PIf * 120 / 180; // out from under a ledge, past upright
static const float SWING_STEP = GLM_PIf / 8, SWING_RAD_S = 1.5f * GLM_PIf, SWING_UNDER_D = 2;
static const float LOWEST_HELD = GLM_PIf * 4 / 180, HIGHEST_HELD = GLM_PIf * 70 / 180;
static const float AIM_ABOVE = GLM_PIf * 6 / 180; // puts the ball low in the picture
static const float CLOSEST_D = 1.3f;              // any nearer, and the ball fills the view
static const float FOCUS_S = 0.12f, FOCUS_SLACK_R = 0.5f, RISE_S = 0.12f, PITCH_RETURN_S = 0.6f;
static const float RIDING_PITCH = GLM_PIf * 25 / 180;
static const float BOUND_CLEARANCE = 0.25f; // of the leash camera's

// One tick's view of the leash: everything but the pitch is settled.
typedef struct {
    Physics *physics;
    Filter solids, broad_solids;
    vec3s target;
    float heading_rad, length_m, radius_m;
} CameraBoom;

versors camera_rotation(float heading_rad, float pitch_down_rad) {
    return glms_quat_mul(heading_rotation(heading_rad), glms_quat(-pitch_down_rad, 1, 0, 0));
}

static vec3s backward(const CameraBoom *leash, float pitch_rad) {
    return v3_along(glms_vec3_scale(heading_forward(leash->heading_rad), -cosf(pitch_rad)), V3_UP,
                    sinf(pitch_rad));
}

// Always the whole leash: a shorter cast can round the other way where it grazes a corner.
static float free_length(const CameraBoom *leash, float pitch_rad) {
    Hit hit;
    vec3s end = v3_along(leash->target, backward(leash, pitch_rad), leash->length_m);
    return physics_cast(leash->physics, leash->target, end, leash->radius_m, leash->broad_solids,
                        &hit)
               ? hit.distance_m
               : leash->length_m;
}

// The pitch nearest to `from`, on the way to `to`, at which the leash has `wanted_m` free.
static bool find_pitch(const CameraBoom *leash, float from, float to, float wanted_m,
                       float *pitch_rad) {
    float blocked = from;
    for (int step = 1; step <= PITCH_STEPS; step++) {
        float open = glm_lerp(from, to, (float)step / PITCH_STEPS);
        if (free_length(leash, open) < wanted_m) {
            blocked = open;
            continue;
        }
        for (int i = 0; i < REFINEMENTS; i++) {
            float middle = (blocked + open) / 2;
            *(free_length(leash, middle) < wanted_m ? &blocked : &open) = middle;
        }
        *pitch_rad = open;
        return true;
    }
    return false;
}

// Ducking under a table comes before rising, since it keeps the way ahead in view. Leaves the pitch
// alone where neither gives room.
static bool make_room(const CameraBoom *leash, float *pitch_rad, float wanted_m) {
    return free_length(leash, *pitch_rad) >= wanted_m ||
           find_pitch(leash, *pitch_rad, LOWEST_PITCH, wanted_m, pitch_rad) ||
           find_pitch(leash, *pitch_rad, HIGHEST_PITCH, wanted_m, pitch_rad);
}

// With a wall behind and a roof above, the only room is to one side. Returns this tick's turn.
static float swing_to_room(CameraBoom leash, float wanted_m) {
    const float heading_rad = leash.heading_rad;
    for (int i = 0; i < 2 * SWING_STEPS; i++) {
        int steps = 1 + i / 2;
        float side = i % 2 ? -1 : 1;
        leash.heading_rad = heading_rad + side * (float)steps * SWING_STEP;
        if (free_length(&leash, LOWEST_PITCH) >= wanted_m)
            return side * SWING_RAD_S * SIM_TICK_S;
    }
    return 0;
}

// A table's leg may pass between the camera and the ball, where the renderer fades it; jumping in
// front of each one would be worse. The camera only has to stay out of it.
static float clear_of_slender(const CameraBoom *leash, vec3s direction, float distance_m) {
    for (int step = 0; step < SLENDER_STEPS; step++) {
        vec3s at = v3_along(leash->target, direction, distance_m);
        Hits hits = physics_near(leash->physics, at, 0.998f * leash->radius_m, leash->solids);
        if (hits.count == 0)
            return distance_m;
        float overlap_m = leash->radius_m - hits.items[0].distance_m;
        distance_m = fmaxf(distance_m - fmaxf(overlap_m, leash->length_m / (4 * SLENDER_STEPS)), 0);
    }
    Hit hit;
    vec3s end = v3_along(leash->target, direction, distance_m);
    return physics_cast(leash->physics, leash->target, end, leash->radius_m, leash->solids, &hit)
               ? hit.distance_m
               : distance_m;
}

// A leg that would crowd the camera into the ball is stepped past instead, where there is room.
static void step_beyond_slender(const CameraBoom *leash, vec3s direction, float free_m,
                                float from_m, float *distance_m) {
    for (int step = 0; step <= SLENDER_STEPS && from_m <= free_m; step++) {
        float beyond_m = glm_lerp(from_m, free_m, (float)step / SLENDER_STEPS);
        if (!physics_near(leash->physics, v3_along(leash->target, direction, beyond_m),
                          leash->radius_m, leash->solids)
                 .count) {
            *distance_m = beyond_m;
            return;
        }
    }
}

static void place_on_leash(Sim *sim, Ball *ball, bool eased) {
    const Tuning *tuning = &sim->tuning;
    Camera *camera = &ball->camera;
    float diameter_m = 2 * ball->radius_m;
    CameraBoom leash = {.physics = sim->physics,
                        .solids = ball_blockers(sim, ball, PHYSICS_SOLID),
                        .target = camera->focus,
                        .heading_rad = camera->heading_rad,
                        .length_m = tuning->leash_d * diameter_m,
                        .radius_m = tuning->camera_radius_d * diameter_m};
    leash.broad_solids = leash.solids;
    leash.broad_solids.wider_than_m = tuning->camera_slender_d * diameter_m;
    if (!solids_push_out(sim->physics, &leash.target, leash.radius_m, leash.solids))
        leash.target = ball->pose.position;

    float comfort_m = fminf(tuning->camera_comfort_d * diameter_m, leash.length_m);
    float roomy_rad = camera->pitch_rad, least_m = fminf(SWING_UNDER_D * diameter_m, comfort_m);
    if (!make_room(&leash, &roomy_rad, comfort_m) && !make_room(&leash, &roomy_rad, least_m) &&
        eased && !find_pitch(&leash, HIGHEST_PITCH, LEANING_PITCH, least_m, &(float){0}))
        leash.heading_rad = camera->heading_rad += swing_to_room(leash, least_m);
    float lift_rad = roomy_rad - camera->pitch_rad;
    float lift_s = fabsf(lift_rad) > fabsf(camera->lift_rad) ? RISE_S : tuning->camera_ease_out_s;
    camera->lift_rad = glm_lerp(camera->lift_rad, lift_rad, eased ? tuning_ease(lift_s) : 1);
    float pitch_rad = glm_clamp(camera->pitch_rad + camera->lift_rad, LOWEST_PITCH, HIGHEST_PITCH);
    float closest_m = fminf(CLOSEST_D * diameter_m, comfort_m);
    if (!make_room(&leash, &pitch_rad, closest_m))
        find_pitch(&leash, HIGHEST_PITCH, LEANING_PITCH, closest_m, &pitch_rad);
    camera->lift_rad = pitch_rad - camera->pitch_rad;

    float free_m = free_length(&leash, pitch_rad);
    // The leash lengthens with the ball at once; only coming out of a squeeze is eased.
    float grown_m = camera->distance_m * ball->radius_m / ball->previous_radius_m;
    float distance_m =
        eased ? fminf(free_m, glm_lerp(grown_m, free_m, tuning_ease(tuning->camera_ease_out_s)))
              : free_m;
    distance_m = fmaxf(distance_m, fminf(free_m, closest_m));
    camera->distance_m = clear_of_slender(&leash, backward(&leash, pitch_rad), distance_m);
    if (camera->distance_m < fminf(distance_m, closest_m))
        step_beyond_slender(&leash, backward(&leash, pitch_rad), free_m, closest_m,
                            &camera->distance_m);
    camera->clearance_m = leash.radius_m;
    camera->pose = pose_of(v3_along(leash.target, backward(&leash, pitch_rad), camera->distance_m),
                           camera_rotation(camera->heading_rad, pitch_rad - AIM_ABOVE));
}

void camera_init(const Sim *sim, Camera *camera) {
    *camera = (Camera){.heading_rad = sim->level->ball.heading_rad,
                       .pitch_rad = glm_rad(sim->tuning.camera_pitch_deg)};
}

void camera_cut(Sim *sim, Ball *ball) {
    ball->camera.focus = ball->pose.position;
    place_on_leash(sim, ball, false);
    ball->camera.previous = ball->camera.pose;
}

void camera_bind(Camera *camera, int prop, Pose offset) {
    camera->bound = true;
    camera->bound_prop = prop;
    camera->bound_offset = offset;
}

// The ride-along view stands on the newest prop with the ball underfoot, and starts out facing as
// near as it can to the way the player does.
static void toggle_ride(const Sim *sim, Ball *ball) {
    Camera *camera = &ball->camera;
    if (camera->bound || ball->newest_prop == NO_PROP) {
        camera->bound = false;
        return;
    }
    Pose prop = sim_prop_pose(sim, ball->newest_prop, 1);
    vec3s outward = glms_vec3_normalize(glms_vec3_sub(prop.position, ball->pose.position));
    float reach_m = sim_kind_of(sim, ball->newest_prop)->radius_m + 0.3f * ball->radius_m;
    versors standing =
        slope_rotation(outward.y > -0.999f ? outward : glms_vec3_normalize(v3(0.05f, -1, 0)));
    float heading_rad = heading_of(rotate_back(standing, heading_forward(camera->heading_rad)));
    Pose seen = pose_of(glms_vec3_scale(outward, reach_m),
                        glms_quat_mul(standing, camera_rotation(heading_rad, RIDING_PITCH)));
    camera_bind(camera, ball->newest_prop,
                pose_combine(pose_of(V3_ZERO, glms_quat_conjugate(prop.rotation)), seen));
}

// It is cast from the middle of what carries it, so it dips in where the floor would cut it.
static void place_on_body(Sim *sim, Ball *ball) {
    Camera *camera = &ball->camera;
    Pose body =
        camera->bound_prop == NO_PROP ? ball->pose : sim_prop_pose(sim, camera->bound_prop, 1);
    const Prop *prop = camera->bound_prop == NO_PROP ? NULL : &sim->props.items[camera->bound_prop];
    vec3s from =
        prop && prop->state == PROP_STUCK ? sim->balls[prop->carrier].pose.position : body.position;
    Filter solids = ball_blockers(sim, ball, PHYSICS_SOLID);
    solids.except = prop ? prop->body : ball->body;
    camera->clearance_m *= BOUND_CLEARANCE;
    solids_push_out(sim->physics, &from, camera->clearance_m, solids);
    camera->pose = pose_combine(body, camera->bound_offset);
    Hit hit;
    if (physics_cast(sim->physics, from, camera->pose.position, camera->clearance_m, solids, &hit))
        camera->pose.position = v3_along(hit.point, hit.normal, camera->clearance_m);
}

// On the ground, the height is taken as if the ball had no lumps and no long props.
static void follow_ball(Ball *ball) {
    const Surroundings *around = &ball->surroundings;
    vec3s centre = ball->pose.position;
    float y = centre.y;
    bool is_vaulting = ball->drive.vault_radius_m > 0 && around->has_floor;
    const Hit *ground = is_vaulting ? &around->floor : &around->ground;
    if ((is_vaulting || around->on_ground) && !ball->drive.climbing)
        y -=
            (glms_vec3_dot(glms_vec3_sub(centre, ground->point), ground->normal) - ball->radius_m) /
            ground->normal.y;
    // The slack that a vault takes is given back gently, should it end in the air.
    Camera *camera = &ball->camera;
    float slack_m = FOCUS_SLACK_R * ball->radius_m;
    camera->vaulted_m = is_vaulting ? centre.y - y : camera->vaulted_m * (1 - tuning_ease(FOCUS_S));
    y = glm_lerp(camera->focus.y, y, tuning_ease(FOCUS_S));
    camera->focus =
        v3(centre.x, glm_clamp(y, centre.y - slack_m - camera->vaulted_m, centre.y + slack_m),
           centre.z);
}

static float quick_turn_step(const Sim *sim, const Drive *drive) {
    float length = (float)tuning_ticks(sim->tuning.quick_turn_s),
          left = (float)drive->quick_turn_ticks;
    return GLM_PIf * (glm_smoothstep(0, length, left) - glm_smoothstep(0, length, left - 1));
}

static void steer(const Sim *sim, Ball *ball, Input input) {
    Camera *camera = &ball->camera;
    bool held = input.turn_right || input.look_up || (input.buttons & INPUT_LOOKING);
    camera->held_ticks = held ? 1 + tuning_ticks(sim->tuning.camera_hold_s)
                              : camera->held_ticks - (camera->held_ticks > 0);
    if (camera->held_ticks == 0 && ball->drive.quick_turn_ticks == 0) {
        // Only sideways movement swings a leash; working from that keeps a straight run straight.
        vec3s moved = v3_along(glms_vec3_sub(ball->pose.position, ball->previous.position),
                               ball->drive.carried, -SIM_TICK_S);
        float length_m =
            sim->tuning.leash_d * 2 * ball->radius_m * cosf(glm_rad(sim->tuning.camera_pitch_deg));
        camera->heading_rad -=
            atanf(glms_vec3_dot(moved, heading_right(camera->heading_rad)) / length_m);
        camera->pitch_rad = glm_lerp(camera->pitch_rad, glm_rad(sim->tuning.camera_pitch_deg),
                                     tuning_ease(PITCH_RETURN_S));
    }
    camera->heading_rad += quick_turn_step(sim, &ball->drive) - glm_rad(input.turn_right / 100.0f);
    camera->heading_rad = remainderf(camera->heading_rad, 2 * GLM_PIf);
    if (input.look_up)
        camera->pitch_rad = glm_clamp(camera->pitch_rad - glm_rad(input.look_up / 100.0f),
                                      LOWEST_HELD, HIGHEST_HELD);
}

// A vault can lift the ball behind the edge of something that its focus is clear of.
static bool is_hidden(const Sim *sim, const Ball *ball) {
    Filter broad = ball_blockers(sim, ball, PHYSICS_SOLID);
    broad.wider_than_m = sim->tuning.camera_slender_d * 2 * ball->radius_m;
    return physics_cast(sim->physics, ball->camera.pose.position, ball->pose.position, 0, broad,
                        &(Hit){0});
}

void camera_update(Sim *sim, Ball *ball, Input input) {
    Camera *camera = &ball->camera;
    camera->previous = camera->pose;
    follow_ball(ball);
    steer(sim, ball, input);
    place_on_leash(sim, ball, true);
    if (camera->vaulted_m > FOCUS_SLACK_R * ball->radius_m / 4 && is_hidden(sim, ball)) {
        camera->focus = ball->pose.position;
        place_on_leash(sim, ball, true);
    }
    if (input.buttons & INPUT_VIEW)
        toggle_ride(sim, ball);
    if (camera->bound)
        place_on_body(sim, ball);
    if (input.buttons & INPUT_VIEW)
        camera->previous = camera->pose; // a cut, not a flight through whatever lies between
}
