// What can be measured of one prop, and of all that are not on a ball.
#include "sim/props.h"
#include "round/probe/internal.h"
#include "sim/motion.h"
#include "sim/rovers.h"

static const float TOPPLED_DEG = 45, TOUCHING_D = 0.02f;

static double prop_position(const Sim *sim, int index, int axis) {
    return sim_prop_pose(sim, index, 1).position.raw[axis];
}

static double prop_bottom(const Sim *sim, int index, int variant) {
    Pose pose = sim_prop_pose(sim, index, 1);
    return pose.position.raw[variant] -
           kind_reach(sim_kind_of(sim, index), rotate_back(pose.rotation, v3(0, -1, 0)));
}

// Which way it lies from the middle of the first ball.
static double prop_side(const Sim *sim, int index, int axis) {
    return glms_vec3_normalize(
               glms_vec3_sub(sim_prop_pose(sim, index, 1).position, sim->balls[0].pose.position))
        .raw[axis];
}

static double prop_motion(const Sim *sim, int index, int variant) {
    return probe_motion(motion_of_prop(sim, index), variant);
}

// From the nearest other thing, were it lowered by `drop` of the gap that counts as touching. It is
// in those gaps, and at most 1.
static float clearance(const Sim *sim, int index, unsigned layers, float drop) {
    const Prop *prop = &sim->props.items[index];
    float gap_m = TOUCHING_D * (float)sim->level->ball.diameter_m;
    Pose pose = sim_prop_pose(sim, index, 1);
    pose.position.y -= drop * gap_m;
    return physics_clearance(sim->physics, sim->kinds[prop->placement.kind].shape, pose, gap_m,
                             (Filter){.layers = layers, .except = prop->body}) /
           gap_m;
}

enum { STATE, MOVED, TILT, TOPPLED, FROM_BALL, FROM_CAMERA, CAMERA_TURN, SPEED, ENERGY };
enum { HANGING = ENERGY + 1, OVERLAP, ON_GROUND };

// A wall is as near after a drop as before it, and the ground is nearer.
static double prop_contact(const Sim *sim, int index, int which) {
    const Prop *prop = &sim->props.items[index];
    unsigned others = PHYSICS_SOLID | PHYSICS_LOOSE;
    if (prop->state == PROP_STUCK)
        return 0;
    if (which == HANGING)
        return prop->state == PROP_DORMANT && !props_hinge(sim, index) &&
               !rovers_find(sim, index) && clearance(sim, index, others | PHYSICS_BALL, 0) >= 1;
    float as_it_is = fminf(clearance(sim, index, others, 0), 0);
    return which == OVERLAP ? -as_it_is * TOUCHING_D * sim->level->ball.diameter_m
                            : clearance(sim, index, others, 1) < as_it_is - 0.1f;
}

static double prop_fact(const Sim *sim, int index, int which) {
    if (which >= HANGING)
        return prop_contact(sim, index, which);
    const Prop *prop = &sim->props.items[index];
    const Ball *ball = &sim->balls[0];
    Pose pose = sim_prop_pose(sim, index, 1);
    vec3s first_up = rotate_back(prop->placement.pose.rotation, V3_UP);
    float tilt_deg = glm_deg(glms_vec3_angle(glms_quat_rotatev(pose.rotation, first_up), V3_UP));
    float alike = fminf(fabsf(glms_quat_dot(pose.rotation, ball->camera.pose.rotation)), 1);
    vec3s velocity = motion_of_prop(sim, index).linear;
    return (double[]){
        [STATE] = prop->state == PROP_DEBRIS ? PROP_AWAKE : prop->state,
        [MOVED] = glms_vec3_distance(pose.position, prop->placement.pose.position),
        [TILT] = tilt_deg,
        [TOPPLED] = tilt_deg > TOPPLED_DEG,
        [FROM_BALL] = glms_vec3_distance(pose.position, ball->pose.position),
        [FROM_CAMERA] = glms_vec3_distance(pose.position, ball->camera.pose.position),
        [CAMERA_TURN] = glm_deg(2 * acosf(alike)),
        [SPEED] = glms_vec3_norm(velocity),
        [ENERGY] = probe_energy(pose.position.y, velocity, props_gravity(sim, index))}[which];
}

// Over the props that are not on a ball: a count of yes-or-no facts, and the most of any other.
static double props_fact(const Sim *sim, int index, int which) {
    double result = 0;
    for (index = 0; index < sim->props.count; index++) {
        if (sim->props.items[index].state == PROP_STUCK)
            continue;
        double fact = prop_fact(sim, index, which);
        result = which == TOPPLED || which == HANGING ? result + fact : fmax(result, fact);
    }
    return result;
}

static double props_height(const Sim *sim, int index, int highest) {
    double result = highest ? -INFINITY : INFINITY;
    for (index = 0; index < sim->props.count; index++) {
        if (sim->props.items[index].state != PROP_STUCK)
            result = (highest ? fmax : fmin)(result, prop_bottom(sim, index, 1));
    }
    return result;
}

const Gauge PROP_GAUGES[] = {
    {"prop.x", prop_position, 0, LENGTH, NULL},
    {"prop.y", prop_position, 1, LENGTH, NULL},
    {"prop.z", prop_position, 2, LENGTH, NULL},
    {"prop.bottom", prop_bottom, 1, LENGTH, NULL},
    {"prop.side_x", prop_side, 0, PLAIN, NULL},
    {"prop.side_y", prop_side, 1, PLAIN, NULL},
    {"prop.side_z", prop_side, 2, PLAIN, NULL},
    {"prop.state", prop_fact, STATE, PLAIN, "dormant awake stuck"},
    {"prop.moved", prop_fact, MOVED, LENGTH, NULL},
    {"prop.tilt", prop_fact, TILT, PLAIN, NULL},
    {"prop.from_ball", prop_fact, FROM_BALL, LENGTH, NULL},
    {"prop.from_camera", prop_fact, FROM_CAMERA, LENGTH, NULL},
    {"prop.camera_turn", prop_fact, CAMERA_TURN, PLAIN, NULL},
    MOTION_GAUGES("prop", prop_motion),
    {"prop.energy", prop_fact, ENERGY, LENGTH, NULL},
    {"prop.overlap", prop_fact, OVERLAP, LENGTH, NULL},
    {"prop.on_ground", prop_fact, ON_GROUND, PLAIN, "no yes"},
    {"props.speed", props_fact, SPEED, LENGTH, NULL},
    {"props.overlap", props_fact, OVERLAP, LENGTH, NULL},
    {"props.moved", props_fact, MOVED, LENGTH, NULL},
    {"props.tilt", props_fact, TILT, PLAIN, NULL},
    {"props.toppled", props_fact, TOPPLED, PLAIN, NULL},
    {"props.hanging", props_fact, HANGING, PLAIN, NULL},
    {"props.highest", props_height, true, LENGTH, NULL},
    {"props.lowest", props_height, false, LENGTH, NULL},
    {0},
};
