#include "planner/paths/liking.h"

#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/sticking.h"

#include <math.h>

static const struct {
    double last_share; // of the clock, in which the biggest that can be had will do
    double overshoot;  // of an exact size, as a share of what passes
    double worthwhile; // in a few mission, as a share of the largest left that sticks
    float spare_r, turn_rad;
} TUNING = {
    .last_share = 0.3, .overshoot = 0.08, .worthwhile = 0.1, .spare_r = 1.45f, .turn_rad = 0.2f};

enum { MOST_TURNS = 15 };

static double sought_m3(const Sim *sim, double limit_m3) {
    double largest_m3 = 0, best_m3 = INFINITY;
    LIST_EACH (kind, sim->ladder) {
        largest_m3 =
            sim->kinds[*kind].is_goal ? sim->level->kinds.items[*kind].volume_m3 : largest_m3;
        best_m3 = largest_m3 > 0 && largest_m3 <= limit_m3 ? largest_m3 : best_m3;
    }
    bool is_time = sim_time_left_s(sim) < TUNING.last_share * sim->rules.seconds;
    return is_time || best_m3 == largest_m3 ? best_m3 : INFINITY;
}

static double largest_left_m3(const Sim *sim, double limit_m3) {
    double largest_m3 = 0;
    LIST_EACH (kind, sim->ladder) {
        double volume_m3 = sim->level->kinds.items[*kind].volume_m3;
        if (volume_m3 <= limit_m3 && sim->kinds[*kind].stuck_count < sim->kinds[*kind].prop_count)
            largest_m3 = volume_m3;
    }
    return largest_m3;
}

Likings likings_of(const Sim *sim, const Ball *ball) {
    Likings likings = {sim, 0, INFINITY, INFINITY};
    double limit_m3 = sticking_limit_m3(sim->rules, ball->volume_m3);
    if (missions_type(sim) == MISSION_BIGGEST)
        likings.sought_m3 = sought_m3(sim, limit_m3);
    if (missions_type(sim) == MISSION_FEW)
        likings.least_m3 = TUNING.worthwhile * largest_left_m3(sim, limit_m3);
    if (missions_type(sim) == MISSION_EXACT) {
        double most_m =
            sim->rules.goal_diameter_m * (1 + TUNING.overshoot * sim->level->mission.within);
        double room_m3 = (sphere_volume(most_m) - ball->volume_m3) / sim->rules.growth;
        likings.most_m3 = room_m3 < limit_m3 ? room_m3 : INFINITY;
    }
    return likings;
}

Liking likings_for(const Likings *likings, int prop) {
    const Sim *sim = likings->sim;
    const Kind *kind = sim_kind_of(sim, prop);
    if (kind->power)
        return LIKING_USUAL;
    if (!sim->kinds[sim->props.items[prop].placement.kind].in_family)
        return kind->volume_m3 < likings->least_m3 || kind->volume_m3 > likings->most_m3
                   ? LIKING_SHUNNED
                   : LIKING_USUAL;
    return missions_type(sim) == MISSION_MOST || kind->volume_m3 >= likings->sought_m3
               ? LIKING_SOUGHT
               : LIKING_SHUNNED;
}

bool likings_shun_any(const Sim *sim) {
    return missions_type(sim) >= MISSION_BIGGEST;
}

// Only in an avoid mission does it matter to touch what is too big to stick.
static Hits hits_near(const Likings *likings, vec3s centre, float reach_m) {
    const Sim *sim = likings->sim;
    double limit_m3 = sticking_limit_m3(sim->rules, sim_leader(sim)->volume_m3);
    return physics_near(
        sim->physics, centre, reach_m,
        (Filter){.layers = PHYSICS_PROPS,
                 .up_to_m3 = missions_type(sim) == MISSION_AVOID ? 0 : 1.3 * limit_m3});
}

bool likings_are_near_shunned(const Likings *likings, vec3s centre, float reach_m) {
    Hits hits = likings_shun_any(likings->sim) ? hits_near(likings, centre, reach_m) : (Hits){0};
    LIST_EACH (hit, hits) {
        if (likings_for(likings, hit->tag) == LIKING_SHUNNED)
            return true;
    }
    return false;
}

static bool is_in_the_way(const Likings *likings, const Ball *ball, Hits hits, vec3s direction) {
    LIST_EACH (hit, hits) {
        vec3s offset = v3_flat(glms_vec3_sub(hit->point, ball->pose.position));
        float room_m = TUNING.spare_r * ball->radius_m;
        // The nearest point stands for all of it only from close by.
        float wide_m = sim_kind_of(likings->sim, hit->tag)->radius_m;
        vec3s middle = v3_flat(
            glms_vec3_sub(likings->sim->props.items[hit->tag].pose.position, ball->pose.position));
        if (likings_for(likings, hit->tag) == LIKING_SHUNNED &&
            glms_vec3_dot(offset, direction) > 0 &&
            glms_vec3_norm(v3_in_plane(middle, direction)) < room_m + wide_m)
            return true;
    }
    return false;
}

vec3s likings_swerve(const Likings *likings, const Ball *ball, vec3s aim, float ahead_d) {
    if (!likings_shun_any(likings->sim) || glms_vec3_norm(aim) == 0)
        return aim;
    Hits hits =
        hits_near(likings, ball->pose.position, ball->radius_m + ahead_d * (float)ball->diameter_m);
    // It tries first the side that it is already rolling to, so as not to dither.
    float side = glms_vec3_cross(aim, ball->velocity).y < 0 ? -1 : 1;
    for (int i = 0; i <= 2 * MOST_TURNS; i++) {
        int turns = i % 2 ? (i + 1) / 2 : -i / 2;
        vec3s direction = heading_forward(heading_of(aim) + side * (float)turns * TUNING.turn_rad);
        if (!is_in_the_way(likings, ball, hits, direction))
            return i == 0 ? aim : glms_vec3_scale(direction, glms_vec3_norm(aim));
    }
    return aim;
}
