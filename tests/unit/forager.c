#include "forager.h"

#include "sim/sticking.h"

enum { SIDE = 160, CELLS = SIDE * SIDE, UNREACHED = -1, LOOK_AHEAD_CELLS = 3 };
enum {
    PLAN_TICKS = SIM_TICK_HZ / 4,
    PATIENCE_TICKS = 12 * SIM_TICK_HZ,
    SHUN_TICKS = 90 * SIM_TICK_HZ
};

static const float CELL_M = 0.1f;

struct Forager {
    vec3s origin;
    float mapped_radius_m;
    bool open[CELLS];
    int steps[CELLS], came_from[CELLS], queue[CELLS];
    int target, target_since, planned_at;
    vec3s waypoint;
    int *shunned_until;
};

Forager *forager_create(const Sim *sim) {
    Forager *forager = memory_zeroed(1, sizeof *forager);
    forager->origin =
        glms_vec3_sub(sim->level->ball.at, v3(SIDE * CELL_M / 2, 0, SIDE * CELL_M / 2));
    forager->target = NO_PROP;
    forager->planned_at = -PLAN_TICKS;
    forager->shunned_until = memory_zeroed((size_t)sim->props.count, sizeof(int));
    return forager;
}

void forager_destroy(Forager *forager) {
    free(forager->shunned_until);
    free(forager);
}

static vec3s place_of(const Forager *forager, int cell, float height_m) {
    int row = cell / SIDE;
    return glms_vec3_add(forager->origin, v3(cell % SIDE * CELL_M, height_m, row * CELL_M));
}

static int cell_of(const Forager *forager, vec3s place) {
    vec3s at =
        glms_vec3_clamp(glms_vec3_divs(glms_vec3_sub(place, forager->origin), CELL_M), 1, SIDE - 2);
    return (int)roundf(at.z) * SIDE + (int)roundf(at.x);
}

static void draw_map(Forager *forager, const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    float radius_m = forager->mapped_radius_m = ball->radius_m;
    Filter solids = {.layers = PHYSICS_SOLID,
                     .over_m3 = sticking_limit_m3(sim->rules, ball->volume_m3)};
    for (int cell = SIDE; cell < CELLS - SIDE; cell++)
        forager->open[cell] = physics_near(sim->physics, place_of(forager, cell, 1.15f * radius_m),
                                           1.05f * radius_m, solids)
                                  .count == 0;
}

// Closed cells are crossed only next to the ball, so that it can leave one that it has been pushed
// into.
static void flood(Forager *forager, int start) {
    static const int NEIGHBOURS[] = {1, -1, SIDE, -SIDE};
    for (int cell = 0; cell < CELLS; cell++)
        forager->steps[cell] = UNREACHED;
    forager->steps[start] = 0;
    forager->queue[0] = forager->came_from[start] = start;
    for (int head = 0, tail = 1; head < tail; head++) {
        int cell = forager->queue[head];
        for (int i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
            int next = cell + NEIGHBOURS[(i + head) % COUNT_OF(NEIGHBOURS)];
            if (next < 0 || next >= CELLS || forager->steps[next] != UNREACHED ||
                !(forager->open[next] || (!forager->open[cell] && forager->steps[cell] < 3)))
                continue;
            forager->steps[next] = forager->steps[cell] + 1;
            forager->came_from[next] = cell;
            forager->queue[tail++] = next;
        }
    }
}

// The reached cell nearest to the prop from which the ball would take it, or UNREACHED.
static int cell_to_take(const Forager *forager, const Sim *sim, int prop) {
    vec3s at = sim->props.items[prop].pose.position;
    float radius_m = sim->balls[0].radius_m;
    float best_m =
        1.12f * radius_m + glms_vec3_min(bounds_size(sim_kind_of(sim, prop)->bounds)) / 2;
    int middle = cell_of(forager, at), span = (int)(best_m / CELL_M) + 1, best = UNREACHED;
    for (int z = -span; z <= span; z++) {
        for (int x = -span; x <= span; x++) {
            int cell = middle + z * SIDE + x;
            if (cell < 0 || cell >= CELLS || forager->steps[cell] == UNREACHED)
                continue;
            float distance_m = glms_vec3_distance(place_of(forager, cell, radius_m), at);
            best = distance_m < best_m ? cell : best;
            best_m = fminf(best_m, distance_m);
        }
    }
    return best;
}

// Near things first, with a liking for big ones, for the goal, and for what it is already after.
static int choose_cell(Forager *forager, const Sim *sim) {
    double limit_m3 = sticking_limit_m3(sim->rules, sim->balls[0].volume_m3), best_score = 0;
    int best = NO_PROP, best_cell = UNREACHED;
    for (int i = 0; i < sim->props.count; i++) {
        const Prop *prop = &sim->props.items[i];
        double volume_m3 = sim_kind_of(sim, i)->volume_m3;
        if (prop->state == PROP_STUCK || volume_m3 > limit_m3 ||
            forager->shunned_until[i] > sim->tick)
            continue;
        int cell = cell_to_take(forager, sim, i);
        double score = sqrt(volume_m3) * (i == forager->target ? 1.5 : 1) *
                       (sim->kinds[prop->home.kind].is_goal ? 3 : 1);
        if (cell != UNREACHED && score / (forager->steps[cell] + 4) > best_score) {
            best_score = score / (forager->steps[cell] + 4);
            best = i;
            best_cell = cell;
        }
    }
    forager->target_since = best == forager->target ? forager->target_since : sim->tick;
    forager->target = best;
    return best_cell;
}

static void plan(Forager *forager, const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    forager->planned_at = sim->tick;
    if (fabsf(ball->radius_m - forager->mapped_radius_m) > 0.01f)
        draw_map(forager, sim);
    if (forager->target != NO_PROP && sim->tick - forager->target_since > PATIENCE_TICKS)
        forager->shunned_until[forager->target] = sim->tick + SHUN_TICKS;
    flood(forager, cell_of(forager, ball->pose.position));
    int cell = choose_cell(forager, sim);
    if (cell == UNREACHED) {
        forager->waypoint = sim->level->ball.at;
        return;
    }
    vec3s prop = sim->props.items[forager->target].pose.position;
    forager->waypoint =
        forager->steps[cell] <= LOOK_AHEAD_CELLS ? prop : place_of(forager, cell, 0);
    Filter solids = {.layers = PHYSICS_SOLID,
                     .over_m3 = sticking_limit_m3(sim->rules, ball->volume_m3)};
    for (; forager->steps[cell] > LOOK_AHEAD_CELLS; cell = forager->came_from[cell]) {
        forager->waypoint = place_of(forager, cell, 1.1f * ball->radius_m);
        if (!physics_cast(sim->physics, ball->pose.position, forager->waypoint,
                          0.95f * ball->radius_m, solids, &(Hit){0}))
            return;
    }
}

vec2s forager_move(Forager *forager, const Sim *sim) {
    const Ball *ball = &sim->balls[0];
    if (sim->tick - forager->planned_at >= PLAN_TICKS)
        plan(forager, sim);
    vec3s way = glms_vec3_normalize(v3_flat(glms_vec3_sub(forager->waypoint, ball->pose.position)));
    float heading = ball->camera.heading_rad;
    return (vec2s){
        {glms_vec3_dot(way, heading_right(heading)), glms_vec3_dot(way, heading_forward(heading))}};
}
