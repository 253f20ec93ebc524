// What can be measured of a ball and of its camera.
#include "round/probe/internal.h"
#include "sim/ball.h"
#include "sim/motion.h"
#include "sim/surroundings.h"

static const float FARTHEST_D = 20;

static double ball_position(const Sim *sim, int index, int axis) {
    return sim->balls[index].pose.position.raw[axis];
}

static double ball_bottom(const Sim *sim, int index, int variant) {
    return ball_position(sim, index, variant) - sim->balls[index].radius_m;
}

// The promised top speed is worked out here afresh, so that a change to the game's own shows.
static double ball_pace(const Sim *sim, int index, int upward) {
    const Ball *ball = &sim->balls[index];
    double top_speed = fmax(0.25 * pow(ball->diameter_m / 0.05, 0.78), 1.5 * ball->diameter_m);
    return (upward ? ball->velocity.y : glms_vec3_norm(v3_flat(ball->velocity))) / top_speed;
}

static double ball_motion(const Sim *sim, int index, int variant) {
    return probe_motion(motion_of_ball(sim, &sim->balls[index]), variant);
}

enum { SLIP, ENERGY, OVERLAP, ON_GROUND };

static double ball_physics(const Sim *sim, int index, int which) {
    const Ball *ball = &sim->balls[index];
    if (which == ON_GROUND)
        return motion_is_on_ground(sim, ball);
    if (which == ENERGY)
        return probe_energy(ball->pose.position.y, ball->velocity, ball_gravity(sim, ball));
    if (which == SLIP) {
        vec3s down = glms_vec3_scale(ball->drive.ground_normal, -ball->radius_m);
        vec3s sliding = glms_vec3_add(glms_vec3_sub(ball->velocity, ball->drive.carried),
                                      glms_vec3_cross(motion_of_ball(sim, ball).angular, down));
        return glms_vec3_norm(v3_in_plane(sliding, ball->drive.ground_normal)) /
               ball_top_speed(sim, ball);
    }
    Hits hits =
        physics_near(sim->physics, ball->pose.position, ball->radius_m,
                     ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL));
    float deepest_m = 0;
    LIST_EACH (hit, hits)
        deepest_m = fmaxf(deepest_m, ball->radius_m - hit->distance_m);
    return deepest_m;
}

static double ball_size(const Sim *sim, int index, int shown) {
    return shown ? 2 * sim->balls[index].radius_m : sim->balls[index].diameter_m;
}

enum { PICKED, RIDERS, LUMPS, PRESENT, ELEMENT, CAUGHT, SPIKES };

static double ball_count(const Sim *sim, int index, int what) {
    const Ball *ball = &sim->balls[index];
    int lumps = 0;
    for (int i = 0; i < HEAP_LUMPS; i++)
        lumps += ball->heap.lump_reaches_r[i] > 1;
    return (int[]){ball->picked_count,
                   heap_rider_count(&ball->heap),
                   lumps,
                   ball->present,
                   (int)ball->element,
                   ball->rivalry.captor > 0,
                   ball->heap.spike_count}[what];
}

static double gap_to_solids(const Sim *sim, int index, int of_camera) {
    const Ball *ball = &sim->balls[index];
    float gap_m = FARTHEST_D * 2 * ball->radius_m;
    Hits hits =
        physics_near(sim->physics, of_camera ? ball->camera.pose.position : ball->pose.position,
                     gap_m, ball_blockers(sim, ball, PHYSICS_SOLID));
    LIST_EACH (hit, hits)
        gap_m = fminf(gap_m, hit->distance_m);
    return of_camera ? gap_m : gap_m - ball->radius_m;
}

// How far inside the ground the worst corner of anything on the ball is drawn.
static double ball_sunk(const Sim *sim, int index, int variant) {
    const Ball *ball = &sim->balls[index];
    float deepest_m = (float)variant, scale;
    for (int i = 0; i < heap_rider_count(&ball->heap); i++) {
        const Rider *rider = heap_rider(&ball->heap, i);
        Pose pose = sim_rider_pose(sim, ball, rider, 1, &scale);
        Bounds box = sim_kind_of(sim, rider->prop)->drawn;
        for (int corner = 0; corner < 8; corner++) {
            vec3s point = pose_apply(pose, glms_vec3_scale(v3((corner & 1 ? box.max : box.min).x,
                                                              (corner & 2 ? box.max : box.min).y,
                                                              (corner & 4 ? box.max : box.min).z),
                                                           scale));
            Hit hit;
            if (physics_cast(sim->physics, ball->pose.position, point, 0,
                             ball_blockers(sim, ball, PHYSICS_SOLID), &hit) &&
                surroundings_is_ground(sim, hit.normal))
                deepest_m =
                    fmaxf(deepest_m, glms_vec3_dot(glms_vec3_sub(hit.point, point), hit.normal));
        }
    }
    return deepest_m;
}

static double ball_hidden(const Sim *sim, int index, int variant) {
    const Ball *ball = &sim->balls[index];
    return physics_cast(sim->physics, ball->camera.pose.position, ball->pose.position,
                        (float)variant, ball_blockers(sim, ball, PHYSICS_SOLID), &(Hit){0});
}

static double camera_position(const Sim *sim, int index, int axis) {
    return sim->balls[index].camera.pose.position.raw[axis];
}

static double camera_distance(const Sim *sim, int index, int in_diameters) {
    const Ball *ball = &sim->balls[index];
    return glms_vec3_distance(ball->camera.pose.position, ball->pose.position) /
           (in_diameters ? 2 * ball->radius_m : 1);
}

enum { HEADING, PITCH, ROLL, AIM };

static double camera_angle(const Sim *sim, int index, int which) {
    const Ball *ball = &sim->balls[index];
    Pose pose = ball->camera.pose;
    vec3s forward = glms_quat_rotatev(pose.rotation, v3(0, 0, -1)),
          right = glms_quat_rotatev(pose.rotation, v3(1, 0, 0));
    vec3s to_ball = glms_vec3_sub(ball->pose.position, pose.position);
    return glm_deg((float[]){heading_of(glms_vec3_cross(V3_UP, right)),
                             -asinf(glm_clamp(forward.y, -1, 1)), asinf(glm_clamp(right.y, -1, 1)),
                             glms_vec3_angle(forward, to_ball)}[which]);
}

const Gauge BALL_GAUGES[] = {
    {"ball.x", ball_position, 0, LENGTH, NULL},
    {"ball.y", ball_position, 1, LENGTH, NULL},
    {"ball.z", ball_position, 2, LENGTH, NULL},
    {"ball.bottom", ball_bottom, 1, LENGTH, NULL},
    {"ball.pace", ball_pace, false, PLAIN, NULL},
    {"ball.rise", ball_pace, true, PLAIN, NULL},
    {"ball.diameter", ball_size, false, LENGTH, NULL},
    {"ball.shown_diameter", ball_size, true, LENGTH, NULL},
    {"ball.picked", ball_count, PICKED, PLAIN, NULL},
    {"ball.riders", ball_count, RIDERS, PLAIN, NULL},
    {"ball.lumps", ball_count, LUMPS, PLAIN, NULL},
    {"ball.present", ball_count, PRESENT, PLAIN, "no yes"},
    {"ball.element", ball_count, ELEMENT, PLAIN, ELEMENT_NAMES},
    {"ball.caught", ball_count, CAUGHT, PLAIN, "no yes"},
    {"ball.gap", gap_to_solids, false, LENGTH, NULL},
    {"ball.sunk", ball_sunk, 0, LENGTH, NULL},
    {"ball.spikes", ball_count, SPIKES, PLAIN, NULL},
    {"ball.hidden", ball_hidden, 0, PLAIN, "no yes"},
    MOTION_GAUGES("ball", ball_motion),
    {"ball.slip", ball_physics, SLIP, PLAIN, NULL},
    {"ball.energy", ball_physics, ENERGY, LENGTH, NULL},
    {"ball.overlap", ball_physics, OVERLAP, LENGTH, NULL},
    {"ball.on_ground", ball_physics, ON_GROUND, PLAIN, "no yes"},
    {"camera.x", camera_position, 0, LENGTH, NULL},
    {"camera.y", camera_position, 1, LENGTH, NULL},
    {"camera.z", camera_position, 2, LENGTH, NULL},
    {"camera.distance", camera_distance, false, LENGTH, NULL},
    {"camera.diameters", camera_distance, true, PLAIN, NULL},
    {"camera.gap", gap_to_solids, true, LENGTH, NULL},
    {"camera.heading", camera_angle, HEADING, ANGLE, NULL},
    {"camera.pitch", camera_angle, PITCH, PLAIN, NULL},
    {"camera.roll", camera_angle, ROLL, PLAIN, NULL},
    {"camera.aim", camera_angle, AIM, PLAIN, NULL},
    {0},
};
