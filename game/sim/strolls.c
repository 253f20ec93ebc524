#include "sim/strolls.h"

#include "sim/ball.h"
#include "sim/cargo.h"
#include "sim/props.h"
#include "sim/rovers.h"
#include "sim/sticking.h"

// Lengths are in the rover's radii, or else as their names say.
static const struct {
    float shortest, longest, least_rest_s, most_rest_s;
    float alarm_d, flight_d, fastest_flight, flight_haunts, winded_s;
    float tease, teased_s;
    float step_share;                               // of its height
    float steepest, level_normal_y, slope_normal_y; // the first is a rise over a run
    double litter_share; // of its volume: it walks through what is smaller
} TUNING = {
    .shortest = 1.5f,
    .longest = 6,
    .least_rest_s = 0.3f,
    .most_rest_s = 2.5f,
    .alarm_d = 1.2f,
    .flight_d = 1,
    .fastest_flight = 0.4f,
    .flight_haunts = 1.6f,
    .winded_s = 5,
    .tease = 5,
    .teased_s = 9,
    .step_share = 0.15f,
    .steepest = 0.5f,
    .level_normal_y = 0.9999f,
    .slope_normal_y = 0.89f,
    .litter_share = 0.05,
};

enum { TRIES = 3, MOST_FRIGHTS = 2, FOOTSTEPS = 3 };

void strolls_settle(const Sim *sim, Rover *rover, Pose pose) {
    float heading_rad = heading_of(glms_quat_rotatev(pose.rotation, v3(0, 0, -1)));
    rover->mode = ROVER_WANDERING;
    rover->haunt = pose.position;
    rover->stroll = (Stroll){pose.position, pose.position, heading_rad, heading_rad,
                             sim->tick,     sim->tick,     false};
}

static Filter obstacles_of(const Sim *sim, const Rover *rover) {
    return (Filter){.layers = PHYSICS_SOLID | PHYSICS_LOOSE,
                    .loose_over_m3 = TUNING.litter_share * sim_kind_of(sim, rover->prop)->volume_m3,
                    .except = sim->props.items[rover->prop].body};
}

// Moves `centre` up or down onto ground that is within a step of its feet, or on a slope as much
// more as a stride takes it.
static bool find_ground(Sim *sim, const Rover *rover, float stride_m, vec3s *centre) {
    const Kind *kind = sim_kind_of(sim, rover->prop);
    float step_m = TUNING.step_share * bounds_size(kind->bounds).y;
    float slope_m = TUNING.steepest * stride_m, foot_y = centre->y + kind->bounds.min.y;
    Hit ground;
    if (!physics_cast(sim->physics,
                      v3(centre->x, fmaxf(centre->y, foot_y + step_m + slope_m), centre->z),
                      v3(centre->x, foot_y - step_m - slope_m, centre->z), 0,
                      (Filter){.layers = PHYSICS_SOLID}, &ground) ||
        fabsf(ground.point.y - foot_y) >
            step_m +
                (ground.normal.y < TUNING.level_normal_y && ground.distance_m > 0 ? slope_m : 0))
        return false;
    centre->y = ground.point.y - kind->bounds.min.y;
    return true;
}

// As far that way as it is clear, if that is far enough to be worth it.
static bool set_off(Sim *sim, Rover *rover, vec3s way, float length_m, float speed) {
    const Kind *kind = sim_kind_of(sim, rover->prop);
    Pose now = sim->props.items[rover->prop].pose;
    float nose_m = kind->bounds.max.z,
          girth_m = 0.8f * fminf(-kind->bounds.min.y, kind->bounds.max.x);
    Hit hit;
    if (physics_cast(sim->physics, now.position, v3_along(now.position, way, length_m + nose_m),
                     girth_m, obstacles_of(sim, rover), &hit) &&
        !(hit.layer == PHYSICS_SCENERY && hit.normal.y > TUNING.slope_normal_y))
        length_m = hit.distance_m - nose_m;
    if (length_m < kind->radius_m / 2)
        return false;
    vec3s to = now.position;
    for (int i = 0; i < FOOTSTEPS; i++) {
        to = v3_along(to, way, length_m / FOOTSTEPS);
        if (!find_ground(sim, rover, length_m / FOOTSTEPS, &to))
            return false;
    }
    int ends = sim->tick + 1 + tuning_ticks(fminf(length_m / speed, 1e4f));
    // Whatever lay on it is left to keep its own balance.
    if (rover->mode == ROVER_FOLLOWING)
        cargo_drop_all(sim, rover);
    props_note_vacated(sim, physics_body_bounds(sim->physics, sim->props.items[rover->prop].body));
    rover->mode = ROVER_WANDERING;
    rover->stroll = (Stroll){now.position,
                             to,
                             heading_of(glms_quat_rotatev(now.rotation, v3(0, 0, -1))),
                             heading_of(glms_vec3_negate(way)),
                             sim->tick,
                             ends,
                             speed > 1.2f * rover->habit.speed};
    rover->rests_until =
        ends + tuning_ticks(random_between(&sim->random, TUNING.least_rest_s, TUNING.most_rest_s));
    return true;
}

static bool stays_within(const Rover *rover, vec3s from, vec3s way, float length_m, float range_m) {
    float after_m = glms_vec3_distance(v3_along(from, way, length_m), rover->haunt);
    return after_m <= range_m || after_m < glms_vec3_distance(from, rover->haunt);
}

static void wander(Sim *sim, Rover *rover) {
    float radius_m = sim_kind_of(sim, rover->prop)->radius_m;
    vec3s at = rover->stroll.to,
          way = heading_forward(random_between(&sim->random, -GLM_PIf, GLM_PIf));
    float length_m = fminf(radius_m * random_between(&sim->random, TUNING.shortest, TUNING.longest),
                           rover->habit.wander_m);
    if (!stays_within(rover, at, way, length_m, rover->habit.wander_m) ||
        set_off(sim, rover, way, length_m, rover->habit.speed) || find_ground(sim, rover, 0, &at))
        return;
    // What it stood on has been rolled up, or is no floor to walk on.
    rovers_go_limp(sim, rover->prop);
    props_wake(sim, rover->prop);
}

// It is slower than the ball, keeps near its haunt and soon tires, so it can always be caught.
static void flee(Sim *sim, Rover *rover, const Ball *ball) {
    vec3s at = sim->props.items[rover->prop].pose.position;
    if (rover->mode == ROVER_FOLLOWING)
        rover->haunt = at;
    float speed =
        fminf(STROLLS_RUN * rover->habit.speed, TUNING.fastest_flight * ball_top_speed(sim, ball));
    float length_m = fminf(TUNING.flight_d * (float)ball->diameter_m, rover->habit.wander_m);
    float away_rad = heading_of(glms_vec3_sub(at, ball->pose.position));
    if (rover->frights == 0)
        sim_emit(sim, EVENT_CRY, ball, rover->prop);
    bool fled = false;
    for (int i = 1; i <= TRIES && !fled; i++) {
        vec3s way =
            heading_forward(away_rad + 0.55f * (float)i * random_between(&sim->random, -1, 1));
        fled =
            stays_within(rover, at, way, length_m, TUNING.flight_haunts * rover->habit.wander_m) &&
            set_off(sim, rover, way, length_m, speed);
    }
    rover->stroll.runs |= fled;
    rover->frights = (rover->frights + 1) % MOST_FRIGHTS;
    rover->calm_until = (fled ? rover->stroll.ends : sim->tick) +
                        (rover->frights ? 0 : tuning_ticks(TUNING.winded_s));
    if (rover->frights == 0)
        rover->rests_until = rover->calm_until;
}

static void tease(Sim *sim, Rover *rover, const Ball *ball) {
    vec3s at = sim->props.items[rover->prop].pose.position;
    vec3s toward = v3_flat(glms_vec3_sub(ball->pose.position, at)),
          way = glms_vec3_normalize(toward);
    if (stays_within(rover, at, way, glms_vec3_norm(toward), rover->habit.wander_m) &&
        set_off(sim, rover, way, glms_vec3_norm(toward), STROLLS_RUN * rover->habit.speed))
        rover->calm_until = sim->tick + tuning_ticks(TUNING.teased_s);
}

void strolls_decide(Sim *sim, Rover *rover, const Ball *ball, float gap_m) {
    const Kind *kind = sim_kind_of(sim, rover->prop);
    bool minds = kind->creature.speed > 0 && sim->tick >= rover->calm_until;
    bool is_prey = kind->volume_m3 <= sticking_limit_m3(sim->rules, ball->volume_m3);
    if (minds && is_prey && gap_m < TUNING.alarm_d * ball->diameter_m) {
        flee(sim, rover, ball);
    } else if (rover->mode == ROVER_WANDERING && sim->tick >= rover->stroll.ends) {
        if (minds && kind->creature.playful && kind->volume_m3 > ball->volume_m3 &&
            gap_m < TUNING.tease * kind->radius_m)
            tease(sim, rover, ball);
        if (sim->tick >= rover->rests_until)
            wander(sim, rover);
    }
}

bool strolls_has_footing(Sim *sim, const Rover *rover) {
    vec3s at = rovers_pose(sim, rover, sim->tick).position;
    return find_ground(sim, rover, 0, &at);
}

void strolls_halt(Sim *sim, Rover *rover, const Ball *ball) {
    if (sim_kind_of(sim, rover->prop)->creature.speed > 0)
        sim_emit(sim, EVENT_CRY, ball, rover->prop);
    if (rover->mode != ROVER_WANDERING)
        return;
    rover->stroll.to = sim->props.items[rover->prop].pose.position;
    rover->stroll.ends = sim->tick;
}

void strolls_get_up(Sim *sim, Rover *rover) {
    Prop *prop = &sim->props.items[rover->prop];
    const Kind *kind = sim_kind_of(sim, rover->prop);
    Pose pose =
        pose_of(prop->pose.position,
                heading_rotation(heading_of(glms_quat_rotatev(prop->pose.rotation, v3(0, 0, -1)))));
    pose.position.y = physics_body_bounds(sim->physics, prop->body).min.y - kind->bounds.min.y;
    if (!find_ground(sim, rover, 0, &pose.position) ||
        physics_clearance(
            sim->physics, sim->kinds[prop->placement.kind].shape,
            pose_of(v3_along(pose.position, V3_UP, 0.05f * kind->radius_m), pose.rotation), 0,
            obstacles_of(sim, rover)) < 0)
        return;
    prop->pose = pose;
    physics_body_place(sim->physics, prop->body, pose);
    strolls_settle(sim, rover, pose);
}
