#include "sim/start.h"

#include "sim/elements.h"
#include "sim/solids.h"
#include "sim/sticking.h"
#include "sim/surroundings.h"

enum { BEARINGS = 16, RINGS = 60, MOST_LAYERS = 16, MOST_PIECES_TRIED = 2000 };
static const float RING_GROWTH = 1.15f, ROOM_R = 2, LEVEL_NORMAL_Y = 0.985f;
// Ground counts as this much farther off for each metre of height, and in diameters for a slope.
static const float HEIGHT_COST = 4, SLOPE_COST_D = 20;

typedef struct {
    const Sim *sim;
    Filter solids;
    float radius_m, highest_y;
    vec3s best;
    float best_cost_m;
} StartSearch;

static Filter blockers_of(const Sim *sim, unsigned layers) {
    return (Filter){.layers = layers,
                    .over_m3 =
                        sticking_limit_m3(sim->rules, sphere_volume(sim->level->ball.diameter_m))};
}

StartFault start_fault(const Sim *sim) {
    float radius_m = (float)sim->level->ball.diameter_m / 2;
    vec3s centre = v3_along(sim->level->ball.at, V3_UP, radius_m), freed = centre;
    Filter solids = blockers_of(sim, PHYSICS_SOLID);
    if (level_depth_under_terrain(sim->level, centre) > 0 ||
        !solids_push_out(sim->physics, &freed, radius_m, solids) ||
        glms_vec3_distance(freed, centre) > 1.01f * radius_m)
        return START_INSIDE;
    bool has_ground =
        physics_cast(sim->physics, freed, v3(freed.x, sim->lowest_y - radius_m, freed.z),
                     radius_m / 2, blockers_of(sim, PHYSICS_SOLID | PHYSICS_LOOSE), &(Hit){0});
    return has_ground ? START_FINE : START_OVER_NOTHING;
}

// With room all round, and no brink near.
static bool is_open(const StartSearch *search, const Hit *ground) {
    const Sim *sim = search->sim;
    float room_m = ROOM_R * search->radius_m;
    vec3s centre = v3_along(ground->point, ground->normal, 1.1f * search->radius_m);
    if (level_depth_under_terrain(sim->level, centre) > 0 || elements_drowns(sim, centre) ||
        physics_near(sim->physics, centre, search->radius_m,
                     blockers_of(sim, PHYSICS_SOLID | PHYSICS_LOOSE))
                .count > 0)
        return false;
    for (int i = 0; i < 4; i++) {
        vec3s beside = v3_along(
            centre, v3_in_plane(heading_forward(GLM_PI_2f * (float)i), ground->normal), room_m);
        if (physics_cast(sim->physics, centre, beside, search->radius_m / 2, search->solids,
                         &(Hit){0}) ||
            !physics_cast(sim->physics, beside, v3_along(beside, V3_UP, -room_m), 0, search->solids,
                          &(Hit){0}))
            return false;
    }
    return true;
}

static void try_line(StartSearch *search, vec3s through) {
    const Sim *sim = search->sim;
    Hits hits = physics_cast_all(sim->physics, v3(through.x, search->highest_y, through.z),
                                 v3(through.x, sim->lowest_y - search->radius_m, through.z), 0,
                                 search->solids);
    Hit tops[MOST_LAYERS];
    int count = 0;
    for (; count < hits.count && count < MOST_LAYERS; count++)
        tops[count] = hits.items[count];
    for (const Hit *top = tops; top < tops + count; top++) {
        vec3s away = glms_vec3_sub(top->point, sim->level->ball.at);
        // From under the terrain, straight up is what was meant.
        bool is_straight_up =
            top->island && away.y > 0 && glms_vec3_norm2(v3_flat(away)) < FLT_EPSILON;
        float cost_m =
            is_straight_up
                ? 0
                : glms_vec3_norm(v3_flat(away)) + HEIGHT_COST * fabsf(away.y) +
                      (top->normal.y < LEVEL_NORMAL_Y ? SLOPE_COST_D * 2 * search->radius_m : 0);
        if (cost_m < search->best_cost_m && surroundings_is_ground(sim, top->normal) &&
            is_open(search, top)) {
            search->best = top->point;
            search->best_cost_m = cost_m;
        }
    }
}

void start_choose(Sim *sim) {
    const Level *level = sim->level;
    sim->start = level->ball.at;
    if (start_fault(sim) == START_FINE)
        return;
    float radius_m = (float)level->ball.diameter_m / 2;
    StartSearch search = {sim,
                          blockers_of(sim, PHYSICS_SOLID),
                          radius_m,
                          level_highest_solid_y(level) + radius_m,
                          level->ball.at,
                          INFINITY};
    try_line(&search, level->ball.at);
    float out_m = radius_m;
    for (int ring = 0; ring < RINGS && out_m < search.best_cost_m;
         ring++, out_m = RING_GROWTH * out_m + radius_m / 2) {
        for (int i = 0; i < BEARINGS; i++)
            try_line(&search, v3_along(level->ball.at,
                                       heading_forward(level->ball.heading_rad +
                                                       2 * GLM_PIf * (float)i / BEARINGS),
                                       out_m));
    }
    // The rings can miss a small floor that is far off.
    for (int i = 0; i < level->scenery.count && i < MOST_PIECES_TRIED; i++)
        try_line(&search, level->scenery.items[i].pose.position);
    sim->start = search.best;
}
