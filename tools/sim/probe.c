#include "probe.h"

#include "core/suggest.h"
#include "platform/libc.h"
#include "sim/ball.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/props.h"
#include "sim/rovers.h"
#include "sim/surroundings.h"

#include <string.h>

typedef enum { PLAIN, LENGTH, ANGLE } ProbeUnit;

typedef struct Gauge {
    const char *name;
    double (*measure)(const Sim *sim, int index, int variant);
    int variant;
    ProbeUnit unit;
    const char *words;
} Gauge;

static const float FARTHEST_D = 20, TOPPLED_DEG = 45, HANGING_D = 0.02f;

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

enum { STATE, MOVED, TILT, TOPPLED, HANGING, FROM_BALL, FROM_CAMERA, CAMERA_TURN };

static double prop_fact(const Sim *sim, int index, int which) {
    const Prop *prop = &sim->props.items[index];
    const Ball *ball = &sim->balls[0];
    Pose pose = sim_prop_pose(sim, index, 1);
    vec3s first_up = rotate_back(prop->placement.pose.rotation, V3_UP);
    float tilt_deg = glm_deg(glms_vec3_angle(glms_quat_rotatev(pose.rotation, first_up), V3_UP));
    if (which == HANGING) {
        float gap_m = HANGING_D * (float)sim->level->ball.diameter_m;
        Filter others = {.layers = PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL,
                         .except = prop->body};
        return prop->state == PROP_DORMANT && !props_hinge(sim, index) &&
               !rovers_find(sim, index) &&
               physics_clearance(sim->physics, sim->kinds[prop->placement.kind].shape, pose, gap_m,
                                 others) >= gap_m;
    }
    float alike = fminf(fabsf(glms_quat_dot(pose.rotation, ball->camera.pose.rotation)), 1);
    return (double[]){[STATE] = prop->state == PROP_DEBRIS ? PROP_AWAKE : prop->state,
                      [MOVED] = glms_vec3_distance(pose.position, prop->placement.pose.position),
                      [TILT] = tilt_deg,
                      [TOPPLED] = tilt_deg > TOPPLED_DEG,
                      [FROM_BALL] = glms_vec3_distance(pose.position, ball->pose.position),
                      [FROM_CAMERA] = glms_vec3_distance(pose.position, ball->camera.pose.position),
                      [CAMERA_TURN] = glm_deg(2 * acosf(alike))}[which];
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

enum { OUTCOME, SECONDS, LEFT, AWAKE, LIVE, LEADER, STARS, SCORE, CLOCK };

static double round_fact(const Sim *sim, int index, int which) {
    (void)index;
    return (double[]){sim->outcome,
                      sim_seconds(sim),
                      sim->props_left,
                      sim->awake.count + sim->debris.count,
                      physics_live_count(sim->physics),
                      (double)(sim_leader(sim) - sim->balls),
                      missions_stars(sim),
                      missions_score(sim),
                      sim_clock_s(sim)}[which];
}

static const Gauge EVENTS = {.name = "events"};

static const Gauge GAUGES[] = {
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
    {"props.moved", props_fact, MOVED, LENGTH, NULL},
    {"props.tilt", props_fact, TILT, PLAIN, NULL},
    {"props.toppled", props_fact, TOPPLED, PLAIN, NULL},
    {"props.hanging", props_fact, HANGING, PLAIN, NULL},
    {"props.highest", props_height, true, LENGTH, NULL},
    {"props.lowest", props_height, false, LENGTH, NULL},
    {"props.left", round_fact, LEFT, PLAIN, NULL},
    {"props.awake", round_fact, AWAKE, PLAIN, NULL},
    {"round.outcome", round_fact, OUTCOME, PLAIN, "playing won timeout lost"},
    {"round.seconds", round_fact, SECONDS, PLAIN, NULL},
    {"round.stars", round_fact, STARS, PLAIN, NULL},
    {"round.score", round_fact, SCORE, PLAIN, NULL},
    {"round.clock", round_fact, CLOCK, PLAIN, NULL},
    {"round.leader", round_fact, LEADER, PLAIN, NULL},
    {"round.live_bodies", round_fact, LIVE, PLAIN, NULL},
};

static bool parse_event(Probe *probe, const char *type, Node place) {
    Suggestion suggestion = {.typed = type};
    for (*probe = (Probe){&EVENTS, 0}; probe->index < EVENT_TYPE_COUNT; probe->index++) {
        if (strcasecmp(type, sim_event_name((EventType)probe->index)) == 0)
            return true;
        suggest_consider(&suggestion, sim_event_name((EventType)probe->index));
    }
    return node_fail(place, "no event \"%s\"%s", type,
                     suggest_phrase(&suggestion, ": see docs/simulation.md"));
}

bool probe_parse(Probe *probe, const char *name, const Level *level, Node place) {
    if (strncasecmp(name, "events.", 7) == 0)
        return parse_event(probe, name + 7, place);
    const char *bracket = strchr(name, '[');
    char plain[80], *end = NULL;
    long index = bracket ? strtol(bracket + 1, &end, 10) : 0;
    if (bracket && (end == bracket + 1 || *end != ']'))
        return node_fail(place, "write a number in the brackets, such as prop[3].x");
    snprintf(plain, sizeof plain, "%.*s%s", (int)strcspn(name, "["), name, bracket ? end + 1 : "");

    Suggestion suggestion = {.typed = plain};
    for (const Gauge *gauge = GAUGES; gauge < GAUGES + COUNT_OF(GAUGES); gauge++) {
        suggest_consider(&suggestion, gauge->name);
        if (strcasecmp(gauge->name, plain) != 0)
            continue;
        bool of_prop = strncmp(gauge->name, "prop.", 5) == 0;
        int count = of_prop ? level_prop_count(level) : SIM_MAX_BALLS;
        *probe = (Probe){gauge, (int)index};
        return (index >= 0 && index < count) ||
               node_fail(place, "there is no %s %ld: there are %d, numbered from 0",
                         of_prop ? "prop" : "ball", index, count);
    }
    return node_fail(place, "nothing is measured as \"%s\"%s", plain,
                     suggest_phrase(&suggestion, ": see docs/suite.md"));
}

double probe_measure(Probe probe, const Observation *seen) {
    if (probe.gauge == &EVENTS)
        return seen->event_counts[probe.index];
    double value = probe.gauge->measure(seen->sim, probe.index, probe.gauge->variant);
    return probe.gauge->unit == LENGTH ? value / seen->scale : value;
}

const char *probe_words(Probe probe) {
    return probe.gauge->words;
}

bool probe_is_angle(Probe probe) {
    return probe.gauge->unit == ANGLE;
}
