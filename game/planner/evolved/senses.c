#include "planner/evolved/senses.h"

#include "planner/paths/liking.h"
#include "sim/ball.h"
#include "sim/sticking.h"
#include "sim/surroundings.h"

// A change here changes what trained weights mean, so it needs a new NETWORK_FORMAT.
static const float RAY_D = 8, EYE_HEIGHT_D = 0.2f, BRINK_AHEAD_D = 2, BRINK_DEPTH_D = 2;
static const float NEAR_D = 8, FAR_D = 24, UNTAKEABLE_D = 3;
static const float HIGHEST_D = 0.5f, LOWEST_D = 1.2f, UNSURE_SLOPE = 0.15f;
static const float USUAL_SPEED_D = 4, STALLED_SPEED_D = 0.6f; // a second
static const float IN_VAIN_S = 3, TRAVELLED_S = 8;
static const double SMALLEST_SEEN = 1e-3, LARGEST_SEEN = 50, SOUGHT_WORTH = 4;
enum { FEW_PROPS = 4 };

typedef struct {
    const Sim *sim;
    const Ball *ball;
    Senses *senses;
    float diameter_m;
    double limit_m3;
    vec3s right, forward;
    float seen_to_d[SENSE_BEARINGS]; // where a wall hides the rest
    Likings likings;
} SenseContext;

vec2s senses_bearing(int bearing) {
    static const float SINES[SENSE_BEARINGS] = {0, 0.5f,  0.8660254f,  1,  0.8660254f,  0.5f,
                                                0, -0.5f, -0.8660254f, -1, -0.8660254f, -0.5f};
    bearing = bearing % SENSE_BEARINGS + SENSE_BEARINGS;
    return (vec2s){
        {SINES[bearing % SENSE_BEARINGS], SINES[(bearing + SENSE_BEARINGS / 4) % SENSE_BEARINGS]}};
}

static vec3s direction_of(const SenseContext *context, int bearing) {
    vec2s way = senses_bearing(bearing);
    return v3_along(glms_vec3_scale(context->right, way.x), context->forward, way.y);
}

static float squash(float value) {
    return value / (1 + fabsf(value));
}

// Rays run along the ground, and just over what the ball could climb.
static void cast_rays(SenseContext *context, int bearing) {
    const Sim *sim = context->sim;
    const Ball *ball = context->ball;
    float diameter_m = context->diameter_m, *sense = context->senses->of[bearing];
    vec3s eye = v3_along(ball->pose.position, V3_UP, EYE_HEIGHT_D * diameter_m);
    vec3s way =
        glms_vec3_normalize(v3_in_plane(direction_of(context, bearing), ball->drive.ground_normal));
    Filter blockers = ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL);
    Hit hit;
    bool met =
        physics_cast(sim->physics, eye, v3_along(eye, way, RAY_D * diameter_m), 0, blockers, &hit);
    float clear_d = met ? hit.distance_m / diameter_m : INFINITY;
    bool is_wall = met && !surroundings_is_ground(sim, hit.normal);
    sense[SENSE_WALL] = is_wall ? 1 / (1 + clear_d / 2) - 1 / (1 + RAY_D / 2) : 0;
    context->seen_to_d[bearing] = is_wall && hit.layer == PHYSICS_SCENERY ? clear_d : INFINITY;

    vec3s ahead = v3_along(eye, way, BRINK_AHEAD_D * diameter_m);
    sense[SENSE_BRINK] =
        clear_d > BRINK_AHEAD_D &&
        !physics_cast(sim->physics, ahead, v3_along(ahead, V3_UP, -BRINK_DEPTH_D * diameter_m), 0,
                      blockers, &hit);
}

// A prop counts for the two bearings beside it, by how near it is to each.
static bool note_prop(SenseContext *context, int prop) {
    const Sim *sim = context->sim;
    const Kind *kind = sim_kind_of(sim, prop);
    vec3s offset = glms_vec3_divs(
        glms_vec3_sub(sim->props.items[prop].pose.position, context->ball->pose.position),
        context->diameter_m);
    vec2s level = {
        {glms_vec3_dot(offset, context->right), glms_vec3_dot(offset, context->forward)}};
    float distance_d = glms_vec2_norm(level), radius_d = kind->radius_m / context->diameter_m;
    float above_d = glms_vec3_dot(offset, context->ball->drive.ground_normal);
    float slack_d = UNSURE_SLOPE * distance_d + radius_d;
    if (above_d > HIGHEST_D + slack_d || above_d < -LOWEST_D - slack_d || distance_d == 0)
        return false;

    int nearest = 0;
    for (int bearing = 1; bearing < SENSE_BEARINGS; bearing++) {
        if (glms_vec2_dot(level, senses_bearing(bearing)) >
            glms_vec2_dot(level, senses_bearing(nearest)))
            nearest = bearing;
    }
    if (distance_d > context->seen_to_d[nearest] + radius_d)
        return false;
    float aside = 2 * glms_vec2_cross(level, senses_bearing(nearest)) / distance_d;
    int other = (nearest + (aside > 0 ? 1 : SENSE_BEARINGS - 1)) % SENSE_BEARINGS;

    Liking liking = likings_for(&context->likings, prop);
    bool is_wanted = kind->volume_m3 <= context->limit_m3 && liking != LIKING_SHUNNED;
    float worth = (float)(sqrt(fmin(kind->volume_m3 / context->limit_m3, 1)) *
                          (liking == LIKING_SOUGHT ? SOUGHT_WORTH : 1));
    for (int i = 0; i < 2; i++) {
        float *sense = context->senses->of[i ? other : nearest];
        float share = i ? fabsf(aside) : 1 - fabsf(aside), nearness = 4 / (2 + distance_d);
        if (is_wanted) {
            sense[SENSE_BEST_PROP] = fmaxf(sense[SENSE_BEST_PROP], 2 * share * worth * nearness);
            sense[SENSE_NEAR_PROPS] += share * worth * worth * nearness * nearness;
            sense[SENSE_FAR_PROPS] += share * worth * nearness;
        } else if (distance_d < UNTAKEABLE_D + radius_d) {
            sense[SENSE_UNTAKEABLE] += share * nearness * (liking == LIKING_SHUNNED ? 2.0f : 0.5f);
        }
    }
    return is_wanted;
}

// Of those beyond the square that has been searched already. Returns how many it can take.
static int note_props(SenseContext *context, float searched_d, float within_d, double over_m3,
                      double up_to_m3) {
    const Sim *sim = context->sim;
    vec3s centre = context->ball->pose.position;
    vec3s half_size = glms_vec3_scale(v3(1, 0.4f, 1), within_d * context->diameter_m);
    Hits hits = physics_in_bounds(
        sim->physics, bounds_around(centre, half_size),
        (Filter){.layers = PHYSICS_PROPS, .over_m3 = over_m3, .up_to_m3 = up_to_m3});
    int count = 0;
    LIST_EACH (hit, hits) {
        vec3s away = glms_vec3_abs(glms_vec3_sub(sim->props.items[hit->tag].pose.position, centre));
        if (fmaxf(away.x, away.z) >= searched_d * context->diameter_m)
            count += note_prop(context, hit->tag);
    }
    return count;
}

static vec3s eased(vec3s from, vec3s toward, float share) {
    return glms_vec3_lerp(from, toward, fminf(share, 1));
}

static void note_own_movement(SenseContext *context, SenseMemory *memory, float elapsed_s) {
    const Ball *ball = context->ball;
    vec3s velocity_d = glms_vec3_divs(v3_flat(glms_vec3_sub(ball->velocity, ball->drive.carried)),
                                      context->diameter_m);
    bool is_stalled = glms_vec3_dot(velocity_d, memory->last_push) < STALLED_SPEED_D &&
                      glms_vec3_norm(velocity_d) < 2 * STALLED_SPEED_D;
    vec3s velocity = glms_vec3_divs(velocity_d, USUAL_SPEED_D);
    memory->in_vain =
        eased(memory->in_vain, is_stalled ? memory->last_push : V3_ZERO, elapsed_s / IN_VAIN_S);
    memory->travelled = eased(memory->travelled, velocity, elapsed_s / TRAVELLED_S);
    for (int bearing = 0; bearing < SENSE_BEARINGS; bearing++) {
        float *sense = context->senses->of[bearing];
        vec3s way = direction_of(context, bearing);
        sense[SENSE_VELOCITY] = squash(glms_vec3_dot(velocity, way)) / 2;
        sense[SENSE_LAST_PUSH] = glms_vec3_dot(memory->last_push, way) / 4;
        sense[SENSE_PUSHED_IN_VAIN] = glms_vec3_dot(memory->in_vain, way);
        sense[SENSE_TRAVELLED] = squash(glms_vec3_dot(memory->travelled, way)) / 2;
        sense[SENSE_SPEED] = squash(glms_vec3_norm(velocity));
    }
}

static void note_neighbours(Senses *senses) {
    for (int bearing = 0; bearing < SENSE_BEARINGS; bearing++) {
        const float *left = senses->of[(bearing + SENSE_BEARINGS - 1) % SENSE_BEARINGS],
                    *right = senses->of[(bearing + 1) % SENSE_BEARINGS];
        senses->of[bearing][SENSE_WALLS_BESIDE] = (left[SENSE_WALL] + right[SENSE_WALL]) / 2;
        senses->of[bearing][SENSE_PROPS_BESIDE] = left[SENSE_FAR_PROPS] + right[SENSE_FAR_PROPS];
    }
    for (int bearing = 0; bearing < SENSE_BEARINGS; bearing++) {
        for (int sense = SENSE_BEST_PROP; sense <= SENSE_UNTAKEABLE; sense++)
            senses->of[bearing][sense] = squash(senses->of[bearing][sense]);
    }
}

void senses_read(Senses *senses, SenseMemory *memory, const Sim *sim, const Ball *ball,
                 float elapsed_s) {
    *senses = (Senses){0};
    SenseContext context = {sim,
                            ball,
                            senses,
                            (float)ball->diameter_m,
                            sticking_limit_m3(sim->rules, ball->volume_m3),
                            heading_right(ball->camera.heading_rad),
                            heading_forward(ball->camera.heading_rad),
                            .likings = likings_of(sim, ball)};
    for (int bearing = 0; bearing < SENSE_BEARINGS; bearing++)
        cast_rays(&context, bearing);
    double limit_m3 = context.limit_m3;
    double least_m3 = fmax(sticking_floor_m3(sim, ball->volume_m3),
                           fmin(SMALLEST_SEEN * limit_m3, sim->least_goal_m3 / 2));
    if (note_props(&context, 0, NEAR_D, least_m3, limit_m3) < FEW_PROPS)
        note_props(&context, NEAR_D, FAR_D, least_m3, limit_m3);
    note_props(&context, 0, UNTAKEABLE_D, limit_m3, LARGEST_SEEN * limit_m3);
    note_neighbours(senses);
    note_own_movement(&context, memory, elapsed_s);
}
