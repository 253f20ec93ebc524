#include "sim/surroundings.h"

#include "sim/ball.h"

static const float SURVEY_R = 1.35f, TOUCH_MARGIN_R = 0.03f, LEDGE_PROBE_R = 0.6f, FLOOR_R = 2.5f;
static const float OVERHANG_NORMAL_Y = -0.15f, ROOF_NORMAL_Y = -0.5f, LEVEL_NORMAL_Y = 0.9999f;

enum { BLOCKING_LAYERS = PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL };

static void keep_if_near(Surroundings *found, const Hit *hit) {
    if (found->obstacle_count < COUNT_OF(found->obstacles)) {
        found->obstacles[found->obstacle_count++] = *hit;
        return;
    }
    Hit *farthest = found->obstacles;
    for (int i = 1; i < found->obstacle_count; i++)
        farthest =
            found->obstacles[i].distance_m > farthest->distance_m ? &found->obstacles[i] : farthest;
    if (hit->distance_m < farthest->distance_m)
        *farthest = *hit;
}

// The ground that touches the ball may be an edge, whose normal says nothing of what lies round it.
static void find_floor(Sim *sim, const Ball *ball, Surroundings *found) {
    vec3s centre = ball->pose.position;
    float depth_m = FLOOR_R * ball->radius_m + heap_spike_reach_m(&ball->heap);
    found->has_floor =
        heap_rider_count(&ball->heap) > 0 &&
        physics_cast(sim->physics, centre, v3_along(centre, V3_UP, -depth_m), 0,
                     ball_blockers(sim, ball, PHYSICS_SOLID | PHYSICS_LOOSE), &found->floor) &&
        surroundings_is_ground(sim, found->floor.normal);
}

void surroundings_survey(Sim *sim, Ball *ball) {
    Surroundings found = {0};
    Hits hits = physics_near(sim->physics, ball->pose.position, SURVEY_R * ball->radius_m,
                             ball_blockers(sim, ball, BLOCKING_LAYERS));
    LIST_EACH (hit, hits) {
        found.roofed |= hit->normal.y < ROOF_NORMAL_Y && (hit->layer & PHYSICS_SOLID);
        if (!surroundings_is_ground(sim, hit->normal)) {
            keep_if_near(&found, hit);
            continue;
        }
        if (found.slope_count < COUNT_OF(found.slopes))
            found.slopes[found.slope_count++] = *hit;
        if (!found.on_ground || hit->distance_m < found.ground.distance_m) {
            found.on_ground = true;
            found.ground = *hit;
        }
    }
    find_floor(sim, ball, &found);
    ball->surroundings = found;
}

bool surroundings_touches(const Sim *sim, const Ball *ball, const Hit *hit) {
    float closing_m = fmaxf(-glms_vec3_dot(ball->velocity, hit->normal), 0) * SIM_TICK_S;
    return hit->distance_m <=
           (sim->tuning.lump_reach_r + TOUCH_MARGIN_R) * ball->radius_m + closing_m;
}

vec3s surroundings_footing(Sim *sim, const Ball *ball, vec3s push) {
    vec3s normal = ball->surroundings.ground.normal;
    if (normal.y > LEVEL_NORMAL_Y || glms_vec3_dot(normal, push) <= 0)
        return normal;
    Hits hits =
        physics_near(sim->physics, ball->pose.position, sim->tuning.lump_reach_r * ball->radius_m,
                     ball_blockers(sim, ball, BLOCKING_LAYERS));
    LIST_EACH (hit, hits) {
        if (surroundings_is_ground(sim, hit->normal) &&
            glms_vec3_dot(hit->normal, push) < glms_vec3_dot(normal, push))
            normal = hit->normal;
    }
    return normal;
}

// Looks for room straight above the point of contact, at a few heights.
float surroundings_step_height(Sim *sim, const Ball *ball, const Hit *obstacle) {
    if (obstacle->normal.y < OVERHANG_NORMAL_Y || obstacle->layer == PHYSICS_BALL)
        return INFINITY;
    const Tuning *tuning = &sim->tuning;
    const float heights_d[] = {tuning->step_d, (tuning->step_d + tuning->climb_d) / 2,
                               tuning->climb_d};
    float probe_m = LEDGE_PROBE_R * ball->radius_m;
    for (int i = 0; i < COUNT_OF(heights_d); i++) {
        float height_m = heights_d[i] * 2 * ball->radius_m;
        vec3s probe =
            v3(obstacle->point.x, ball->drive.ground_y + height_m + probe_m, obstacle->point.z);
        if (probe.y > obstacle->point.y &&
            physics_near(sim->physics, probe, probe_m, ball_blockers(sim, ball, BLOCKING_LAYERS))
                    .count == 0)
            return height_m;
    }
    return INFINITY;
}
